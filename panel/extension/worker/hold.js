// The hold on new tabs. A debugger reaches a new tab only after its first request has left, so around each action
// a rule blocks page loads in every tab that was not open before. A tab that the agent's page opened waits on the
// browser's error page until the host has set its guard there. Any other is the person's, and is let go at once.

import { isAlone } from './alone.js';
import { send } from './debugger.js';

const RULE_ID = 1;
const BLOCKED = 'net::ERR_BLOCKED_BY_CLIENT';
/** No tool runs this long, so a hold of this age has been forgotten. */
const HOLD_LIMIT_MS = 40_000;
/** How long after a hold the browser may still report a load that it blocked. */
const AFTERMATH_MS = 10_000;
/** How long relay.admit waits for a load that is already on its way to the rule. */
const IN_FLIGHT_MS = 1000;
/** How long after a click or a key the browser lets a page open a tab. */
const ACTIVATION_MS = 5000;

/**
 * A tab that appeared during a hold.
 * @typedef {object} Newcomer
 * @property {number} [openerId] set if one of the agent's tabs opened it
 * @property {boolean} [announced] the host has been told of it
 * @property {boolean} [caught] the rule stopped its load, which has not been started again
 * @property {boolean} [retried] its load has been started again: a later block is some other extension's
 * @property {PromiseWithResolvers<void>} [loading] its load that has neither been blocked nor arrived yet
 */

/**
 * @typedef {object} Hold
 * @property {Set<number>} free the tabs that the rule leaves alone
 * @property {Set<number>} agents the held tab, and those admitted since
 * @property {string[]} [spared] the hosts of the person's other pages, whose links the rule leaves alone too
 * @property {ReturnType<typeof setTimeout>} [limit]
 * @property {number} [inputAt] when the agent last clicked or pressed a key
 */

/**
 * Every tab of the browser.
 * @type {Set<number>}
 */
const open = new Set();
/** @type {Hold | undefined} */
let active;
/** @type {Set<number> | undefined} the agent's tabs, while their hold is suspended for a question */
let suspended;
/** @type {Map<number, Newcomer>} */
const newcomers = new Map();
/**
 * The tabs that were open when the last hold began, and until when that hold can have blocked the others.
 * @type {{tabs: Set<number>, until: number}}
 */
let before = { tabs: new Set(), until: 0 };
/** @type {import('./relay.js').Notify} */
let notify = () => {};

/** @param {import('./relay.js').Notify} toHost */
export function watchNewTabs(toHost) {
  notify = toHost;
  // This listener stays, so that a blocked load wakes a worker that died in a hold.
  chrome.webNavigation.onErrorOccurred.addListener(onLoadEnded);
  chrome.tabs.onRemoved.addListener((tabId) => {
    newcomers.get(tabId)?.loading?.resolve();
    newcomers.delete(tabId);
    open.delete(tabId);
  });
}

/** Starts following tabs and loads, which makes each hold a single call to the browser. */
export async function prepareHolds() {
  listen('addListener');
  for (const tab of await chrome.tabs.query({})) onCreated(tab);
}

/** Ends any hold and stops following. The worker then hears only of failed loads and closed tabs, and can sleep. */
export function endHolds() {
  listen('removeListener');
  return release();
}

/**
 * Blocks page loads in all tabs but those open now.
 * @param {number} tabId the tab that the agent is about to act in
 */
export function hold(tabId) {
  if (!active) {
    before = { tabs: new Set(open).add(tabId), until: Infinity };
    active = { free: new Set(before.tabs), agents: new Set() };
  }
  active.agents.add(tabId);
  clearTimeout(active.limit);
  active.limit = setTimeout(release, HOLD_LIMIT_MS);
  return isAlone() ? spare(active).then(writeRule) : writeRule();
}

/**
 * While an errand goes on alone, the person opens links of their own all the time. The rule cannot name the tab that a
 * link is in, but it can name the site, unless the agent has that site too.
 * @param {Hold} hold
 */
async function spare(hold) {
  const framesOf = (/** @type {number} */ tabId) => chrome.webNavigation.getAllFrames({ tabId });
  const [tabs, ...frames] = await Promise.all([chrome.tabs.query({}), ...[...hold.agents].map(framesOf)]);
  hold.spared = [...new Set(tabs.map(({ url }) => hostOf(url)))].filter((host) => /^[\da-z.-]+$/.test(host));
  for (const frame of frames.flat()) unspare(hold, frame?.url);
}

/**
 * @param {Hold} hold
 * @param {string | undefined} url of a document in one of the agent's tabs
 */
function unspare(hold, url) {
  hold.spared = hold.spared?.filter((host) => !`.${hostOf(url)}`.endsWith(`.${host}`));
}

function hostOf(url = '') {
  return /^(blob:)?https?:/.test(url) ? new URL(url.replace(/^blob:/, '')).hostname : '';
}

/**
 * Lets a new tab go now that the host guards it, and says whether a held load was started again.
 * @param {number} tabId
 */
export async function admit(tabId) {
  const tab = newcomers.get(tabId);
  // A load that began before the guard was set must meet the rule, not slip out as the rule is lifted.
  if (tab?.loading) await Promise.race([tab.loading.promise, new Promise((done) => setTimeout(done, IN_FLIGHT_MS))]);
  if (active) {
    active.agents.add(tabId);
    active.free.add(tabId);
    await writeRule();
  }
  return tab?.caught ? retry(tabId, tab) : Boolean(tab?.loading);
}

/** The agent is clicking or typing. A question that is open meanwhile is about an earlier step's late request. */
export function noteInput() {
  resumeHold();
  if (active) active.inputAt = Date.now();
}

/**
 * Lifts the hold while the person is being asked, as soon as the agent's own input can open no tab. A tab that the
 * page opens then is the person's doing, and may be their bank.
 */
export function suspendHold() {
  if (!active) return;
  suspended = active.agents;
  clearTimeout(active.limit);
  active.limit = setTimeout(lift, Math.max(0, (active.inputAt ?? 0) + ACTIVATION_MS - Date.now()));
}

/** Sets the hold again. It has to stand before the host hears the answer. */
export async function resumeHold() {
  const tabs = [...(suspended ?? [])];
  suspended = undefined;
  await Promise.all(tabs.map(hold));
}

/** Ends the hold, and loads again the tabs that it caught. */
export function release() {
  suspended = undefined;
  return lift();
}

async function lift() {
  if (!active) return;
  clearTimeout(active.limit);
  active = undefined;
  before.until = Date.now() + AFTERMATH_MS;
  await writeRule();
  await Promise.all([...newcomers].map(([tabId, tab]) => (tab.caught ? retry(tabId, tab) : undefined)));
}

/** Ends a hold that an earlier run of the worker left behind. The rule itself tells which tabs it may have caught. */
export async function recoverHold() {
  const [rule] = await chrome.declarativeNetRequest.getSessionRules({ ruleIds: [RULE_ID] });
  if (!rule) return;
  before = { tabs: new Set(rule.condition.excludedTabIds), until: Date.now() + AFTERMATH_MS };
  await writeRule();
  for (const { id: tabId } of await chrome.tabs.query({})) {
    if (!tabId || before.tabs.has(tabId)) continue;
    const frame = await chrome.webNavigation.getFrame({ tabId, frameId: 0 }).catch(() => null);
    if (frame?.errorOccurred) onLoadEnded({ tabId, frameId: 0, error: BLOCKED });
  }
}

/** Makes the browser's rule match the hold as it is now. The browser applies such updates in order. */
function writeRule() {
  /** @type {chrome.declarativeNetRequest.Rule[]} */
  const addRules = [];
  if (active) {
    // A request of no tab is a service worker's or another extension's: nobody could start it again.
    const excludedTabIds = [chrome.tabs.TAB_ID_NONE, ...active.free];
    const excludedInitiatorDomains = active.spared?.length ? active.spared : undefined;
    addRules.push({
      id: RULE_ID,
      action: { type: 'block' },
      condition: { urlFilter: '|http', resourceTypes: ['main_frame'], excludedTabIds, excludedInitiatorDomains },
    });
  }
  return chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: [RULE_ID], addRules });
}

/** @param {'addListener' | 'removeListener'} change */
function listen(change) {
  chrome.tabs.onCreated[change](onCreated);
  chrome.tabs.onReplaced[change](onReplaced);
  chrome.webNavigation.onCreatedNavigationTarget[change](onOpened);
  chrome.webNavigation.onBeforeNavigate[change](onLoadBegun);
  chrome.webNavigation.onCommitted[change](onLoadEnded);
  chrome.webNavigation.onCommitted[change](onArrived);
}

/** @param {{tabId: number, url: string}} load */
function onArrived({ tabId, url }) {
  if (!active?.spared || !active.agents.has(tabId)) return;
  unspare(active, url);
  writeRule();
}

/** @param {chrome.tabs.Tab} tab */
function onCreated({ id }) {
  if (id) open.add(id);
}

/**
 * A tab that was put to sleep may come back under a new id.
 * @param {number} added
 * @param {number} removed
 */
function onReplaced(added, removed) {
  open.delete(removed);
  open.add(added);
}

/**
 * Returns the record of a tab that the last hold may have touched.
 * @param {number} tabId
 */
function newcomer(tabId) {
  const tab = newcomers.get(tabId) ?? {};
  // A load that began in one hold may be reported blocked in the next.
  if (tab.loading) return tab;
  if (tabId < 0 || before.tabs.has(tabId) || Date.now() > before.until) return undefined;
  newcomers.set(tabId, tab);
  return tab;
}

/**
 * A page opened a tab. A tab's own openerTabId would not do: Ctrl+T sets it too.
 * @param {{tabId: number, sourceTabId: number, url: string}} opening
 */
function onOpened({ tabId, sourceTabId, url }) {
  const tab = newcomer(tabId);
  if (!tab || !active?.agents.has(sourceTabId)) return;
  tab.openerId = sourceTabId;
  if (!/^https?:/.test(url)) announce(tabId, tab);
}

/** @param {{tabId: number, frameId: number}} load */
function onLoadBegun({ tabId, frameId }) {
  const tab = frameId === 0 ? newcomer(tabId) : undefined;
  if (!tab) return;
  tab.loading ??= Promise.withResolvers();
  if (!tab.openerId) letGo(tabId);
}

/** @param {{tabId: number, frameId: number, error?: string}} load */
async function onLoadEnded({ tabId, frameId, error }) {
  const tab = frameId === 0 ? newcomer(tabId) : undefined;
  if (!tab) return;
  tab.caught = error === BLOCKED && !tab.retried;
  tab.loading?.resolve();
  tab.loading = undefined;
  if (tab.openerId && active && !active.free.has(tabId)) {
    announce(tabId, tab);
  } else if (tab.caught) {
    await letGo(tabId);
    await retry(tabId, tab);
  }
}

/**
 * @param {number} tabId
 * @param {Newcomer} tab
 */
function announce(tabId, tab) {
  if (!tab.announced) notify('relay.opened', { tabId, openerId: tab.openerId });
  tab.announced = true;
}

/** @param {number} tabId */
function letGo(tabId) {
  active?.free.add(tabId);
  return writeRule();
}

/**
 * Starts a caught load again, once. Page.reload sends a form's data without the question that tabs.reload asks,
 * but only a tab with our debugger has it.
 * @param {number} tabId
 * @param {Newcomer} tab
 */
async function retry(tabId, tab) {
  if (tab.retried) return true;
  tab.caught = false;
  tab.retried = true;
  return send({ tabId, method: 'Page.reload' })
    .catch(() => chrome.tabs.reload(tabId))
    .then(
      () => true,
      () => false,
    );
}
