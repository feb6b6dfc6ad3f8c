// The message field, and the buttons that save typing. What the person sends starts an errand or, while one runs,
// reaches the model as an instruction.

import { lastEntry, onConversation, outcomeUnknown, resume } from './conversation.js';
import { byId, focusMessage, onClick } from './dom.js';
import { running } from './errand.js';
import * as session from './session.js';
import { look, showToast } from './sight.js';
import { returnToTab } from './status.js';
import { stepEntry } from './steps.js';
import { t, translate, worded } from './words.js';

const composer = byId('composer', HTMLFormElement);
const message = byId('message', HTMLTextAreaElement);
const goOn = byId('go-on', HTMLElement);

export function startChat() {
  onConversation(showState);
  showState();
  composer.addEventListener('submit', async (event) => {
    event.preventDefault();
    const text = message.value.trim();
    message.value = '';
    // The words come back, to be mended or sent again, unless that could do a thing twice.
    if (text && !(await send(text)) && !outcomeUnknown()) message.value ||= text;
  });
  // The host holds the agent's next action back meanwhile.
  message.addEventListener('input', () => session.linked() && session.request('typing'));
  message.addEventListener('keydown', (event) => {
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
  onClick('summarise', () => ask(t('summariseTask'), 'read'));
  onClick('explain', () => askOfSelection(t('explainTask')));
  onClick('translate', () => askOfSelection(t('translateTask')));
  onClick('go-on', async () => {
    const words = goOn.textContent;
    await returnToTab();
    ask(words, lastEntry()?.may);
  });
}

/**
 * @param {string} text
 * @returns {Promise<boolean>} false if it failed
 */
async function send(text) {
  focusMessage();
  const instructs = running();
  const { error } = await (instructs ? session.request('say', { text }) : ask(text));
  if (error && instructs) showToast(error.message);
  return !error || error.code === 'stopped';
}

/**
 * A second press, before the first one's errand has shown, starts nothing.
 * @param {string} task
 * @param {'read'} [may] the errand can only read
 * @returns {Promise<session.Frame>}
 */
async function ask(task, may) {
  if (running()) return {};
  focusMessage();
  resume();
  return session.request('ask', { task, stream: true, may });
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
  ask(task, 'read');
}

function showState() {
  const offer = lastEntry()?.offer;
  goOn.hidden = !offer;
  if (offer) worded(goOn, offer);
  const hint = running() ? 'sayHint' : 'askHint';
  if (message.dataset.placeholder === hint) return;
  message.dataset.placeholder = message.dataset.label = hint;
  document.body.classList.toggle('running', running());
  byId('look', HTMLButtonElement).disabled = running();
  translate();
}
