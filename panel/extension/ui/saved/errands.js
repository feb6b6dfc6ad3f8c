// The saved errands as the host has them, and how one is started.

import { ask } from '../chat.js';
import { make } from '../dom.js';
import { showScreen } from '../screens.js';
import * as session from '../session.js';
import { showToast } from '../sight.js';

/** @typedef {import('../../../electron/protocol.js').SavedErrand} Errand */
/** @typedef {import('../../../electron/protocol.js').SavedRun} Run */

/** @type {Errand[]} */
let errands = [];
/** @type {(() => void)[]} */
const listeners = [];

export function savedErrands() {
  return errands;
}

/** @param {() => void} listener */
export function onSavedErrands(listener) {
  listeners.push(listener);
}

/** Asks the host for them anew, unless that would start one. */
export async function reloadErrands() {
  if (session.linked()) await loadErrands();
}

/** @returns {Promise<session.Failure | undefined>} after a failure, the errands stay as they were last known */
export async function loadErrands() {
  const { result, error } = await session.request('saved.list');
  if (error) return error;
  // A button that is drawn anew while the mouse is down loses its click.
  if (JSON.stringify(result.errands) === JSON.stringify(errands)) return undefined;
  errands = result.errands;
  for (const listener of listeners) listener();
  return undefined;
}

/**
 * Makes a request that changes the saved errands, and tells the person if it fails.
 * @param {string} method
 * @param {Record<string, unknown>} params
 */
export async function change(method, params) {
  const { result, error } = await session.request(method, params);
  if (error) showToast(sentence(error.message));
  await reloadErrands();
  return result;
}

/** @param {string} message the host's, which may be a part of a longer line at a terminal */
export function sentence(message) {
  return message.charAt(0).toUpperCase() + message.slice(1);
}

/**
 * @param {string} words what the log shows as the person's
 * @param {Run} saved
 */
export function runErrand(words, saved) {
  showScreen('chat');
  ask(words, { saved });
}

/**
 * Splits a text at the errand's blanks, and has each drawn.
 * @template T
 * @param {string} text
 * @param {Errand} errand
 * @param {(name: string) => T} draw
 */
export function withBlanks(text, { blanks }, draw) {
  return text.split(/(\{\{[^{}]+\}\})/).map((part) => {
    const name = part.slice(2, -2);
    return part === `{{${name}}}` && blanks.some((blank) => blank.name === name) ? draw(name) : part;
  });
}

/**
 * @param {string} text
 * @param {Errand} errand
 */
export function marked(text, errand) {
  return withBlanks(text, errand, (name) => make('mark', '', name));
}
