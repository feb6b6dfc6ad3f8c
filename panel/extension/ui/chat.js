// The message field, and the buttons that save typing. What the person sends starts an errand or, while one runs,
// reaches the model as an instruction.

import { setAttached, takeAttached } from './attach.js';
import { lastEntry, lastErrand, onConversation, resume, retractErrand } from './conversation.js';
import { byId, focusMessage, onClick } from './dom.js';
import { lastAttached, running } from './errand.js';
import * as session from './session.js';
import { look, showToast } from './sight.js';
import { stepEntry } from './steps.js';
import { idOf } from './tab.js';
import { t, translate, worded } from './words.js';

const composer = byId('composer', HTMLFormElement);
const message = byId('message', HTMLTextAreaElement);
const goOn = byId('go-on', HTMLElement);
const editing = byId('editing', HTMLElement);

/** What was in the field when the person began to edit their last message. */
let setAside = { text: '', tabs: /** @type {import('./attach.js').Attached[]} */ ([]) };

export function startChat() {
  onConversation(stopEditing);
  onConversation(showState);
  showState();
  composer.addEventListener('submit', (event) => {
    event.preventDefault();
    const text = message.value.trim();
    if (!text) return;
    if (running() && lastErrand()?.saved === 'run') return showToast(t('noModelHere'));
    const tabs = running() ? [] : takeAttached();
    const replaces = stopEditing();
    if (!replaces) message.value = '';
    if (running()) say(text);
    // An errand that could only read gets no more rights by being reworded.
    else ask(text, { replaces, tabs, may: replaces ? lastErrand()?.may : undefined });
  });
  onClick('cancel-edit', stopEditing);
  // The host holds the agent's next action back meanwhile.
  message.addEventListener('input', () => session.linked() && session.request('typing'));
  message.addEventListener('keydown', (event) => {
    if (event.key === 'ArrowUp' && !message.value) {
      event.preventDefault();
      startEditing();
    }
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    composer.requestSubmit();
  });
  for (const example of document.querySelectorAll('.example')) {
    example.addEventListener('click', () => {
      message.value = example.textContent;
      focusMessage();
    });
  }
  onClick('summarise', () => ask(t('summariseTask'), { may: 'read' }));
  onClick('explain', () => askOfSelection(t('explainTask')));
  onClick('translate', () => askOfSelection(t('translateTask')));
  onClick('go-on', () => {
    const { offer = 'goOn', may } = lastEntry() ?? {};
    ask(t(offer), { may, tab: idOf(lastErrand()?.tab), tabs: lastAttached() });
  });
}

/** @param {string} text an instruction for the errand that runs */
async function say(text) {
  focusMessage();
  const { error } = await session.request('say', { text });
  if (!error || error.code === 'stopped') return;
  showToast(error.message);
  message.value ||= text;
}

/**
 * A second press, before the first one's errand has shown, starts nothing.
 * @param {string} task
 * @param {object} how
 * @param {'read'} [how.may] the errand can only read
 * @param {string} [how.tab] the tab to go back to, in place of the visible one
 * @param {import('./attach.js').Attached[]} [how.tabs] the other tabs that it may read
 * @param {boolean} [how.replaces] it takes the place of the last errand
 * @param {import('./saved/errands.js').Run} [how.saved] a saved errand to play in place of the model
 * @param {boolean} [how.mend] the model goes on where a saved errand has stopped
 */
export function ask(task, { may, tab, tabs, replaces, saved, mend }) {
  if (running()) return;
  focusMessage();
  if (replaces) retractErrand();
  resume();
  const whole = task === t('summariseTask') || undefined; // by its words, so that trying it again reads all too
  session.request('ask', { task, stream: true, whole, may, tab_id: tab, tabs, saved, mend });
}

/** Puts the last errand's words in the field. What is sent next takes their place. */
export function startEditing() {
  const errand = lastErrand();
  if (!errand || running()) return;
  if (editing.hidden) setAside = { text: message.value, tabs: takeAttached() };
  editing.hidden = false;
  message.value = errand.words;
  setAttached(lastAttached());
  focusMessage();
}

/** @returns {boolean} whether a message was being edited */
export function stopEditing() {
  if (editing.hidden) return false;
  editing.hidden = true;
  message.value = setAside.text;
  setAttached(setAside.tabs);
  focusMessage();
  return true;
}

/**
 * The selection reaches the model as the rest of the page does: past the guard, without secrets, and as data.
 * @param {string} task
 */
async function askOfSelection(task) {
  const { result, error } = await look();
  const selection = result?.snapshot.selection;
  if (!selection)
    return showToast(error ? (stepEntry({ tool: 'page_read', params: {}, error }).text ?? '') : t('noSelection'));
  if (selection.endsWith('…')) showToast(t('longSelection'));
  ask(task, { may: 'read' });
}

function showState() {
  const offer = lastEntry()?.offer;
  goOn.hidden = !offer;
  if (offer) worded(goOn, idOf(lastErrand()?.tab) ? offer : 'inThisTab');
  const hint = !running() ? 'askHint' : lastErrand()?.saved === 'run' ? 'savedHint' : 'sayHint';
  if (message.dataset.placeholder === hint) return;
  message.dataset.placeholder = message.dataset.label = hint;
  document.body.classList.toggle('running', running());
  byId('look', HTMLButtonElement).disabled = running();
  translate();
}
