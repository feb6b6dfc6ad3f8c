// The panel's session with the host. It outlives both the worker and the host: whenever it has to connect again,
// its hello restores the switch and the numbering of labels.

import { language, t } from './words.js';

/** @typedef {{code: string, message: string, data?: {view?: string}}} Failure */
/** @typedef {{id?: string | number | null, method?: string, params?: any, result?: any, error?: Failure}} Frame */
/** @typedef {'no_host' | 'host_exited' | 'replaced'} Trouble why there is no host */

/**
 * @typedef {object} Events
 * @property {Frame} frame each reply and notification
 * @property {Trouble | undefined} trouble the host is gone, or has answered again
 * @property {boolean} control the switch moved
 */

/** @type {{[Name in keyof Events]: ((value: Events[Name]) => void)[]}} */
const listeners = { frame: [], trouble: [], control: [] };

/** @type {chrome.runtime.Port | undefined} */
let port;
let answered = false;
let lastId = 0;
let highestLabel = 0;
/** @type {Map<Frame['id'], (reply: Frame) => void>} */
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
  const id = ++lastId;
  port?.postMessage({ id, method, params });
  return new Promise((resolve) => waiting.set(id, resolve));
}

/** Starts a host unless there is one. */
export function connect() {
  if (port) return;
  answered = false;
  port = chrome.runtime.connect();
  port.onMessage.addListener(receive);
  port.onDisconnect.addListener(() => {
    // Reading the error keeps it off the browser's extensions page.
    void chrome.runtime.lastError;
    drop();
    // The worker went without a word. Waking it at once makes it lift any hold and let go of the debugger.
    if (answered) connect();
    else emit('trouble', 'host_exited');
  });
  request('hello', { lang: language(), control: control(), consent: true, first_ref: highestLabel + 1 });
}

/** Stops what runs. With no host there is nothing to stop, and none is started. */
export function stop() {
  if (port) request('stop');
}

/** Ends the host, and with it the conversation, and starts another. */
export function restart() {
  drop({ code: 'stopped', message: t('stopped') });
  connect();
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
    drop();
    emit('trouble', frame.params.reason);
    return;
  }
  if (!answered) emit('trouble', undefined);
  answered = true;
  // Only an element's line starts with a label: the host lets no text of a page pass for one.
  for (const [, label] of viewOf(frame)?.matchAll(/(?:^|\n)e(\d{1,9}) /g) ?? []) {
    highestLabel = Math.max(highestLabel, Number(label));
  }
  deliver(frame);
}

/** @param {Frame} frame */
function deliver(frame) {
  emit('frame', frame);
  waiting.get(frame.id)?.(frame);
  waiting.delete(frame.id);
}

/**
 * Closes the link, and fails the requests that wait on it.
 * @param {Failure} error
 */
function drop(error = { code: 'internal', message: t('interrupted') }) {
  port?.disconnect();
  port = undefined;
  for (const id of [...waiting.keys()]) deliver({ id, error });
}
