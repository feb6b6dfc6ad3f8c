// The conversation's log: messages, steps and cards, newest at the foot.

import { byId } from './dom.js';

const MAX_ENTRIES = 1000;

const log = byId('log', HTMLElement);

/** @param {HTMLElement} entry */
export function append(entry) {
  log.append(entry);
  if (log.childElementCount > MAX_ENTRIES) log.firstElementChild?.remove();
  if (entry.matches('.person')) entry.scrollIntoView();
}

export function clearLog() {
  log.replaceChildren();
}
