// Scrolling by one screen, in the page or in a box within it.

import { boxOf, closest, elementAt, holds, own, parentOf } from "../base/dom.js";
import { centreOf, intersect, overlaps } from "../base/geometry.js";
import { TALLEST } from "../base/limits.js";
import { elementsById, frameIds } from "../base/registry.js";
import { DIALOGS, FIELDS } from "../base/roles.js";
import { nextFrame, pause } from "../base/time.js";
import { currentWatch } from "../base/watch.js";

/** The share of a screen that one step moves: a little stays, so that nothing is skipped under a sticky bar. */
const SCROLL_STEP = 0.85;

/** What scrolling is called down a box, and across it. */
const AXES = /** @type {const} */ ([
  { side: "top", position: "scrollTop", length: "scrollHeight", screen: "clientHeight", overflow: "overflowY" },
  { side: "left", position: "scrollLeft", length: "scrollWidth", screen: "clientWidth", overflow: "overflowX" },
]);

export const [DOWN, SIDEWAYS] = AXES;

/** @typedef {typeof AXES[number]} Axis */

/**
 * A virtual list often hides its overflow and draws a scroll bar of its own.
 * @param {Element} element
 * @param {Axis} axis
 */
function scrollsItself(element, axis) {
  const [length, screen] = [own(element, axis.length), own(element, axis.screen)];
  if (element === document.scrollingElement || length <= screen + 4 || screen < 30) return false;
  const overflow = getComputedStyle(element)[axis.overflow];
  if (element === document.body && getComputedStyle(document.documentElement)[axis.overflow] === "visible")
    return false;
  return (
    overflow === "auto" ||
    overflow === "scroll" ||
    (overflow === "hidden" && length > screen * 1.2 && screen > TALLEST.line && (axis === DOWN || holds(element, 5)))
  );
}

/**
 * @param {Element | null} element
 * @param {readonly Axis[]} axes
 */
export function boxAround(element, axes = [DOWN]) {
  while (element && !axes.some(scrollsItself.bind(null, element))) element = parentOf(element);
  return element;
}

/**
 * The box that a person would scroll: an open dialog's, else the page, else the largest on screen.
 * @param {readonly Axis[]} axes
 */
function mainPane(axes) {
  const page = document.scrollingElement ?? document.documentElement;
  /** @type {Map<Element, number>} */
  const votes = new Map();
  for (const across of [0.5, 0.3, 0.7, 0.1, 0.9]) {
    for (const down of [0.5, 0.25, 0.75]) {
      const hit = elementAt(innerWidth * across, innerHeight * down);
      const pane = hit && frameIds.has(hit) ? hit : boxAround(hit, axes);
      if (pane)
        votes.set(pane, (votes.get(pane) ?? 0) + (closest(pane, DIALOGS) || pane.querySelector(DIALOGS) ? 100 : 1));
    }
  }
  const [pane, count] = [...votes].sort((a, b) => b[1] - a[1])[0] ?? [page, 0];
  return count < 100 &&
    page[axes[0].length] > (axes[0] === DOWN ? innerHeight : innerWidth) + (count > 4 ? TALLEST.row : 4)
    ? page
    : pane;
}

/** @param {Element | undefined} element a painted list is scrolled by an empty box that lies over its canvas */
function underPointer(element) {
  if (!(element instanceof HTMLCanvasElement)) return element ?? null;
  const [x, y] = centreOf(boxOf(element));
  const cover = elementAt(x, y);
  return cover && !own(cover, "textContent")?.trim() ? cover : element;
}

/** @type {{pane: Element, axis: Axis, changes?: number} | null} */
let lastScroll = null;

/**
 * @param {{id: number, way: string, boxOnly?: boolean}} request id is an element in the box, or 0; boxOnly leaves the
 *   page alone
 */
export async function scrollPane({ id, way, boxOnly }) {
  const page = document.scrollingElement ?? document.documentElement;
  const allTheWay = way === "start" || way === "end";
  const axes = allTheWay ? AXES : [way === "left" || way === "right" ? SIDEWAYS : DOWN];
  const pane = id ? (boxAround(underPointer(elementsById.get(id)), axes) ?? page) : mainPane(axes);
  if (boxOnly && pane === page) return {};
  if (frameIds.has(pane)) return { inner: frameIds.get(pane) };
  const axis =
    axes.find((one) => (pane === page ? page[one.length] > page[one.screen] : scrollsItself(pane, one))) ?? axes[0];
  const before = pane[axis.position];
  const screen = Math.min(pane[axis.screen], axis === DOWN ? innerHeight : innerWidth);
  if (
    pane !== page &&
    !overlaps(
      boxOf(pane),
      { left: 0, top: 0, right: innerWidth, bottom: innerHeight },
      Math.min(pane.clientHeight, screen) / 2,
    )
  )
    bringIntoView(pane, MIDDLE);
  pane.scrollBy({
    [axis.side]: (allTheWay ? pane[axis.length] : screen * SCROLL_STEP) * (/up|left|start/.test(way) ? -1 : 1),
    behavior: "instant",
  });
  const moved = pane[axis.position] !== before;
  lastScroll = { pane, axis };
  if (!moved && !boxOnly) {
    lastScroll.changes = currentWatch?.count();
    turnWheel(elementsById.get(id), pane, axis, screen * SCROLL_STEP * (/up|left|start/.test(way) ? -1 : 1));
  }
  // Scroll listeners and intersection observers run with a frame, which on a busy computer comes late.
  if (moved)
    await pause(1000, (wake) => (pane === page ? document : pane).addEventListener("scroll", wake, { once: true }));
  await nextFrame();
  return { moved };
}

/**
 * A list may move, or load more, by the wheel alone. Over a field or a drawing the wheel would change a value or zoom.
 * @param {Element | undefined} named the element that is to be scrolled with
 * @param {Element} pane
 * @param {Axis} axis
 * @param {number} pixels
 */
export function turnWheel(named, pane, axis, pixels) {
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const isPage = pane === document.scrollingElement;
  const { left, top, right, bottom } = named ? boxOf(named) : isPage ? screen : intersect(boxOf(pane), screen);
  const [clientX, clientY] = [(left + right) / 2, (top + bottom) / 2];
  const under = named ?? elementAt(clientX, clientY) ?? pane;
  const target = closest(under, `${FIELDS}, [role=slider], canvas, svg`) ? pane : under;
  const delta = { [axis === DOWN ? "deltaY" : "deltaX"]: pixels };
  const common = { bubbles: true, composed: true, cancelable: true, view: window };
  target.dispatchEvent(new WheelEvent("wheel", { ...common, ...delta, clientX, clientY }));
}

/** Which part of the box that was scrolled last shows now, in percent. */
export function readScroll() {
  if (!lastScroll) return {};
  const { pane, axis, changes } = lastScroll;
  lastScroll = null;
  const [length, screen, position] = [pane[axis.length] || 1, pane[axis.screen], pane[axis.position]];
  const from = position < 0 ? length - screen + position : position;
  return {
    turned: changes !== undefined && (currentWatch?.count() ?? 0) > changes,
    sideways: axis === SIDEWAYS,
    from: Math.round((100 * from) / length),
    to: Math.min(Math.round((100 * (from + screen)) / length), 100),
  };
}

/**
 * Where in its pane an element is brought to.
 * @typedef {object} Alignment
 * @property {number} down how far down, from 0 to 1
 * @property {ScrollLogicalPosition} across
 */

/** @type {Alignment} */
export const MIDDLE = { down: 0.5, across: "nearest" };

/**
 * @param {Element} element
 * @param {Alignment} alignment
 * @param {Range | null} [part] of an element that may be taller than its pane
 */
export function bringIntoView(element, { down, across }, part) {
  const boxed = element.getClientRects().length ? element : (element.querySelector("*") ?? parentOf(element));
  const block = down === 0 ? "start" : down === 1 ? "end" : "center";
  boxed?.scrollIntoView({ block, inline: across, behavior: "instant" });
  if (block !== "center") return;
  const pane = boxAround(element) ?? document.scrollingElement;
  if (part) {
    const offCentre = centreOf(part.getBoundingClientRect())[1] - centreOf(boxOf(element))[1];
    pane?.scrollBy({ top: offCentre, behavior: "instant" });
  }
  if (down !== MIDDLE.down) pane?.scrollBy({ top: (MIDDLE.down - down) * pane.clientHeight, behavior: "instant" });
}
