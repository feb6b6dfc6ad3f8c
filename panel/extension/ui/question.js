// The open question: its buttons, and all else that answers or ends it.

import { record, save } from './conversation.js';
import { button, focusMessage, make, WAKE_MS } from './dom.js';
import { running } from './errand.js';
import { append, follow } from './log.js';
import { questionParts, verdictLine } from './question-card.js';
import { forget, remember, remembered } from './remembered.js';
import { showScreen } from './screens.js';
import * as session from './session.js';
import { worded } from './words.js';

/**
 * @typedef {object} Question
 * @property {number} id
 * @property {import('./store.js').Risk} kind
 * @property {string} site
 * @property {string} what will happen
 * @property {string} [total]
 * @property {string} [words]
 * @property {string} [from]
 * @property {string} [to]
 * @property {boolean} [always] the person may allow this for the whole site
 */

/** @type {{question: Question, entry: import('./store.js').Entry, card: HTMLElement} | undefined} */
let open;

export function startQuestions() {
  session.on('frame', ({ method, params }) => {
    if (method === 'question') show(params);
    if (method === 'question_ended') close();
  });
  session.on('sent', ({ method, params }) => {
    if (method === 'answer') close(verdictOf(params));
    // The words have gone to the host first, so the model reads them with the refusal.
    if (method === 'say' || method === 'ask') ifStillOpen(() => answer({ allow: false }));
  });
  session.on('lost', () => close());
}

/**
 * The card never takes the focus, so no key that the person is typing can allow the step.
 * @param {Question} question
 */
function show(question) {
  const { kind, site, what, total, words, from, to } = question;
  /** @type {import('./store.js').Entry} */
  const entry = { kind: 'question', about: kind, site, text: what, total, words, from, to };
  const card = make('section', 'card warning question', ...questionParts(entry), choices(question));
  card.role = 'alert';
  open = { question, entry, card };
  append(card);
  // An MCP client's question belongs to no conversation.
  if (running()) record(entry);
  ifStillOpen(() => {
    if (question.always && remembered().includes(site)) return answer({ allow: true, always: true });
    showScreen('chat');
    follow();
  });
}

/** @param {Question} question */
function choices({ site, always }) {
  const decline = button('decline', () => answer({ allow: false }));
  decline.classList.add('primary');
  const allow = button('allow', () => answer({ allow: true }));
  const allowAlways = button('always', () => {
    remember(site);
    answer({ allow: true, always: true });
  });
  worded(allowAlways, 'always', site).classList.add('link');
  allow.disabled = allowAlways.disabled = true;
  setTimeout(() => (allow.disabled = allowAlways.disabled = false), WAKE_MS);

  const all = make('div', 'choices', make('div', 'answers', decline, allow));
  if (always) all.append(allowAlways);
  return all;
}

/**
 * A replay may bring the answer right behind the frame that is being handled.
 * @param {() => void} act
 */
function ifStillOpen(act) {
  const asked = open;
  queueMicrotask(() => asked && open === asked && act());
}

/** @param {{allow: boolean, always?: boolean}} choice */
function answer(choice) {
  if (open) session.request('answer', { id: open.question.id, ...choice });
}

/** @param {{allow: boolean, always?: boolean}} choice */
function verdictOf({ allow, always }) {
  if (!allow) return 'declined';
  return always ? 'allowedAlways' : 'allowed';
}

/** @param {import('./store.js').Entry['verdict']} [verdict] absent if the question ended with no answer */
function close(verdict) {
  if (!open) return;
  const { question, entry, card } = open;
  open = undefined;
  entry.verdict = verdict;
  save();
  if (card.contains(document.activeElement)) focusMessage();
  card.classList.replace('warning', 'settled');
  const line = verdictLine(entry);
  if (verdict === 'allowedAlways' && remembered().includes(question.site)) line.append(askAgainButton(question.site));
  card.lastElementChild?.replaceWith(line);
}

/** @param {string} site */
function askAgainButton(site) {
  const again = button('askAgain', () => {
    forget(site);
    session.request('settings.forget', { site });
    again.remove();
    focusMessage();
  });
  again.classList.add('link');
  return again;
}
