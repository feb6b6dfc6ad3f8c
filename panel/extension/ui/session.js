// The panel's session with the host. It outlives both the worker and the host: whenever it has to connect again,
// its hello restores the switch and the numbering of labels. The host outlives a reloaded panel too: the worker
// then replays the latest errand, and listeners hear of it as if it were happening.

import { language, t } from './words.js';

/** @typedef {{code: string, message: string, data?: {view?: string, remedy?: string, details?: string}}} Failure */
/** @typedef {{id?: string | number | null, method?: string, params?: any, result?: any, error?: Failure}} Frame */
/** @typedef {'no_host' | 'host_exited' | 'cannot_start' | 'replaced'} Reason why there is no host */
/** @typedef {{reason: Reason, cause?: string}} Trouble */

/**
 * @typedef {object} Events
 * @property {Frame} frame each reply and notification
 * @property {Frame} sent each request
 * @property {undefined} lost the host is gone, and all that it knew
 * @property {Trouble | undefined} trouble the host is gone, or has answered again
 * @property {boolean} control the switch moved
 */

/** @type {{[Name in keyof Events]: ((value: Events[Name]) => void)[]}} */
const listeners = { frame: [], sent: [], lost: [], trouble: [], control: [] };

/** Tells this panel's requests from those of an earlier one, whose replies may still come. */
const ID_PREFIX = crypto.randomUUID().slice(0, 8);
/** The address of a panel that another has replaced, so that the worker does not take it for the one in use. */
const IDLE = '#idle';

/** @type {chrome.runtime.Port | undefined} */
let port;
let answered = false;
let lastId = 0;
let highestLabel = 0;
/** @type {Map<Frame['id'], {method?: string, resolve?: (reply: Frame) => void}>} */
const waiting = new Map();

/**
 * @template {keyof Events} Name
 * @param {Name} name
 * @param {(value: Events[Name]) => void} listener
 */
export function on(name, listener) {
  listeners[name].push(listener);
}

/**
 * @template {keyof Events} Name
 * @param {Name} name
 * @param {Events[Name]} value
 */
function emit(name, value) {
  for (const listener of listeners[name]) listener(value);
}

/** Whether the agent may act. Off stays off when the panel or the browser is opened again. */
export function control() {
  return localStorage.getItem('control') !== 'off';
}

/**
 * Sends a request, starting a host if there is none. It always ends in a reply: a lost host's is an `internal` error.
 * @param {string} method
 * @param {Record<string, unknown>} [params]
 * @returns {Promise<Frame>}
 */
export function request(method, params = {}) {
  // The switch is kept before the host hears of it, since the host may die first.
  if (method === 'control' && typeof params.enabled === 'boolean') {
    localStorage.setItem('control', params.enabled ? 'on' : 'off');
    emit('control', params.enabled);
  }
  connect();
  const frame = { id: `${ID_PREFIX}-${++lastId}`, method, params };
  port?.postMessage(frame);
  return new Promise((resolve) => {
    waiting.set(frame.id, { method, resolve });
    emit('sent', frame);
  });
}

/**
 * Tells the worker something, if there is a link.
 * @param {string} method
 * @param {object} params
 */
export function tell(method, params) {
  port?.postMessage({ method, params });
}

export function linked() {
  return port !== undefined;
}

/** Whether an errand or a tool has yet to reply. */
export function working() {
  return [...waiting.values()].some(({ method }) => method === 'ask' || method?.startsWith('page_'));
}

/**
 * Joins the host that is at work, or starts one.
 * @param {'' | 'anew'} [how] "anew" always starts one
 */
export function connect(how = '') {
  if (port) return;
  if (location.hash === IDLE) {
    // The conversation has gone on in the other panel.
    location.replace(location.pathname);
    return;
  }
  answered = false;
  port = chrome.runtime.connect({ name: how });
  port.onMessage.addListener(receive);
  port.onDisconnect.addListener(() => {
    // Reading the error keeps it off the browser's extensions page.
    void chrome.runtime.lastError;
    drop();
    // The worker went without a word. Waking it at once makes it lift any hold and let go of the debugger.
    if (answered) connect();
    else emit('trouble', { reason: 'host_exited' });
  });
  request('hello', { lang: language(), control: control(), consent: true, first_ref: highestLabel + 1 });
}

/** Stops what runs, whether for this panel or for the one that has replaced it. It starts no host. */
export function stop() {
  if (port) request('stop');
  else chrome.runtime.sendMessage('stop');
}

/** Ends the host, and with it all that the model knows, and starts another. */
export function restart() {
  drop({ code: 'stopped', message: t('stopped') });
  connect('anew');
}

/**
 * Returns the view that a reply, a failure or a step carries, if any.
 * @param {Frame} frame
 * @returns {string | undefined}
 */
export function viewOf(frame) {
  return (frame.result ?? frame.error?.data ?? frame.params)?.view;
}

/** @param {Frame} frame */
function receive(frame) {
  if (frame.method === 'panel.ended') {
    end(frame.params.reason);
  } else if (frame.method === 'panel.joined') {
    frame.params.journal.forEach(replay);
    deliver(frame);
  } else if (frame.error && waiting.get(frame.id)?.method === 'hello' && !answered) {
    // A host that cannot start says why in its first reply, and exits.
    drop(frame.error);
    emit('trouble', { reason: 'cannot_start', cause: frame.error.message });
  } else {
    if (!answered) emit('trouble', undefined);
    answered = true;
    deliver(frame);
  }
}

/** @param {Frame} frame */
function replay(frame) {
  if (frame.method === undefined || frame.id === undefined) return deliver(frame);
  if (frame.method === 'ask') waiting.set(frame.id, { method: frame.method });
  emit('sent', frame);
}

/** @param {Frame} frame */
function deliver(frame) {
  // Only an element's line starts with a label: the host lets no text of a page pass for one.
  for (const [, label] of viewOf(frame)?.matchAll(/(?:^|\n)e(\d{1,9}) /g) ?? []) {
    highestLabel = Math.max(highestLabel, Number(label));
  }
  const resolve = waiting.get(frame.id)?.resolve;
  waiting.delete(frame.id);
  emit('frame', frame);
  resolve?.(frame);
}

/** @param {Reason} reason */
function end(reason) {
  if (reason === 'replaced') {
    history.replaceState(null, '', IDLE);
    waiting.clear(); // an errand has not failed: it goes on in the other panel
  }
  drop();
  emit('trouble', { reason });
}

/**
 * Closes the link, and fails the requests that wait on it.
 * @param {Failure} error
 */
function drop(error = { code: 'internal', message: t('interrupted') }) {
  port?.disconnect();
  port = undefined;
  for (const id of [...waiting.keys()]) deliver({ id, error });
  emit('lost', undefined);
}
