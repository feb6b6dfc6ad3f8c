// Keeps the keyboard in the panel. The browser hands it to a page that is clicked, even by a debugger, and the person's
// next space would then press whatever the agent has just pressed. No extension API takes it back; Page.bringToFront,
// sent to the panel itself, does. It is only ever given back: keys that were going to a page may be a password.

import { PANEL_URL } from './tabs.js';

/** @type {Promise<chrome.debugger.Debuggee | undefined> | undefined} */
let attaching;
/** @type {chrome.debugger.Debuggee | undefined} */
let panel;
/** @type {number | undefined} the panel's window, while the keyboard is rightly the panel's */
let home;
/** @type {number | undefined} what home was when the agent last acted */
let homeAtAction;
/** How many commands that take the keyboard are under way. */
let takers = 0;

/** Puts a debugger on the panel ahead of need, since the keyboard has to come back within a keystroke. */
export async function prepareKeyboard() {
  attaching ??= attachPanel().catch(() => undefined);
  panel = await attaching;
}

async function attachPanel() {
  const target = (await chrome.debugger.getTargets()).find(({ url }) => url === PANEL_URL);
  if (!target) return undefined;
  await chrome.debugger.attach({ targetId: target.id }, '1.3').catch(() => {}); // it may be ours already
  return { targetId: target.id };
}

/** Lets go of every panel, or the browser's debugging bar would stay. */
export async function releaseKeyboard() {
  const pending = attaching;
  attaching = panel = undefined;
  await pending;
  const targets = (await chrome.debugger.getTargets()).filter(
    ({ url, attached }) => attached && url.startsWith(PANEL_URL),
  );
  if (!attaching) await Promise.allSettled(targets.map(({ id }) => chrome.debugger.detach({ targetId: id })));
}

/** @param {{focused: boolean, windowId?: number}} report from the panel, or with no window when it has gone */
export function noteFocus({ focused, windowId }) {
  if (windowId === undefined) {
    home = homeAtAction = undefined;
    // The next panel will need a debugger of its own.
    panel = undefined;
  } else if (focused) {
    home = windowId;
    if (attaching && !panel) {
      attaching = undefined;
      prepareKeyboard();
    }
  } else if (takers === 0) {
    home = undefined;
  }
}

export function noteAction() {
  homeAtAction = home;
}

/**
 * Gives the keyboard back right behind a command that has just been sent, and again once that has ended.
 * @template T
 * @param {Promise<T>} command
 */
export function keepingKeyboard(command) {
  noteAction();
  if (home === undefined) return command;
  takers++;
  giveBack();
  return command.finally(() => void giveBackUnlessLeft().finally(() => takers--));
}

/** Gives back the keyboard that a tab, opened by the agent's last action, has taken. */
export function reclaimKeyboard() {
  home ??= homeAtAction;
  return giveBackUnlessLeft();
}

/** A window that has come in front, such as a site's popup, is not pushed behind again. */
async function giveBackUnlessLeft() {
  if (home === undefined) return;
  if ((await chrome.windows.get(home).catch(() => undefined))?.focused) giveBack();
  else home = undefined;
}

function giveBack() {
  if (panel) chrome.debugger.sendCommand(panel, 'Page.bringToFront').catch(() => {}); // the panel may have closed
}
