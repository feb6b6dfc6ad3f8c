// The panel's entry: the switch, Stop, toasts, the agent's view, and what to do when there is no host.

import { startChat } from './chat.js';
import { byId, make } from './dom.js';
import { handoffCard } from './handoff.js';
import { append, clearLog } from './log.js';
import { startQuestions } from './question.js';
import * as session from './session.js';
import { mountSetup, openSettings } from './setup.js';
import { language, switchLanguage, translate, worded } from './words.js';

const TOAST_MS = 3000;
/** Drawing a toast would slow a quick action, so it comes this much later. */
const TOAST_LAG_MS = 80;
const COMMANDS = { no_host: 'schai-host install', host_exited: 'schai-host doctor', replaced: '' };

const control = byId('control', HTMLInputElement);
const view = byId('view', HTMLElement);

/** @param {string} text */
function showToast(text) {
  const toast = make('div', '', make('span', '', text));
  byId('toasts', HTMLElement).replaceChildren(toast);
  setTimeout(() => toast.remove(), TOAST_MS);
}

/** @param {string} text */
function showView(text) {
  delete view.dataset.text;
  view.textContent = text;
}

/** @param {session.Trouble | undefined} trouble */
function showTrouble(trouble) {
  byId('trouble', HTMLElement).hidden = !trouble;
  if (!trouble) return;
  worded(byId('trouble-text', HTMLElement), trouble);
  worded(byId('reconnect', HTMLElement), trouble === 'replaced' ? 'takeOver' : 'retry');
  const command = byId('trouble-command', HTMLElement);
  command.textContent = COMMANDS[trouble];
  command.hidden = !COMMANDS[trouble];
}

/** @param {session.Frame} frame */
function show(frame) {
  const seen = session.viewOf(frame);
  if (seen) showView(seen);
  if (frame.method === 'toast') setTimeout(showToast, TOAST_LAG_MS, frame.params.text);
  if (frame.method === 'handoff') append(handoffCard(frame.params));
  if (frame.method === 'panel.dismissed') {
    // Left running, the agent would attach again on its next step, against the person's plain wish.
    session.stop();
    append(worded(make('p', 'note'), 'dismissed'));
  }
}

/** Reads the visible tab as the agent would. */
async function look() {
  await session.request('begin');
  const { error } = await session.request('page_read');
  if (error && !error.data?.view) showView(error.message);
}

/**
 * @param {string} id
 * @param {() => unknown} listener
 */
function onClick(id, listener) {
  byId(id, HTMLElement).addEventListener('click', listener);
}

session.on('frame', show);
session.on('trouble', showTrouble);
session.on('control', (enabled) => (control.checked = enabled));
control.addEventListener('change', () => session.request('control', { enabled: control.checked }));
// A panel in another window shares the switch and the language.
addEventListener('storage', () => {
  control.checked = session.control();
  translate();
});
addEventListener('keydown', (event) => {
  if (event.key === 'Escape' && !event.isComposing) session.stop();
});
onClick('stop', session.stop);
onClick('look', look);
onClick('reconnect', session.connect);
onClick('restart', () => {
  session.restart();
  worded(view, 'nothingSeen');
  // After the errand that was cut short has had its last word.
  setTimeout(clearLog);
});
onClick('language', () => {
  switchLanguage();
  translate();
  session.request('hello', { lang: language() });
  mountSetup();
});
onClick('open-settings', openSettings);

control.checked = session.control();
worded(view, 'nothingSeen');
startChat();
startQuestions();
translate();
session.connect();
mountSetup();
