// The tab group that marks the tabs of an errand that goes on alone.

import { inTurn } from './tabs.js';

/** The group is found by its looks, so that it is also taken away after a crash. */
const MARK = /** @type {const} */ ({ title: 'Schai…', color: 'purple' });

/**
 * A tab that the person has pinned or grouped stays as they have arranged it.
 * @param {number} tabId
 */
export function mark(tabId) {
  return inTurn(async () => {
    const { pinned, groupId, windowId } = await chrome.tabs.get(tabId);
    if (pinned || groupId !== chrome.tabGroups.TAB_GROUP_ID_NONE) return;
    const [group] = await chrome.tabGroups.query({ ...MARK, windowId });
    const into = group ? { groupId: group.id } : { createProperties: { windowId } };
    await chrome.tabGroups.update(await chrome.tabs.group({ tabIds: tabId, ...into }), MARK);
  });
}

export function unmark() {
  return inTurn(async () => {
    for (const { id: groupId } of await chrome.tabGroups.query(MARK)) {
      for (const { id } of await chrome.tabs.query({ groupId })) if (id) await chrome.tabs.ungroup(id);
    }
  });
}
