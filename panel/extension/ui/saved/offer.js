// What is offered under the last errand: saving it, letting the model go on where a saved one stopped, and going on
// with a list. The host keeps only its latest errand, so an offer ends with the next one, or with the host.

import { ask } from '../chat.js';
import { lastErrand, typedPasswords } from '../conversation.js';
import { button, byId, make } from '../dom.js';
import { follow } from '../log.js';
import * as session from '../session.js';
import { idOf } from '../tab.js';
import { t, worded } from '../words.js';
import { dropDraft, keptDraft } from './draft.js';
import { reloadErrands, runErrand } from './errands.js';
import { nameField, showErrand } from './form.js';
import { hasRowsLeft } from './rows.js';

const offer = byId('saved-offer', HTMLElement);

/** @type {session.Frame | undefined} the request of the latest errand */
let asked;
/** @type {import('./errands.js').Run | undefined} the saved errand that has stopped, or that the model is mending */
let stopped;
/** Whether the host has begun that errand, and not refused it. */
let begun = false;

export function startOffers() {
  session.on('sent', (frame) => {
    if (frame.method !== 'ask' && frame.method !== 'resume') return;
    offer.replaceChildren();
    asked = frame.method === 'ask' ? frame : undefined;
    if (asked?.params.mend) return;
    stopped = asked?.params.saved;
    begun = false;
  });
  session.on('frame', (frame) => {
    if (!asked) return;
    const isReply = frame.id === asked.id;
    if (frame.method === 'step' || frame.method === 'row' || (isReply && frame.result)) noteBegun();
    if (isReply) draw(asked, frame);
  });
  session.on('lost', () => offer.replaceChildren());
}

function noteBegun() {
  begun = true;
  // Going on with the last list uses nothing that was entered.
  if (stopped && !stopped.go_on) dropDraft();
}

/**
 * @param {session.Frame} request
 * @param {session.Frame} reply
 */
function draw({ params }, { result, error }) {
  const buttons = [];
  // A model that could not even begin may be asked again, once its settings are mended.
  if (result?.ended === 'changed' || (params.mend && error?.code === 'model_failed')) {
    buttons.push(
      primary(button('letModel', () => ask(t('letModelTask'), { mend: true, tab: idOf(lastErrand()?.tab) }))),
    );
  }
  const { id } = params.saved ?? {};
  if (!begun && keptDraft(id)) buttons.push(primary(button('backToErrand', () => showErrand(id))));
  if (result?.mends) buttons.push(primary(button('saveMended', () => save(result.mends))));
  else if (result?.savable) buttons.push(saveButton());
  offer.replaceChildren(make('div', 'answers', ...buttons));
  if (params.saved) offerList();
}

/** @param {HTMLElement} element */
function primary(element) {
  element.classList.add('primary');
  return element;
}

function saveButton() {
  const made = button('saveErrand', () => save());
  made.title = t((made.dataset.title = 'saveErrandHint'));
  return made;
}

/** @param {string} [replace] the id of the errand that is mended */
async function save(replace) {
  const errand = asked;
  offer.replaceChildren(); // a second press must not save it twice
  const { result, error } = await session.request('saved.save', { replace, hide: typedPasswords() });
  if (errand !== asked) return;
  offer.replaceChildren(error ? make('p', 'failure', error.message) : savedCard(result));
  offer.querySelector('input')?.select();
  follow();
  await reloadErrands();
  if (result && replace) offerList();
}

/** @param {import('./errands.js').Errand} errand */
function savedCard(errand) {
  const names = errand.blanks.map(({ name }) => name).join(', ');
  const card = make(
    'section',
    'card settled saved-card',
    make('label', '', worded(make('strong', ''), 'savedAs'), nameField(errand)),
    worded(make('p', ''), names ? 'savedBlanks' : 'savedNoBlanks', names),
    button('showErrand', () => showErrand(errand.id)),
  );
  card.role = 'status';
  return card;
}

async function offerList() {
  const errand = asked;
  const { id, list, go_on: goOn } = stopped ?? {};
  // A list that was refused is not stored, so the stored one is another.
  if (!((list && begun) || goOn) || !session.linked()) return;
  const { result } = await session.request('saved.get', { id });
  if (errand !== asked || !hasRowsLeft(result?.list)) return;
  const go = button('goOnList', () => runErrand(`${result.name} — ${t('goOnList')}`, { id, go_on: true }));
  (offer.querySelector('.answers') ?? offer).append(go);
}
