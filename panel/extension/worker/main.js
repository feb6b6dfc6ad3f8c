// The service worker joins one panel to one host. It answers the host's relay.* messages itself, and passes
// every other frame on as it is. It keeps nothing worth saving: the switch and the numbering are the panel's.

import { detachAll, watchDebugger } from './debugger.js';
import { endHolds, prepareHolds, recoverHold, watchNewTabs } from './hold.js';
import { answer } from './relay.js';
import { isPanel, openPanelOnClick, watchTabs } from './tabs.js';

const HOST_NAME = 'ru.schai.host';

/** @typedef {{panel: chrome.runtime.Port, host?: chrome.runtime.Port}} Link */

/** @type {Link | undefined} */
let current;

/**
 * Settles once the browser is free of all that the last host, or the last run of this worker, left in it.
 * @type {Promise<unknown>}
 */
let tidy = Promise.allSettled([recoverHold(), detachAll()]);

/** @type {import('./relay.js').Notify} */
function notify(method, params) {
  current?.host?.postMessage({ method, params });
}

/** @param {chrome.runtime.Port} panel */
function accept(panel) {
  if (panel.sender?.id !== chrome.runtime.id || !isPanel(panel.sender.url)) {
    panel.disconnect();
    return;
  }
  if (current) end(current, 'replaced');
  /** @type {Link} */
  const link = { panel };
  current = link;
  tidy = tidy.then(prepareHolds);
  const started = tidy.then(() => current === link && startHost(link));
  panel.onMessage.addListener(async (frame) => {
    await started;
    if (current === link) link.host?.postMessage(frame);
  });
  panel.onDisconnect.addListener(() => end(link));
}

/** @param {Link} link */
function startHost(link) {
  const host = chrome.runtime.connectNative(HOST_NAME);
  link.host = host;
  /** @type {import('./relay.js').Notify} */
  const reply = (method, params) => {
    if (current === link) notify(method, params);
  };
  host.onMessage.addListener((frame) => {
    if (frame.method?.startsWith('relay.')) answer(frame.method, frame.params, reply);
    else link.panel.postMessage(frame);
  });
  host.onDisconnect.addListener(() => {
    const missing = /not found|forbidden|failed to start/i.test(chrome.runtime.lastError?.message ?? '');
    end(link, missing ? 'no_host' : 'host_exited');
  });
}

/**
 * Ends a link whichever side went first. The host stops the agent and exits when its channel closes.
 * @param {Link} link
 * @param {string} [reason] for the panel, if it is still there
 */
function end(link, reason) {
  if (current !== link) return;
  current = undefined;
  link.host?.disconnect();
  tidy = tidy.then(() => Promise.allSettled([endHolds(), detachAll()]));
  if (reason) link.panel.postMessage({ method: 'panel.ended', params: { reason } });
  link.panel.disconnect();
}

chrome.runtime.onConnect.addListener(accept);
// A listener makes the browser start this worker at launch, so that it tidies up after a crash.
chrome.runtime.onStartup.addListener(() => {});
watchDebugger(notify, () => current?.panel.postMessage({ method: 'panel.dismissed' }));
watchNewTabs(notify);
watchTabs(notify);
openPanelOnClick();
