// A click in a tab that shows brings its window forward, even a debugger's click. So while the person is in another
// window or program, the tab of an errand that goes on alone is hidden behind a page of ours.

import { inTurn, isPanel } from './tabs.js';

const url = chrome.runtime.getURL('cover.html');

/**
 * Covers a tab that shows in a window which the person is not using, and uncovers it in one that they are.
 * A panel in a window of its own counts as part of the tab's.
 * @param {number} tabId
 */
export function cover(tabId) {
  return inTurn(async () => {
    const [{ active, windowId, index }, used] = await Promise.all([
      chrome.tabs.get(tabId),
      chrome.windows.getLastFocused({ populate: true }),
    ]);
    if (used.focused && (used.id === windowId || isPanel(used.tabs?.[0].url))) return remove(windowId);
    if (!active) return;
    const [old] = await chrome.tabs.query({ url, windowId });
    // A tab that is active from the start would bring the window forward too. When it closes, its opener shows.
    const { id } = old ?? (await chrome.tabs.create({ url, windowId, index, openerTabId: tabId, active: false }));
    await chrome.tabs.update(id, { active: true });
  });
}

/** @param {number} [windowId] by default, every window */
export function uncover(windowId) {
  return inTurn(() => remove(windowId));
}

/** @param {number | undefined} windowId */
async function remove(windowId) {
  for (const { id } of await chrome.tabs.query({ url, windowId })) if (id) await chrome.tabs.remove(id);
}
