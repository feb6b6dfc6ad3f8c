// Follows an errand by its frames alone, so that one which the worker replays looks as it did.

import { setAlone } from './alone.js';
import { add, beginErrand, clearAgain, lastErrand, save } from './conversation.js';
import { button, focusMessage, make } from './dom.js';
import { handoffCard } from './handoff.js';
import { append } from './log.js';
import { renderMarkdown } from './markdown.js';
import { beginReceipt, endReceipt } from './receipt.js';
import * as session from './session.js';
import { returnToTab } from './status.js';
import { quote, stepEntry } from './steps.js';
import { siteOf, tabOf } from './tab.js';
import { beginTables, endTables } from './tables.js';
import { t, worded } from './words.js';

/** @type {Record<string, import('./store.js').Entry['offer']>} the button that each ending calls for */
const OFFERS = { ceiling: 'goOn', handover: 'doneGoOn' };
/** The word for each reason why an attached tab was not read. */
const UNREAD = /** @type {const} */ ({
  closed: 'unreadClosed',
  asleep: 'unreadAsleep',
  moved: 'unreadMoved',
  denied: 'unreadDenied',
  failed: 'unreadFailed',
});

/**
 * @typedef {object} Errand
 * @property {session.Frame['id']} id
 * @property {HTMLElement} [draft]
 * @property {HTMLElement} [away]
 * @property {Set<string>} unread what the person has been told of attached tabs
 * @property {import('../worker/alone.js').Loss} [loss] why it is being stopped
 */

/** @type {Errand | undefined} */
let errand;
/** @type {import('./store.js').Entry} the words that began the latest errand */
let opening = { kind: 'person' };
/** @type {import('./attach.js').Attached[]} its other tabs, whose addresses are never stored */
let attached = [];

/** The tabs that the conversation's last errand had attached, if this panel has seen it run. */
export function lastAttached() {
  return lastErrand()?.ask === opening.ask ? attached : [];
}

export function running() {
  return errand !== undefined;
}

export function startErrands() {
  session.on('sent', ({ id, method, params }) => {
    if (method === 'ask' && !errand) {
      errand = { id, unread: new Set() };
      attached = params.tabs ?? [];
      opening = { kind: 'person', text: params.task, ask: id, may: params.may, sites: [] };
      if (params.saved || params.mend) opening.saved = params.saved ? 'run' : 'mend';
      if (params.tab_id) opening.tab = tabOf(params.tab_id);
      if (attached.length > 0) opening.attached = attached.map(({ title }) => ({ text: title }));
      for (const { url } of attached) noteSite(url);
      beginErrand(opening);
      beginReceipt(opening);
      beginTables(opening);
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
    if (method === 'tab_unread') showUnread(params);
    if (errand && method === 'panel.lost') errand.loss = params.loss;
    if (method === 'handoff') append(handoffCard(params));
    if (method === 'panel.dismissed') showDismissed(params.released);
    if (method === 'panel.began') noteStart(params);
    if (errand && method === 'panel.tab') opening.tab = tabOf(params.tabId);
    if (errand && id === errand.id) finish(frame);
  });
}

/** @param {{id: number, url: string}} tab in which the errand began; a replay tells of it last */
function noteStart({ id, url }) {
  opening.tab ??= tabOf(id);
  noteSite(url);
  save();
}

/** @param {string} [url] */
function noteSite(url) {
  const site = siteOf(url);
  if (site && !opening.sites?.includes(site)) opening.sites?.push(site);
}

/** @param {{tab: number, why: keyof typeof UNREAD}} unread */
function showUnread({ tab, why }) {
  const text = t(UNREAD[why], quote(attached[tab - 1]?.title));
  if (!errand || errand.unread.has(text)) return;
  errand.unread.add(text);
  add({ kind: 'failure', text });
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

/** @param {import('./steps.js').Step & {text?: string, url?: string}} step */
function showStep(step) {
  // The step that answers has no tool, and the reply shows its words.
  if (!errand || !step.tool) return;
  dropDraft();
  if (step.text) add({ kind: 'remark', text: step.text });
  noteSite(step.url);
  add(stepEntry(step));
  if (step.error?.code === 'secret_field') clearAgain();
}

/** @param {boolean} waiting */
function showWaiting(waiting) {
  if (!errand) return;
  if (errand.away?.contains(document.activeElement)) focusMessage();
  errand.away?.remove();
  if (!waiting) return;
  const choices = make(
    'div',
    'answers',
    button('toTab', returnToTab),
    button('alone', () => setAlone(true)),
  );
  append((errand.away = make('section', 'card settled away', worded(make('p', ''), 'away'), choices)));
}

/** @param {session.Frame} reply */
function finish({ result, error }) {
  showWaiting(false);
  // What was written before Stop stays on the screen.
  if (error?.code === 'stopped') errand?.draft?.removeAttribute('aria-busy');
  else dropDraft();
  const loss = errand?.loss;
  errand = undefined;
  if (result?.tab_id) opening.tab = tabOf(result.tab_id);
  add(error ? failureEntry(error, loss) : answerEntry(result));
  endTables();
  endReceipt();
  clearAgain();
}

/**
 * @param {import('../../electron/protocol.js').Answer} result
 * @returns {import('./store.js').Entry}
 */
function answerEntry({ answer: text, ended, tokens }) {
  if (opening.saved === 'run') return { kind: ended === 'answer' ? 'answer' : 'failure', text, saved: 'run' };
  return { kind: 'answer', text, offer: OFFERS[ended], may: opening.may, tokens };
}

/**
 * @param {session.Failure} failure
 * @param {Errand['loss']} loss
 * @returns {import('./store.js').Entry}
 */
function failureEntry({ code, message, data }, loss) {
  if (loss) return { kind: 'failure', word: loss, code: 'no_tab' };
  if (code === 'stopped') return { kind: 'note', word: 'stopped' };
  if (message === t('interrupted')) return { kind: 'failure', word: 'interrupted' };
  if (code === 'no_tab' && opening.tab) return { kind: 'failure', word: 'tabGone', code };
  return { kind: 'failure', text: message, code, remedy: data?.remedy, details: data?.details };
}
