// Tabs and windows: which one the person is looking at, and bringing one forward.

export const PANEL_URL = chrome.runtime.getURL('panel.html');
const BLANK_TIMEOUT_MS = 5000;

/** The window that had the focus when the panel took it, where the panel is a window of its own. */
let windowBeforePanel = -1;

/** @type {Promise<unknown>} */
let arranging = Promise.resolve();

/**
 * Changes the strip of tabs after all earlier changes.
 * @param {() => Promise<unknown>} change which may fail: its tab may have closed, or be in a window with no strip
 */
export function inTurn(change) {
  return (arranging = arranging.then(change).catch(() => {}));
}

/** @param {string | undefined} url */
export function isPanel(url) {
  return url?.startsWith(PANEL_URL) ?? false;
}

/** @param {import('./relay.js').Notify} notify */
export function watchTabs(notify) {
  chrome.tabs.onRemoved.addListener((tabId) => notify('relay.closed', { tabId }));
  chrome.windows.onFocusChanged.addListener(rememberWindow);
}

/** @param {number} windowId */
export function setWindowBeforePanel(windowId) {
  windowBeforePanel = windowId;
}

/** @param {number} windowId */
async function rememberWindow(windowId) {
  if (windowId === chrome.windows.WINDOW_ID_NONE) return;
  const [tab] = await chrome.tabs.query({ active: true, windowId });
  if (tab && !isPanel(addressOf(tab))) windowBeforePanel = windowId;
}

/**
 * Describes the tab named or, with none named, the one that the person is looking at.
 * @param {number | undefined} tabId
 */
export async function describe(tabId) {
  const tab = tabId ? await chrome.tabs.get(tabId).catch(() => undefined) : await visibleTab();
  return tab ? { id: tab.id, url: addressOf(tab), title: tab.title ?? '', asleep: tab.discarded } : null;
}

async function visibleTab() {
  const [focused] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  if (focused && !isPanel(addressOf(focused))) return focused;
  const others = (await chrome.tabs.query({ active: true })).filter((tab) => !isPanel(addressOf(tab)));
  others.sort((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0));
  return others.find((tab) => tab.windowId === windowBeforePanel) ?? others.at(0);
}

/** @param {chrome.tabs.Tab} tab */
function addressOf(tab) {
  return tab.url || tab.pendingUrl || 'about:blank';
}

/** @param {number} tabId */
export async function activate(tabId) {
  const tab = await chrome.tabs.update(tabId, { active: true });
  if (tab) await chrome.windows.update(tab.windowId, { focused: true });
}

/**
 * Makes a tab the one that the person is looking at. A panel in a window of its own stays on top, with Stop in sight.
 * @param {number} tabId
 */
export async function showTab(tabId) {
  const [[focused], visible, tab] = await Promise.all([
    chrome.tabs.query({ active: true, lastFocusedWindow: true }),
    visibleTab(),
    chrome.tabs.get(tabId),
  ]);
  if (isPanel(focused?.url) && visible?.windowId === tab.windowId) await chrome.tabs.update(tabId, { active: true });
  else await activate(tabId);
}

/**
 * Opens an empty tab after that one, behind the tab that shows.
 * @param {number} openerTabId
 */
export async function openBeside(openerTabId) {
  const { windowId, index } = await chrome.tabs.get(openerTabId);
  const beside = { windowId, index: index + 1, openerTabId };
  const { id = -1 } = await chrome.tabs.create({ url: 'about:blank', active: false, ...beside });
  return id;
}

/**
 * Takes a tab to about:blank, and waits until it is there.
 * @param {number} tabId
 */
export async function blank(tabId) {
  const { promise: shown, resolve, reject } = Promise.withResolvers();
  /** @param {{tabId: number, frameId: number, url: string}} load */
  const onCommitted = (load) => {
    if (load.tabId === tabId && load.frameId === 0 && load.url === 'about:blank') resolve(undefined);
  };
  const timer = setTimeout(
    () => reject(new Error('Cannot attach: the tab does not leave its page.')),
    BLANK_TIMEOUT_MS,
  );
  chrome.webNavigation.onCommitted.addListener(onCommitted);
  try {
    await Promise.all([chrome.tabs.update(tabId, { url: 'about:blank' }), shown]);
  } finally {
    clearTimeout(timer);
    chrome.webNavigation.onCommitted.removeListener(onCommitted);
  }
}
