// The log and its scrolling. It follows what is new until the person scrolls away, and then offers the way back.

import { byId, focusMessage, onClick } from './dom.js';

const MAX_ENTRIES = 1000;
/** This near the foot counts as at it. */
const NEAR_PX = 24;

const log = byId('log', HTMLElement);
const pane = byId('pane', HTMLElement);
const latest = byId('latest', HTMLElement);

let following = true;
/** @type {HTMLElement | undefined} the newest entry, if it is to be read from its start */
let opening;
/** Where the pane was last put, which tells the panel's scrolling from the person's. */
let placed = 0;

export function startLog() {
  const resized = new ResizeObserver(place);
  resized.observe(log);
  resized.observe(pane);
  pane.addEventListener('scroll', () => {
    if (Math.abs(pane.scrollTop - placed) > 1) {
      following = atFoot();
      opening = undefined;
      placed = pane.scrollTop;
    }
    latest.hidden = atFoot();
  });
  // Steps that the person unfolds stay where they are.
  log.addEventListener('click', ({ target }) => {
    if (target instanceof Element && target.closest('summary')) following = false;
  });
  onClick('latest', () => {
    follow();
    focusMessage();
  });
}

/** @param {HTMLElement} entry */
export function append(entry) {
  log.append(entry);
  while (log.childElementCount > MAX_ENTRIES) log.firstElementChild?.remove();
  opening = entry.matches('.answer') ? entry : undefined;
  if (entry.matches('.person')) following = true;
}

/**
 * Adds a footnote to the last entry: an answer is still read from its start.
 * @param {HTMLElement} footnote
 */
export function appendUnder(footnote) {
  log.append(footnote);
}

export function lastEntry() {
  return log.lastElementChild;
}

/** An open question stays: it may be an MCP client's, which belongs to no conversation. */
export function clearLog() {
  log.replaceChildren(...log.querySelectorAll('.question.warning'));
  follow();
}

/** Goes to the foot, wherever the person has scrolled to. */
export function follow() {
  following = true;
  opening = undefined;
  place();
}

function place() {
  if (following) pane.scrollTop = opening?.isConnected ? opening.offsetTop - NEAR_PX : pane.scrollHeight;
  placed = pane.scrollTop;
  following ||= atFoot();
  latest.hidden = atFoot();
}

function atFoot() {
  return pane.scrollHeight - pane.scrollTop - pane.clientHeight < NEAR_PX;
}
