// Keeps in front what the person has there, while an errand that goes on alone acts behind it.
// The browser's events about windows come late and out of order, so it is asked afresh before each action.

import { cover, uncover } from './cover.js';

/** How long a window that opens may go on taking the focus, and how often that is looked at. */
const OPENING_MS = 1000;
const POLL_MS = 50;
/** How long after its event a change of window has surely happened. */
const SWITCH_MS = 200;

/**
 * @typedef {object} Front
 * @property {number} windowId the browser's last used window
 * @property {number[]} tabs those that have shown in it during the action, the latest last
 */

/** @type {number | undefined} the tab in which an action is under way */
let acting;
/** @type {Front | undefined} */
let front;
/** @type {Set<Promise<void>>} the tabs that are being put behind. Meanwhile a change of window is not the person's. */
const restoring = new Set();

/** @param {'addListener' | 'removeListener'} change */
export function followFront(change) {
  acting = front = undefined;
  chrome.tabs.onActivated[change](onActivated);
  chrome.windows.onFocusChanged[change](onFocusChanged);
}

/**
 * Readies a tab for an action, whose input must wait for the result.
 * @param {number} tabId
 */
export async function beginAction(tabId) {
  acting = tabId;
  await Promise.all(restoring);
  await cover(tabId);
  const { id: windowId = -1, tabs = [] } = await chrome.windows.getLastFocused({ populate: true });
  front = { windowId, tabs: [tabs.find(({ active }) => active)?.id ?? -1] };
}

export function endAction() {
  acting = undefined;
}

/**
 * Whether the agent is acting in that tab, behind what the person has in front.
 * @param {number} tabId
 */
export function actsBehind(tabId) {
  return acting === tabId && front !== undefined && front.tabs[0] !== tabId;
}

/** @param {{tabId: number, windowId: number}} shown */
function onActivated({ tabId, windowId }) {
  if (acting && front?.windowId === windowId) front.tabs.push(tabId);
}

/** @param {number} windowId */
function onFocusChanged(windowId) {
  if (restoring.size > 0) return;
  setTimeout(() => {
    if (restoring.size > 0) return;
    if (acting) beginAction(acting);
    else if (windowId !== chrome.windows.WINDOW_ID_NONE) uncover(windowId);
  }, SWITCH_MS);
}

/**
 * Gives the person back what they had in front, unless they were watching the errand. No extension can keep the browser
 * from showing a window that a script opens, or a page that asks to stay, so this follows at once.
 * @param {number} intruder
 * @param {Set<number>} errands its tabs
 */
export function putBehind(intruder, errands) {
  const shown = front?.tabs.findLast((tabId) => tabId !== intruder);
  if (!acting || !front || !shown || errands.has(shown)) return;
  const restored = restore(front, shown, intruder)
    .catch(() => {}) // one of the two tabs has closed
    .finally(() => restoring.delete(restored));
  restoring.add(restored);
}

/**
 * @param {Front} front
 * @param {number} shown
 * @param {number} intruder
 */
async function restore({ windowId }, shown, intruder) {
  const [, { windowId: taken }] = await Promise.all([
    chrome.tabs.update(shown, { active: true }),
    chrome.tabs.get(intruder),
  ]);
  let lost = false;
  for (const until = Date.now() + OPENING_MS; Date.now() < until; await pause()) {
    const used = await chrome.windows.getLastFocused({ populate: true });
    lost ||= used.id === taken && taken !== windowId;
    if (lost && !(used.id === windowId && used.focused)) await chrome.windows.update(windowId, { focused: true });
    const intrudes = used.id === windowId && used.tabs?.some(({ id, active }) => active && id === intruder);
    if (intrudes) await chrome.tabs.update(shown, { active: true });
  }
}

function pause() {
  return new Promise((resolve) => setTimeout(resolve, POLL_MS));
}
