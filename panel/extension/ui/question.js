// The card on which the person allows or declines a step.

import { make } from './dom.js';
import { append } from './log.js';
import * as session from './session.js';
import { worded } from './words.js';

/** Allow wakes this much later, so that a click that was meant for something else does not land on it. */
const WAKE_MS = 700;

/** @typedef {{id: number, kind: 'pay' | 'erase' | 'access' | 'share' | 'send' | 'site', site: string, text: string}} Question */

/** @type {((verdict: 'allowed' | 'declined' | 'ended') => void) | undefined} closes the open card */
let close;

/** @returns {string[]} the sites to which words may always be carried */
function trusted() {
  return JSON.parse(localStorage.getItem('share') ?? '{}').sites ?? [];
}

/** @param {string[]} sites */
function trust(sites) {
  localStorage.setItem('share', JSON.stringify({ version: 1, sites }));
}

/**
 * @param {Parameters<typeof worded>[1]} word
 * @param {() => void} pressed
 */
function button(word, pressed) {
  const made = /** @type {HTMLButtonElement} */ (worded(make('button', word), word));
  made.addEventListener('click', pressed);
  return made;
}

/**
 * The card never takes the focus, so no key that the person is typing can answer it.
 * @param {Question} question
 */
function show({ id, kind, site, text }) {
  const buttons = make('div', 'answers');
  const card = make('section', 'card warning question', worded(make('strong', ''), kind === 'send' ? 'sending' : kind), make('p', '', site), make('p', '', text), buttons);
  card.role = 'alert';
  close = (verdict) => {
    close = undefined;
    buttons.replaceChildren(worded(make('span', 'verdict'), verdict));
  };
  const answer = (/** @type {boolean} */ allow) => {
    close?.(allow ? 'allowed' : 'declined');
    session.request('answer', { id, allow });
    if (!allow || !trusted().includes(site) || kind !== 'share') return;
    const forget = button('askAgain', () => {
      trust(trusted().filter((other) => other !== site));
      forget.remove();
    });
    buttons.append(forget);
  };
  const yes = [button('allow', () => answer(true))];
  if (kind === 'share') {
    yes.push(button('always', () => {
      trust([...trusted(), site]);
      answer(true);
    }));
  }
  for (const one of yes) one.disabled = true;
  setTimeout(() => yes.forEach((one) => (one.disabled = false)), WAKE_MS);
  buttons.append(button('decline', () => answer(false)), ...yes);
  append(card);
  card.scrollIntoView({ block: 'nearest' });
  if (kind === 'share' && trusted().includes(site)) answer(true);
}

export function startQuestions() {
  session.on('frame', ({ method, params, error }) => {
    if (method === 'question') show(params);
    // A host that has gone fails its calls, and says nothing of their questions.
    if (method === 'question_ended' || error?.code === 'internal') close?.('ended');
  });
}
