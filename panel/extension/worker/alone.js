// The tabs of an errand that goes on alone. They are marked, they stay behind the person's own, and closing them or
// taking them elsewhere stops the errand.

import { uncover } from './cover.js';
import { actsBehind, followFront, putBehind } from './front.js';
import { mark, unmark } from './mark.js';

/** @typedef {'tabClosed' | 'tabTaken'} Loss how the person has ended the errand through its tab */

/** @type {Set<number>} empty unless an errand goes on alone */
let tabs = new Set();
let alone = false;
/** @type {(loss: Loss) => void} */
let lost = () => {};

/** @param {(loss: Loss) => void} onLoss */
export function watchAlone(onLoss) {
  lost = onLoss;
  tidy();
}

export function isAlone() {
  return alone;
}

/**
 * Takes in how the errand stands now.
 * @param {boolean} now whether it is running alone
 * @param {Set<number>} worked the tabs in which it has worked
 */
export function followErrand(now, worked) {
  if (now !== alone) {
    alone = now;
    tabs = new Set();
    listen(now ? 'addListener' : 'removeListener');
    if (!now) tidy();
  }
  if (now) worked.forEach(adopt);
}

/**
 * Turns to one of the errand's tabs only in place of another of them, where the person may be watching.
 * @param {number} tabId
 */
export async function showIfWatched(tabId) {
  const { windowId } = await chrome.tabs.get(tabId);
  const [shown] = await chrome.tabs.query({ active: true, windowId });
  if (tabs.has(shown.id ?? -1)) await chrome.tabs.update(tabId, { active: true });
}

/** @param {number} tabId */
function adopt(tabId) {
  if (tabs.has(tabId)) return;
  tabs.add(tabId);
  mark(tabId);
}

function tidy() {
  unmark();
  uncover();
}

/** @param {'addListener' | 'removeListener'} change */
function listen(change) {
  followFront(change);
  chrome.tabs.onRemoved[change](onRemoved);
  chrome.webNavigation.onCreatedNavigationTarget[change](onOpened);
  chrome.webNavigation.onCommitted[change](onCommitted);
  chrome.debugger.onEvent[change](onDebuggerEvent);
}

/** @param {{tabId: number, sourceTabId: number}} opening */
function onOpened({ tabId, sourceTabId }) {
  if (tabs.has(sourceTabId)) putBehind(tabId, tabs);
}

/**
 * The browser brings a tab forward to ask whether its page may be left.
 * @param {chrome.debugger.DebuggerSession} source
 * @param {string} method
 * @param {any} params
 */
function onDebuggerEvent({ tabId = -1 }, method, params) {
  const asksToStay = method === 'Page.javascriptDialogOpening' && params.type === 'beforeunload';
  if (asksToStay && actsBehind(tabId)) putBehind(tabId, tabs);
}

/**
 * The page that the person opens in the errand's tab is their own business, and not the errand's.
 * @param {chrome.webNavigation.WebNavigationTransitionCallbackDetails} load
 */
function onCommitted({ tabId, frameId, transitionType, transitionQualifiers }) {
  const again = transitionType === 'reload' || transitionQualifiers.includes('forward_back');
  const chosen = transitionType === 'auto_bookmark' || transitionQualifiers.includes('from_address_bar');
  if (frameId === 0 && tabs.has(tabId) && chosen && !again) lost('tabTaken');
}

/** @param {number} tabId */
async function onRemoved(tabId) {
  if (!tabs.has(tabId)) return;
  const open = await chrome.tabs.query({});
  if (alone && !open.some(({ id = -1 }) => tabs.has(id))) lost('tabClosed');
}
