// Keeps the keyboard in the panel. The browser hands it to a page that is clicked, even by a debugger, and the person's
// next space would then press whatever the agent has just pressed. No extension API takes it back; Page.bringToFront,
// sent to the panel itself, does. It is only ever given back: keys that were going to a page may be a password.

import { PANEL_URL } from './tabs.js';

/** A blur that is reported this soon after the agent's press is that press's doing. */
const BLUR_LAG_MS = 100;
/** How long a tab that the agent opens may be in front before the host admits it. */
const NEW_TAB_LAG_MS = 1000;

/** @type {Promise<chrome.debugger.Debuggee | undefined> | undefined} */
let attaching;
/** @type {chrome.debugger.Debuggee | undefined} */
let panel;
/** @type {number | undefined} the panel's window, while the keyboard is rightly the panel's */
let home;
/** @type {{at: number, windowId?: number}} */
let lost = { at: 0 };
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
  const targets = (await chrome.debugger.getTargets()).filter(({ url, attached }) => attached && url.startsWith(PANEL_URL));
  if (!attaching) await Promise.allSettled(targets.map(({ id }) => chrome.debugger.detach({ targetId: id })));
}

/** @param {{focused: boolean, windowId?: number}} report from the panel, or with no window when it has gone */
export function noteFocus({ focused, windowId }) {
  if (focused) {
    // This may be another panel than the one that has the debugger.
    if (home === undefined && attaching) {
      attaching = undefined;
      prepareKeyboard();
    }
    home = windowId;
  } else if (takers > 0 && home !== undefined && windowId !== undefined) {
    giveBackIn(windowId);
  } else {
    lost = { at: Date.now(), windowId: home && windowId };
    home = undefined;
  }
}

/**
 * Gives the keyboard back behind a command that has just been sent, and again if the command takes it later.
 * @template T
 * @param {Promise<T>} command
 */
export function keepingKeyboard(command) {
  if (home === undefined) return command;
  takers++;
  giveBack();
  return command.finally(() => setTimeout(() => takers--, BLUR_LAG_MS));
}

/** Gives the keyboard back if a tab that has just opened took it. */
export function reclaimKeyboard() {
  if (lost.windowId !== undefined && Date.now() - lost.at < NEW_TAB_LAG_MS) giveBackIn(lost.windowId);
}

/**
 * A window that has just come in front, such as a site's popup, is not pushed behind again.
 * @param {number} windowId
 */
async function giveBackIn(windowId) {
  if ((await chrome.windows.get(windowId).catch(() => undefined))?.focused) giveBack();
  else home = undefined;
}

function giveBack() {
  if (panel) chrome.debugger.sendCommand(panel, 'Page.bringToFront').catch(() => {}); // the panel may have closed
}
