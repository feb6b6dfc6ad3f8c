// The requests that the host holds paused, or has refused. Detaching a debugger sends whatever is paused, and a page
// tries a failed request again. So before a tab is let go its paused requests are failed, and a rule of the browser's
// blocks them and the refused ones until the person uses the page or leaves it.

/** @typedef {{tabId: number, sessionId?: string, method: string, url: string, isDocument: boolean}} Request */

/** How many refusals are remembered, the latest. */
const MAX_REFUSED = 100;
/** Ids up to this one are left to the hold on new tabs. */
const RESERVED_RULES = 1;
const TOUCHED = 'touched';
/** How long a request may take from the browser's rules to the debugger, with room for a busy computer. */
const IN_FLIGHT_MS = 500;

/** @type {Map<string, Request>} by the browser's id */
const paused = new Map();
/** @type {Request[]} */
let refused = [];

/**
 * @param {chrome.debugger.DebuggerSession} source
 * @param {string} event
 * @param {any} params
 */
export function noteEvent({ tabId = -1, sessionId }, event, params) {
  if (event === 'Fetch.requestPaused') {
    const { method, url } = params.request;
    paused.set(params.requestId, { tabId, sessionId, method, url, isDocument: params.resourceType === 'Document' });
  } else if (event === 'Page.frameNavigated' && !sessionId && !params.frame.parentId) {
    refused = refused.filter((request) => request.tabId !== tabId);
  }
}

/** @param {Omit<import('./relay.js').Params, 'id'>} command */
export function noteCommand({ tabId, sessionId, method, params }) {
  if (method === 'Fetch.disable') {
    for (const [id, request] of pausedIn(tabId)) if (request.sessionId === (sessionId || undefined)) paused.delete(id);
  }
  const id = String(params?.requestId);
  const request = paused.get(id);
  if (!request || !/^Fetch\.(continue|fail|fulfill)/.test(method)) return;
  paused.delete(id);
  if (!method.startsWith('Fetch.continue') && !request.isDocument) refused = [...refused, request].slice(-MAX_REFUSED);
}

/** @param {number} tabId */
export function hasPaused(tabId) {
  return pausedIn(tabId).length > 0;
}

/**
 * Whether a tab needs [refuseAll] before its debugger goes.
 * @param {number} tabId
 */
export function hasRequests(tabId) {
  return [...paused.values(), ...refused].some((request) => request.tabId === tabId);
}

/**
 * Fails a tab's paused requests, and blocks their repeats. The rule comes first, since a page may retry at once.
 * @param {number} tabId
 */
export async function refuseAll(tabId) {
  /** @type {string[]} */
  const blocked = await blockRepeats(tabId).catch(() => []); // a paused request must be failed even so
  refused = refused.filter((request) => request.tabId !== tabId);
  await takePaused(tabId, () => true);
  if (blocked.length === 0) return;
  // A retry that has passed the rules just before ours was added has not been paused yet, and nothing tells of it.
  await new Promise((done) => setTimeout(done, IN_FLIGHT_MS));
  await takePaused(tabId, ({ url }) => blocked.includes(withoutQuery(url)));
}

/**
 * Forgets a tab's paused requests, and fails those that must not be sent.
 * @param {number} tabId
 * @param {(request: Request) => boolean} mustFail
 */
function takePaused(tabId, mustFail) {
  const failures = pausedIn(tabId)
    .filter(([, request]) => mustFail(request))
    .map(([requestId, { sessionId }]) =>
      chrome.debugger.sendCommand({ tabId, sessionId }, 'Fetch.failRequest', { requestId, errorReason: 'Aborted' }),
    );
  for (const [id] of pausedIn(tabId)) paused.delete(id);
  return Promise.allSettled([...failures, saveRequests()]); // the page may have given one up
}

/** Keeps the lists, in memory, for the next run of the worker: a debugger and its paused requests outlive this one. */
export function saveRequests() {
  return chrome.storage.session.set({ requests: { paused: [...paused], refused } });
}

/** Takes over what the last run of the worker saved, and the blocks that it left. */
export async function recoverRequests() {
  /** @type {{requests?: {paused: [string, Request][], refused: Request[]}}} */
  const { requests } = await chrome.storage.session.get('requests');
  for (const [id, request] of requests?.paused ?? []) paused.set(id, request);
  refused.push(...(requests?.refused ?? []));
  for (const { condition } of await chrome.declarativeNetRequest.getSessionRules()) {
    if (condition.tabIds) unblockWhenTouched(Math.max(...condition.tabIds));
  }
}

export function watchBlockedTabs() {
  chrome.runtime.onMessage.addListener((message, { tab }) => {
    if (message === TOUCHED && tab?.id) unblock(tab.id);
  });
  chrome.tabs.onRemoved.addListener(unblock);
}

/** @param {number} tabId */
function pausedIn(tabId) {
  return [...paused].filter(([, request]) => request.tabId === tabId);
}

/** @param {string} url */
function withoutQuery(url) {
  return url.split('?')[0];
}

/**
 * A document is left out: a page does not retry one, and its block would be an error page whose reload sends the form.
 * @param {number} tabId
 * @returns {Promise<string[]>} the addresses that are now blocked
 */
async function blockRepeats(tabId) {
  const requests = [...paused.values(), ...refused].filter((request) => request.tabId === tabId && !request.isDocument);
  const addresses = [...new Set(requests.map(({ url }) => withoutQuery(url)))];
  if (addresses.length === 0) return [];
  /** @type {chrome.declarativeNetRequest.Rule[]} */
  const addRules = addresses.map((address) => ({
    id: RESERVED_RULES + 1 + Math.floor(Math.random() * 2 ** 30),
    action: { type: 'block' },
    // A retry may have another query, and may go through the site's service worker, which is in no tab.
    condition: { urlFilter: `|${address}`, tabIds: [tabId, chrome.tabs.TAB_ID_NONE] },
  }));
  await chrome.declarativeNetRequest.updateSessionRules({ addRules });
  unblockWhenTouched(tabId);
  return addresses;
}

/** @param {number} tabId */
function unblockWhenTouched(tabId) {
  chrome.scripting
    .executeScript({ target: { tabId, allFrames: true }, func: reportTouch, args: [TOUCHED], injectImmediately: true })
    .catch(() => unblock(tabId)); // the page has gone
}

/** @param {number} tabId */
async function unblock(tabId) {
  const rules = await chrome.declarativeNetRequest.getSessionRules();
  const removeRuleIds = rules.filter(({ condition }) => condition.tabIds?.includes(tabId)).map(({ id }) => id);
  if (removeRuleIds.length > 0) await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds });
}

/* global window */
/**
 * Runs in the page's isolated world, so it may use nothing of this module.
 * @param {string} message
 */
function reportTouch(message) {
  const done = new AbortController();
  for (const type of ['pointerdown', 'keydown', ...(window === window.top ? ['pagehide'] : [])]) {
    window.addEventListener(
      type,
      ({ isTrusted }) => {
        if (!isTrusted) return;
        done.abort();
        chrome.runtime.sendMessage(message);
      },
      { capture: true, signal: done.signal },
    );
  }
}
