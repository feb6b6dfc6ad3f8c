// The conversation's log: messages, steps and cards, newest at the foot.

import { byId } from './dom.js';

const MAX_ENTRIES = 1000;
/** A person who has scrolled up further than this is reading, and the log does not move under them. */
const FOLLOW_PX = 60;

const log = byId('log', HTMLElement);
const scroller = byId('scroller', HTMLElement);

/** @param {HTMLElement} entry */
export function append(entry) {
  const following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < FOLLOW_PX;
  log.append(entry);
  if (log.childElementCount > MAX_ENTRIES) log.firstElementChild?.remove();
  if (following || entry.matches('.person')) scroller.scrollTop = scroller.scrollHeight;
}

export function clearLog() {
  log.replaceChildren();
}
