// The tabs of an errand that goes on alone. They are marked, they stay behind the person's own, and closing them or
// taking them elsewhere stops the errand.

/** The group that marks them. It is found by its looks, so that it is also taken away after a crash. */
const MARK = /** @type {const} */ ({ title: 'Schai…', color: 'purple' });
/** How many of the tabs that were last in front are remembered. A page opens one tab for each click. */
const MAX_FRONTS = 3;
const NO_WINDOW = chrome.windows.WINDOW_ID_NONE;

/** @typedef {'tabClosed' | 'tabTaken'} Loss how the person has ended the errand through its tab */

/** @type {Set<number>} */
let tabs = new Set();
let alone = false;
/** @type {{tabId?: number, windowId: number}[]} what the person has had in front, the latest last */
let fronts = [];
/** Whether the person is in another program. */
let away = false;
/** @type {(loss: Loss) => void} */
let lost = () => {};
/** @type {Promise<unknown>} the changes of the mark, which must keep their order */
let marking = Promise.resolve();

/** @param {(loss: Loss) => void} onLoss */
export function watchAlone(onLoss) {
  lost = onLoss;
  inTurn(unmark);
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
    fronts = [];
    listen(now ? 'addListener' : 'removeListener');
    if (now) noteWindow();
    else inTurn(unmark);
  }
  if (now) worked.forEach(adopt);
}

/** @param {number} tabId */
function adopt(tabId) {
  if (tabs.has(tabId)) return;
  tabs.add(tabId);
  inTurn(() => mark(tabId));
}

/** @param {'addListener' | 'removeListener'} change */
function listen(change) {
  chrome.tabs.onActivated[change](noteFront);
  chrome.windows.onFocusChanged[change](noteWindow);
  chrome.webNavigation.onCreatedNavigationTarget[change](onOpened);
  chrome.webNavigation.onCommitted[change](onCommitted);
  chrome.tabs.onRemoved[change](onRemoved);
  chrome.debugger.onEvent[change](onDebuggerEvent);
}

/** @param {{tabId?: number, windowId: number}} front */
function noteFront(front) {
  if (fronts.at(-1)?.tabId !== front.tabId) fronts = [...fronts, front].slice(-MAX_FRONTS);
}

async function noteWindow() {
  const { id = NO_WINDOW, focused, tabs = [] } = await chrome.windows.getLastFocused({ populate: true });
  noteFront({ tabId: tabs.find(({ active }) => active)?.id, windowId: id });
  away = !focused;
}

/** @param {{tabId: number, sourceTabId: number}} opening */
function onOpened({ tabId, sourceTabId }) {
  if (!tabs.has(sourceTabId)) return;
  adopt(tabId);
  putBehind(tabId);
}

/**
 * The browser brings a tab forward to ask whether its page may be left.
 * @param {chrome.debugger.DebuggerSession} source
 * @param {string} method
 * @param {any} params
 */
function onDebuggerEvent({ tabId = -1 }, method, params) {
  if (method === 'Page.javascriptDialogOpening' && params.type === 'beforeunload' && tabs.has(tabId)) putBehind(tabId);
}

/**
 * Gives the person back what they had in front, unless that was one of the errand's tabs. No extension can keep the
 * browser from showing a window that a script opens, so this follows at once.
 * @param {number} intruder
 */
async function putBehind(intruder) {
  const wasAway = away;
  const { tabId, windowId = NO_WINDOW } = fronts.findLast((front) => front.tabId !== intruder) ?? {};
  if (!tabId || tabs.has(tabId)) return;
  try {
    const [, shown] = await Promise.all([chrome.tabs.update(tabId, { active: true }), chrome.tabs.get(intruder)]);
    if (wasAway) await chrome.windows.update(shown.windowId, { focused: false });
    else if (shown.windowId !== windowId) await chrome.windows.update(windowId, { focused: true });
  } catch {
    // One of the two has closed.
  }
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

/** @param {() => Promise<unknown>} change which fails if a tab has closed, or is in a window that has no groups */
function inTurn(change) {
  marking = marking.then(change).catch(() => {});
}

/**
 * A tab that the person has pinned or grouped stays as they have arranged it.
 * @param {number} tabId
 */
async function mark(tabId) {
  const { pinned, groupId, windowId } = await chrome.tabs.get(tabId);
  if (pinned || groupId !== chrome.tabGroups.TAB_GROUP_ID_NONE) return;
  const [group] = await chrome.tabGroups.query({ ...MARK, windowId });
  const into = group ? { groupId: group.id } : { createProperties: { windowId } };
  await chrome.tabGroups.update(await chrome.tabs.group({ tabIds: tabId, ...into }), MARK);
}

async function unmark() {
  for (const { id: groupId } of await chrome.tabGroups.query(MARK)) {
    for (const { id } of await chrome.tabs.query({ groupId })) if (id) await chrome.tabs.ungroup(id);
  }
}
