// Shows outside the panel that the agent is at work or waits for an answer, since a panel's window may be covered.

import { PANEL_URL } from './tabs.js';

/** @typedef {'idle' | 'working' | 'asking'} Activity */
/** @typedef {'done' | 'needed'} News how an errand has ended that went on alone, until the person has seen it */

const BADGES = {
  idle: { text: '', color: '#4349d8', title: 'open' },
  working: { text: '…', color: '#4349d8', title: 'working' },
  asking: { text: '?', color: '#f2b705', title: 'asking' },
  done: { text: '✓', color: '#1a7f4b', title: 'done' },
  needed: { text: '!', color: '#f2b705', title: 'needed' },
};

/** @type {Activity | News | undefined} */
let shown;

/**
 * @param {Activity} activity
 * @param {News} [news]
 */
export async function showActivity(activity, news) {
  const now = activity === 'idle' ? (news ?? activity) : activity;
  if (now === shown) return;
  shown = now;
  const { text, color, title } = BADGES[now];
  chrome.action.setBadgeText({ text });
  chrome.action.setBadgeBackgroundColor({ color });
  chrome.action.setTitle({ title: chrome.i18n.getMessage(title) });
  // A panel that another has replaced offers Stop by this.
  chrome.storage.session.set({ activity });
  if (activity !== 'asking') return;
  // The window does not come forward: it would take the keys that the person is typing.
  const [panel] = await chrome.tabs.query({ url: PANEL_URL });
  if (panel) await chrome.windows.update(panel.windowId, { drawAttention: true }).catch(() => {}); // it may have closed
}
