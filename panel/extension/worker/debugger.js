// CDP to and from chrome.debugger. It is raw, secrets included, and goes to the host alone.

import { actsBehind } from './front.js';
import { keepingKeyboard, prepareKeyboard, releaseKeyboard } from './keyboard.js';
import { hasPaused, hasRequests, noteCommand, noteEvent, refuseAll } from './paused.js';

const prediction = chrome.privacy?.network?.networkPredictionEnabled;

/**
 * The tabs that have our debugger, or are about to.
 * @type {Set<number>}
 */
const attached = new Set();
/** @type {Map<number, Promise<void>>} the tabs whose requests are being refused, before they are let go */
const leaving = new Map();
/** @type {Set<number>} the tabs in which the host holds the mouse button down */
const pressed = new Set();

/**
 * @param {import('./relay.js').Notify} notify
 * @param {(released: boolean) => void} dismissed called when the person closes the browser's debugging bar, with
 * whether that has sent a paused request
 */
export function watchDebugger(notify, dismissed) {
  chrome.debugger.onEvent.addListener(({ tabId, sessionId }, method, params) => {
    noteEvent({ tabId, sessionId }, method, params);
    notify('relay.event', { tabId, sessionId, method, params });
  });
  chrome.debugger.onDetach.addListener(({ tabId = -1 }, reason) => {
    // The browser has sent what was paused, and only the repeats of a refused request can still be stopped.
    const released = hasPaused(tabId);
    refuseAll(tabId);
    if (!attached.has(tabId)) return;
    notify('relay.detached', { tabId, reason });
    if (reason === 'canceled_by_user') dismissed(released);
    forget(tabId);
  });
}

/**
 * Attaches to a tab. A page's prefetch passes every guard that a debugger can set, so preloading is off meanwhile.
 * The browser keeps an extension's value apart from the person's own, which comes back when ours is cleared.
 * @param {number} tabId
 */
export async function attach(tabId) {
  if (leaving.has(tabId)) await leaving.get(tabId);
  attached.add(tabId);
  // An administrator's policy may fix the setting. The agent still works then, as it does on the attach route.
  const preloadingOff = prediction?.set({ value: false }).catch(() => {});
  try {
    await chrome.debugger.attach({ tabId }, '1.3');
  } catch (error) {
    // The browser says this only of the extension's own debugger.
    if (!/already attached/i.test(String(error))) {
      await forget(tabId);
      throw error;
    }
  }
  await Promise.all([preloadingOff, prepareKeyboard()]);
}

/** @param {number} tabId */
export function detach(tabId) {
  if (!hasRequests(tabId)) return letGo(tabId);
  const left = refuseAll(tabId)
    .then(() => letGo(tabId))
    .finally(() => leaving.delete(tabId));
  leaving.set(tabId, left);
  return left;
}

/** @param {number} tabId */
async function letGo(tabId) {
  // A page takes no input while a drag is under way, and one that a host has died in would never end.
  if (pressed.delete(tabId)) chrome.debugger.sendCommand({ tabId }, 'Input.cancelDragging').catch(() => {});
  // It fails only where there is nothing left to detach from.
  await Promise.allSettled([chrome.debugger.detach({ tabId }), forget(tabId)]);
}

/** Lets go of every tab. It asks the browser which they are, since a debugger outlives the worker that attached it. */
export async function detachAll() {
  attached.clear();
  const [targets] = await Promise.all([chrome.debugger.getTargets(), restore().catch(() => {})]);
  await Promise.all(targets.map(({ attached: busy, tabId }) => (busy && tabId ? detach(tabId) : undefined)));
}

/** @param {Omit<import('./relay.js').Params, 'id'>} command */
export function send({ tabId, sessionId, method, params }) {
  noteCommand({ tabId, sessionId, method, params });
  if (params?.type === 'mousePressed') pressed.add(tabId);
  if (params?.type === 'mouseReleased') pressed.delete(tabId);
  const sent = chrome.debugger.sendCommand(sessionId ? { tabId, sessionId } : { tabId }, method, params);
  // A hidden tab takes no keyboard, and "giving it back" could snatch it from a page that the person has just clicked.
  return params?.type === 'mousePressed' && !actsBehind(tabId) ? keepingKeyboard(sent) : sent;
}

/** @param {number} tabId */
async function forget(tabId) {
  if (attached.delete(tabId) && attached.size === 0) await restore();
}

/** Undoes what goes with having any tab. */
function restore() {
  return Promise.all([prediction?.clear({}), releaseKeyboard()]);
}
