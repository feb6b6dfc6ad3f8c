// Tells the person that an errand which goes on alone needs them or has ended, and leads them there.

import { showActivity } from './attention.js';
import { showNotice, watchNotices } from './notices.js';
import { activate, describe } from './tabs.js';
import { openPanel } from './window.js';

/** @typedef {import('./notices.js').Notice} Notice */

/**
 * By then the panel has answered a question from what the person has allowed for good, or has come back from a reload.
 * @type {Partial<Record<Notice, number>>}
 */
const LAG_MS = { asking: 400, working: 1500 };

/** @type {Notice | undefined} what is to be told, whether the person has seen it or not */
let latest;
/** @type {import('./attention.js').Activity} */
let activity = 'idle';
/** @type {import('./attention.js').News | undefined} */
let unseen;
let hasPanel = false;
/** @type {{tabId?: number, windowId?: number}} the errand's place, which a press on a notice must know at once */
let place = {};
/** @type {ReturnType<typeof setTimeout> | undefined} */
let coming;

/** @param {() => void} stop */
export function watchNews(stop) {
  watchNotices({ pressed: goToErrand, stop });
  showActivity('idle');
}

/**
 * Takes in how things stand now.
 * @param {import('./journal.js').Journal} journal
 * @param {{panel: boolean, host: boolean}} linked
 */
export function followNews(journal, linked) {
  const notice = journal.alone ? noticeOf(journal, linked) : undefined;
  activity = linked.host ? journal.activity : 'idle';
  hasPanel = linked.panel;
  if (notice !== latest) {
    latest = notice;
    clearNews();
    if (notice) coming = setTimeout(tell, LAG_MS[notice], notice, journal.tabId);
  }
  showActivity(activity, unseen);
}

/** The person is at the panel. */
export function clearNews() {
  clearTimeout(coming);
  if (place.windowId !== undefined) showNotice(undefined);
  place = {};
  unseen = undefined;
  showActivity(activity);
}

/**
 * @param {import('./journal.js').Journal} journal
 * @param {{panel: boolean, host: boolean}} linked
 * @returns {Notice | undefined}
 */
function noticeOf({ running, reply, activity }, { panel, host }) {
  if (running && !host) return 'unfinished';
  if (activity === 'asking' && host) return 'asking';
  if (running) return panel ? undefined : 'working';
  if (reply?.error?.code === 'stopped') return undefined;
  if (reply?.result?.ended === 'handover') return 'handover';
  return reply?.result?.ended === 'answer' ? 'done' : 'unfinished';
}

/**
 * @param {Notice} notice
 * @param {number | undefined} tabId
 */
async function tell(notice, tabId) {
  const telling = coming;
  const [tab, window, visible] = await Promise.all([
    tabId ? chrome.tabs.get(tabId).catch(() => undefined) : undefined,
    chrome.windows.getLastFocused(),
    describe(undefined),
  ]);
  const isWatching = hasPanel && window.focused && visible?.id === tabId;
  if (coming !== telling || latest !== notice || isWatching) return;
  place = { tabId: tab?.id, windowId: tab?.windowId ?? window.id };
  if (notice !== 'asking' && notice !== 'working') unseen = notice === 'done' ? 'done' : 'needed';
  showActivity(activity, unseen);
  showNotice(notice);
}

/** A notice may outlive the worker that knew its place. The panel then opens in a window of its own. */
async function goToErrand() {
  const { tabId, windowId = chrome.windows.WINDOW_ID_NONE } = place;
  const opening = openPanel(windowId);
  clearNews();
  if (tabId) await activate(tabId).catch(() => {}); // it may have closed since
  await opening;
}
