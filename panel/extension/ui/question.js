// The card on which the person allows or declines a step.

import { button, focusMessage, make } from './dom.js';
import { append, follow } from './log.js';
import { forget, remember, remembered } from './remembered.js';
import { showScreen } from './screens.js';
import * as session from './session.js';
import { worded } from './words.js';

/** Allow wakes this much later, so that a click that was meant for something else does not land on it. */
const WAKE_MS = 700;

/** @typedef {{id: number, kind: 'pay' | 'erase' | 'access' | 'share' | 'send' | 'site', site: string, text: string}} Question */

/** @type {((verdict: 'allowed' | 'declined' | 'ended') => void) | undefined} closes the open card */
let close;

/**
 * The card never takes the focus, so no key that the person is typing can answer it.
 * @param {Question} question
 */
function show({ id, kind, site, text }) {
  const buttons = make('div', 'answers');
  const title = worded(make('strong', ''), kind === 'send' ? 'sending' : kind);
  const card = make('section', 'card warning question', title, make('p', '', site), make('p', '', text), buttons);
  card.role = 'alert';
  const always = () => kind === 'share' && remembered().includes(site);
  close = (verdict) => {
    close = undefined;
    if (card.contains(document.activeElement)) focusMessage();
    card.classList.replace('warning', 'settled');
    buttons.replaceChildren(worded(make('span', 'verdict'), verdict));
    if (verdict !== 'allowed' || !always()) return;
    const again = button('askAgain', () => {
      forget(site);
      session.request('settings.forget', { site });
      again.remove();
      focusMessage();
    });
    buttons.append(again);
  };
  const answer = (/** @type {boolean} */ allow) => session.request('answer', { id, allow });
  const yes = [button('allow', () => answer(true))];
  if (kind === 'share') {
    yes.push(button('always', () => {
      remember(site);
      answer(true);
    }));
  }
  for (const one of yes) one.disabled = true;
  setTimeout(() => yes.forEach((one) => (one.disabled = false)), WAKE_MS);
  buttons.append(button('decline', () => answer(false)), ...yes);
  append(card);
  // A replay may bring the answer right behind the question.
  queueMicrotask(() => {
    if (!card.matches('.warning')) return;
    if (always()) return answer(true);
    showScreen('chat');
    follow();
  });
}

export function startQuestions() {
  session.on('frame', ({ method, params }) => {
    if (method === 'question') show(params);
    if (method === 'question_ended') close?.('ended');
  });
  session.on('sent', ({ method, params }) => method === 'answer' && close?.(params.allow ? 'allowed' : 'declined'));
  session.on('lost', () => close?.('ended'));
}
