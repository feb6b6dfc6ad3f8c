// Follows an errand by its frames alone, so that one which the worker replays looks as it did.

import { add, beginErrand, clearAgain } from './conversation.js';
import { button, focusMessage, make } from './dom.js';
import { handoffCard } from './handoff.js';
import { append } from './log.js';
import { renderMarkdown } from './markdown.js';
import { beginReceipt, endReceipt } from './receipt.js';
import * as session from './session.js';
import { returnToTab } from './status.js';
import { stepEntry } from './steps.js';
import { t, worded } from './words.js';

/** The failures after which the next move is the person's. */
const LEFT_TO_PERSON = ['denied', 'secret_field', 'file_input'];
/** How an answer asks the person to log in, pay or pass a check. */
const ASKS_PERSON = new RegExp(
  'войдите|войти|авторизуйтесь|авторизоваться|оплатите|оплатить|капч|введите (код|пароль)|' +
    String.raw`\b(log ?in|sign in|pay|payment|captcha|enter (the|your) (code|password))\b`,
  'i',
);

/**
 * @typedef {object} Errand
 * @property {session.Frame['id']} id
 * @property {'read'} [may]
 * @property {boolean} [leftToPerson]
 * @property {HTMLElement} [draft]
 * @property {HTMLElement} [away]
 */

/** @type {Errand | undefined} */
let errand;

export function running() {
  return errand !== undefined;
}

export function startErrands() {
  session.on('sent', ({ id, method, params }) => {
    if (method === 'ask' && !errand) {
      errand = { id, may: params.may };
      beginReceipt(beginErrand(id, params.task));
    } else if (method === 'say') {
      dropDraft(); // the model will write its reply anew
      add({ kind: 'person', text: params.text });
    }
  });
  session.on('frame', (frame) => {
    const { id, method, params } = frame;
    if (method === 'draft') showDraft(params.text);
    if (method === 'step') showStep(params);
    if (method === 'waiting') showWaiting(params.waiting);
    if (method === 'handoff') append(handoffCard(params));
    if (method === 'panel.dismissed') showDismissed(params.released);
    if (errand && id === errand.id) finish(frame);
  });
}

/** @param {boolean} released the browser has sent a request that the person had not allowed */
function showDismissed(released) {
  append(worded(make('p', 'note'), 'dismissed'));
  if (released) add({ kind: 'failure', word: 'released' });
}

/** @param {string} text all that the model has written in this step */
function showDraft(text) {
  if (!errand) return;
  if (!errand.draft) append((errand.draft = Object.assign(make('article', 'answer draft'), { ariaBusy: 'true' })));
  errand.draft.replaceChildren(...renderMarkdown(text));
}

function dropDraft() {
  if (!errand) return;
  errand.draft?.remove();
  errand.draft = undefined;
}

/** @param {import('./steps.js').Step & {text?: string}} step */
function showStep(step) {
  // The step that answers has no tool, and the reply shows its words.
  if (!errand || !step.tool) return;
  dropDraft();
  if (step.text) add({ kind: 'remark', text: step.text });
  add(stepEntry(step));
  errand.leftToPerson ||= LEFT_TO_PERSON.includes(step.error?.code ?? '');
  if (step.error?.code === 'secret_field') clearAgain();
}

/** @param {boolean} waiting */
function showWaiting(waiting) {
  if (!errand) return;
  if (errand.away?.contains(document.activeElement)) focusMessage();
  errand.away?.remove();
  if (waiting)
    append(
      (errand.away = make('section', 'card settled away', worded(make('p', ''), 'away'), button('toTab', returnToTab))),
    );
}

/** @param {session.Frame} reply */
function finish({ result, error }) {
  const { leftToPerson, may } = errand ?? {};
  showWaiting(false);
  // What was written before Stop stays on the screen.
  if (error?.code === 'stopped') errand?.draft?.removeAttribute('aria-busy');
  else dropDraft();
  errand = undefined;
  if (error?.code === 'stopped') {
    add({ kind: 'note', word: 'stopped' });
  } else if (error) {
    add(
      error.message === t('interrupted')
        ? { kind: 'failure', word: 'interrupted' }
        : { kind: 'failure', text: error.message, code: error.code },
    );
  } else {
    // A page that is only retold may speak of paying, and leaves nothing to go on with.
    const awaitsPerson = !may && (leftToPerson || ASKS_PERSON.test(result.answer));
    const offer = result.ended === 'ceiling' ? 'goOn' : awaitsPerson ? 'doneGoOn' : undefined;
    add({ kind: 'answer', text: result.answer, offer, may });
  }
  endReceipt();
  clearAgain();
}
