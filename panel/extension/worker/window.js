// Where the panel opens: at the side or, in a browser that cannot show it there, in a narrow window.

import { activate, PANEL_URL, setWindowBeforePanel } from './tabs.js';

/** How long a side panel may take to appear. */
const APPEAR_MS = 5000;
const POLL_MS = 50;

/** @param {() => void} stop */
export function serveToolbarButton(stop) {
  chrome.action.onClicked.addListener(({ windowId }) => openPanel(windowId));
  chrome.contextMenus.onClicked.addListener(({ menuItemId }, tab) =>
    menuItemId === 'stop' ? stop() : openWindow(tab?.windowId),
  );
  chrome.contextMenus.removeAll(() => {
    for (const id of ['stop', 'window']) {
      chrome.contextMenus.create({ id, contexts: ['action'], title: chrome.i18n.getMessage(id) });
    }
  });
}

/**
 * Call it within the person's press, with no wait before: only then does the browser open a side panel.
 * @param {number} windowId
 */
export async function openPanel(windowId) {
  // Yandex Browser is reported to load a side panel and never draw it, which no API can tell.
  if (navigator.userAgent.includes('YaBrowser') || !(await openSidePanel(windowId))) await openWindow(windowId);
}

/**
 * Some browsers have no such API, and some have one that succeeds and does nothing.
 * @param {number} windowId
 */
async function openSidePanel(windowId) {
  try {
    await chrome.sidePanel.open({ windowId });
  } catch {
    return false;
  }
  for (let waited = 0; waited < APPEAR_MS; waited += POLL_MS) {
    if ((await chrome.runtime.getContexts({ contextTypes: ['SIDE_PANEL'] })).length > 0) return true;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  return false;
}

/** @param {number | undefined} from the window in which the person was */
async function openWindow(from) {
  if (from !== undefined) setWindowBeforePanel(from);
  const [open] = await chrome.tabs.query({ url: PANEL_URL });
  if (open?.id) await activate(open.id);
  else await chrome.windows.create({ url: PANEL_URL, type: 'popup', width: 420, height: 760 });
}
