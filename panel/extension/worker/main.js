// The service worker joins one panel to one host. It answers the host's relay.* messages itself, and passes
// every other frame on as it is. It keeps nothing worth saving: the switch and the numbering are the panel's.

import { followErrand, watchAlone } from './alone.js';
import { detachAll, watchDebugger } from './debugger.js';
import { endHolds, noteInput, prepareHolds, recoverHold, resumeHold, suspendHold, watchNewTabs } from './hold.js';
import { Journal } from './journal.js';
import { noteFocus } from './keyboard.js';
import { clearNews, followNews, watchNews } from './news.js';
import { speak } from './notices.js';
import { recoverRequests, saveRequests, watchBlockedTabs } from './paused.js';
import { answer } from './relay.js';
import { describe, isPanel, PANEL_URL, watchTabs } from './tabs.js';
import { serveToolbarButton } from './window.js';

const HOST_NAME = 'ru.schai.host';
/**
 * How long a host waits for a panel to come back, and then for one that is loading. The sum is within a command's time.
 */
const REJOIN_MS = 2000;
const LOADING_MS = 7000;

/**
 * @typedef {object} Link
 * @property {chrome.runtime.Port} [panel] absent while the host waits for one
 * @property {chrome.runtime.Port} [host]
 * @property {Promise<unknown>} started
 * @property {Journal} journal
 * @property {(() => void)[]} withheld the host's commands, which do not reach the browser while there is no panel
 * @property {boolean} [unattended] the panel has gone from an errand that goes on alone, and no other has come
 * @property {ReturnType<typeof setTimeout>} [deadline]
 */

/** @type {Link | undefined} */
let current;

/**
 * Settles once the browser is free of all that the last host, or the last run of this worker, left in it.
 * @type {Promise<unknown>}
 */
let tidy = Promise.allSettled([recoverHold(), recoverRequests().finally(detachAll)]);

/** @type {import('./relay.js').Notify} */
function notify(method, params) {
  current?.host?.postMessage({ method, params });
}

/**
 * A panel takes over the host that is at work, unless its port is named "anew".
 * @param {chrome.runtime.Port} panel
 */
function accept(panel) {
  if (panel.sender?.id !== chrome.runtime.id || !isPanel(panel.sender.url)) {
    panel.disconnect();
    return;
  }
  if (current && (panel.name === 'anew' || !current.journal.worthKeeping)) end(current, 'replaced');
  const link = (current ??= newLink());
  dismissPanel(link, 'replaced');
  clearTimeout(link.deadline);
  link.panel = panel;
  link.unattended = false;
  show(link);
  clearNews();
  const { frames, passwords } = link.journal;
  panel.postMessage({ method: 'panel.joined', params: { journal: frames, passwords: [...passwords] } });
  panel.onMessage.addListener((frame) => fromPanel(link, frame));
  panel.onDisconnect.addListener(() => {
    if (link.panel !== panel) return;
    dismissPanel(link);
    if (link.journal.alone && link.journal.running) leaveAlone(link);
    else if (link.journal.worthKeeping) link.deadline = setTimeout(endUnlessLoading, REJOIN_MS, link);
    else end(link);
  });
  for (const command of link.withheld.splice(0)) command();
}

/**
 * The host stays after the errand too, until a panel has come for the answer. MCP clients never work without a panel.
 * @param {Link} link
 */
function leaveAlone(link) {
  link.unattended = true;
  fromPanel(link, { id: 'worker', method: 'mcp', params: { enabled: false } });
}

/** @param {Link} link */
async function endUnlessLoading(link) {
  const { deadline } = link;
  const loading = (await chrome.debugger.getTargets()).some(({ url }) => url === PANEL_URL);
  if (link.panel || link.deadline !== deadline) return;
  if (loading) link.deadline = setTimeout(end, LOADING_MS, link);
  else end(link);
}

function newLink() {
  tidy = tidy.then(prepareHolds);
  /** @type {Link} */
  const link = { journal: new Journal(), withheld: [], started: tidy.then(() => current === link && startHost(link)) };
  return link;
}

/** @param {Link} link */
function startHost(link) {
  link.host = chrome.runtime.connectNative(HOST_NAME);
  link.host.onMessage.addListener((frame) => {
    if (!frame.method?.startsWith('relay.')) fromHost(link, frame);
    // A paused request is a page's own doing or the person's, and their browsing must not stall.
    else if (link.panel || link.unattended || frame.params.method?.startsWith('Fetch.')) carryOut(link, frame);
    else link.withheld.push(() => carryOut(link, frame));
  });
  link.host.onDisconnect.addListener(() => {
    const missing = /not found|forbidden|failed to start/i.test(chrome.runtime.lastError?.message ?? '');
    end(link, missing ? 'no_host' : 'host_exited');
  });
}

/**
 * @param {Link} link
 * @param {{method: string, params: import('./relay.js').Params}} command
 */
function carryOut(link, { method, params }) {
  if (params.method?.startsWith('Input.')) noteInput();
  answer(method, params, (...result) => current === link && notify(...result));
  const worksThere = /^(Runtime|Input)\./.test(params.method) && !link.journal.isAttached(params.tabId);
  if (worksThere && params.tabId !== link.journal.tabId) {
    toPanel(link, { method: 'panel.tab', params: { tabId: params.tabId } });
  }
}

/**
 * @param {Link} link
 * @param {import('./journal.js').Frame} frame
 */
async function fromPanel(link, frame) {
  if (frame.method === 'panel.focus') return noteFocus(frame.params);
  if (frame.method === 'panel.used') return clearNews();
  if (frame.method === 'panel.passwords') return link.journal.notePasswords(frame.params.passwords);
  if (frame.method === 'hello' && frame.params.lang) speak(frame.params.lang);
  note(link, frame);
  if (frame.method === 'ask') tellStart(link, frame.params.tab_id);
  await link.started;
  if (frame.method === 'answer') await resumeHold();
  if (current === link) link.host?.postMessage(frame);
}

/**
 * @param {Link} link
 * @param {import('./journal.js').Frame} frame
 */
function fromHost(link, frame) {
  if (frame.method === 'question') suspendHold();
  if (frame.method === 'question_ended') resumeHold();
  // Only around a question does a request stay paused for long, or get refused.
  if (frame.method === 'question' || frame.method === 'receipt') saveRequests();
  toPanel(link, frame);
}

/**
 * @param {Link} link
 * @param {import('./journal.js').Frame} frame
 */
function toPanel(link, frame) {
  note(link, frame);
  link.panel?.postMessage(frame);
}

/**
 * @param {Link} link
 * @param {import('./journal.js').Frame} frame
 */
function note(link, frame) {
  link.journal.note(frame);
  if (current === link) show(link);
}

/**
 * Shows outside the panel how a link's errand stands.
 * @param {Link} link
 */
function show(link) {
  const { journal } = link;
  const host = current === link;
  followErrand(host && journal.alone && journal.running, journal.tabs);
  followNews(journal, { host, panel: Boolean(link.panel) });
}

/**
 * Tells the panel in which tab an errand begins. One that fails at once has no other word of it.
 * @param {Link} link
 * @param {string} [tabId] the one that the errand goes back to
 */
async function tellStart(link, tabId) {
  const tab = await describe(Number(tabId) || undefined);
  if (tab) toPanel(link, { method: 'panel.began', params: tab });
}

/**
 * Stop from outside the panel. It needs no panel, so that one which is busy or gone cannot hold it up.
 * @param {import('./journal.js').Frame} [why] for the panel
 */
function stop(why) {
  if (!current) return;
  if (why) toPanel(current, why);
  if (current.panel || current.unattended) fromPanel(current, { id: 'worker', method: 'stop' });
  else end(current);
}

/**
 * @param {Link} link
 * @param {string} [reason] for the panel, if it is still there
 */
function dismissPanel(link, reason) {
  if (reason) link.panel?.postMessage({ method: 'panel.ended', params: { reason } });
  link.panel?.disconnect();
  link.panel = undefined;
  noteFocus({ focused: false });
}

/**
 * Ends a link whichever side went first. The host stops the agent and exits when its channel closes.
 * @param {Link} link
 * @param {string} [reason]
 */
function end(link, reason) {
  if (current !== link) return;
  current = undefined;
  show(link);
  link.host?.disconnect();
  tidy = tidy.then(() => Promise.allSettled([endHolds(), detachAll()]));
  dismissPanel(link, reason);
}

chrome.runtime.onConnect.addListener(accept);
chrome.runtime.onMessage.addListener((message, { url }) => void (message === 'stop' && isPanel(url) && stop()));
// A listener makes the browser start this worker at launch, so that it tidies up after a crash.
chrome.runtime.onStartup.addListener(() => {});
chrome.commands.onCommand.addListener((command) => command === 'stop' && stop());
// Left running, the agent would attach again on its next step, against the person's plain wish.
watchDebugger(notify, (released) => stop({ method: 'panel.dismissed', params: { released } }));
watchNewTabs(notify);
watchTabs(notify);
watchBlockedTabs();
serveToolbarButton(() => stop());
watchNews(() => stop());
watchAlone((loss) => stop({ method: 'panel.lost', params: { loss } }));
