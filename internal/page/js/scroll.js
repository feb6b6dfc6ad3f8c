// Scrolling by one screen, in the page or in a box within it.

import { bringIntoView } from "./aim.js";
import { boxOf, closest, elementAt, elementsById, frameIds, own, parentOf } from "./dom.js";
import { TALLEST } from "./lines.js";
import { DIALOGS } from "./ranks.js";
import { overlaps } from "./scope.js";
import { nextFrame } from "./watch.js";

/** The share of a screen that one step moves: a little stays, so that nothing is skipped under a sticky bar. */
const SCROLL_STEP = 0.85;

/**
 * @param {Element} element
 * @param {boolean} evenHidden a virtual list often hides its overflow and draws a scroll bar of its own
 */
function scrollsItself(element, evenHidden) {
  if (element === document.scrollingElement || own(element, "scrollHeight") <= own(element, "clientHeight") + 4 || own(element, "clientHeight") < 30) return false;
  const { overflowY } = getComputedStyle(element);
  if (element === document.body && getComputedStyle(document.documentElement).overflowY === "visible") return false;
  return overflowY === "auto" || overflowY === "scroll" || (evenHidden && overflowY === "hidden" && element.scrollHeight > element.clientHeight * 1.2 && element.clientHeight > TALLEST.line);
}

/** @param {Element | null} element */
export function boxAround(element) {
  while (element && !scrollsItself(element, true)) element = parentOf(element);
  return element;
}

/** The box that a person would scroll: an open dialog's, else the page, else the largest on screen. */
function mainPane() {
  const page = document.scrollingElement ?? document.documentElement;
  /** @type {Map<Element, number>} */
  const votes = new Map();
  for (const across of [0.5, 0.3, 0.7, 0.1, 0.9]) {
    for (const down of [0.5, 0.25, 0.75]) {
      const hit = elementAt(innerWidth * across, innerHeight * down);
      const pane = hit && frameIds.has(hit) ? hit : boxAround(hit);
      if (pane) votes.set(pane, (votes.get(pane) ?? 0) + (closest(pane, DIALOGS) || pane.querySelector(DIALOGS) ? 100 : 1));
    }
  }
  const [pane, count] = [...votes].sort((a, b) => b[1] - a[1])[0] ?? [page, 0];
  return count < 100 && page.scrollHeight > innerHeight + (count > 4 ? TALLEST.row : 4) ? page : pane;
}

/**
 * @param {{id: number, up: boolean, boxOnly?: boolean}} request id is an element in the box, or 0; boxOnly leaves the page alone
 * @returns {Promise<{moved: boolean, frame?: string}>} frame is the embedded frame to scroll instead
 */
export async function scrollPane({ id, up, boxOnly }) {
  const page = document.scrollingElement ?? document.documentElement;
  const pane = id ? (boxAround(elementsById.get(id) ?? null) ?? page) : mainPane();
  if (boxOnly && pane === page) return { moved: false };
  if (frameIds.has(pane)) return { moved: false, frame: frameIds.get(pane) };
  const before = pane.scrollTop;
  const screen = Math.min(pane.clientHeight, innerHeight);
  if (pane !== page && !overlaps(boxOf(pane), { left: 0, top: 0, right: innerWidth, bottom: innerHeight }, screen / 2)) bringIntoView(pane, 0.5);
  pane.scrollBy({ top: screen * SCROLL_STEP * (up ? -1 : 1), behavior: "instant" });
  const moved = pane.scrollTop !== before;
  await nextFrame(); // scroll listeners and intersection observers run with a frame
  return { moved };
}
