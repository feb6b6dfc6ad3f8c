// Where a drag ends, and what came of it.

import { areAlike, boxOf, childrenOf, elementAt, lineage, neighboursOf, own, parentOf, tagOf } from "../base/dom.js";
import { centreOf, encloses, intersect, overlaps } from "../base/geometry.js";
import { elementsById, frameIds, serialOf } from "../base/registry.js";
import { nextFrame, pageTimers, pause } from "../base/time.js";
import { currentWatch } from "../base/watch.js";
import { scopeOf } from "../see/scope.js";
import { drawnBoxes } from "../see/surfaces.js";
import { elementOf } from "../read/identity.js";
import { gate, guardDrag, lowerGate } from "./gate.js";
import { onScreen } from "./pinch.js";
import { newAnimations } from "./rest.js";
import { MIDDLE, bringIntoView } from "./scroll.js";
/** @import { Box } from "../base/geometry.js" */
/** @import { Attempt } from "./aim.js" */

/** The axes, as indexes into a point. */
const ACROSS = 0;
const DOWN = 1;

/** How far into an element the pointer goes, as a share of its length, to be before it, in it or after it. */
const SHARES = { before: 0.2, "": 0.5, after: 0.8 };

/**
 * @type {{element: Element, state: string, grip: number[], pointer: number[], to?: Element, side: number, axis: number}
 *   | null}
 */
let carrying = null;

/**
 * The row that an element stands for in its list: it may be only a handle or a title.
 * @param {Element} element
 */
function itemOf(element) {
  const isItem = (/** @type {Element} */ box) =>
    boxOf(box).height < innerHeight / 2 &&
    neighboursOf(box).some((other) => areAlike(box, other) && !!own(box, "textContent")?.trim());
  return lineage(element).slice(0, 5).find(isItem) ?? element;
}

/** @param {Element} element all that would change if it moved, however its list scrolls */
function stateOf(element) {
  const place = lineage(element)
    .slice(0, 8)
    .map((box) => {
      const parent = parentOf(box) ?? box;
      const offset = [
        boxOf(box).left - boxOf(parent).left + own(parent, "scrollLeft"),
        boxOf(box).top - boxOf(parent).top + own(parent, "scrollTop"),
      ];
      return [serialOf(parent), childrenOf(parent).indexOf(box), tagOf(parent) === "html" ? 0 : offset.map(Math.round)];
    });
  return `${place} ${document.body?.textContent?.length}`;
}

/**
 * Tells whether the press reached its element. From then on no click may come of the drag.
 * @param {number} id
 */
export function startDrag(id) {
  const [element, pressed] = [elementsById.get(id), gate.verdict === "pressed"];
  if (!element || !pressed) return false;
  carrying = { element, state: stateOf(element), grip: gate.point, pointer: gate.point, side: 0, axis: DOWN };
  guardDrag();
  return true;
}

/**
 * Lets the page answer a move of the pointer.
 * @param {boolean} dwells a page may take a place for the goal only once the pointer has rested there
 */
export async function awaitDragMove(dwells) {
  await nextFrame();
  if (dwells && pageTimers() > (currentWatch?.timers ?? 0)) await pause(300);
  const moves = currentWatch ? newAnimations(currentWatch) : [];
  if (moves.length) await pause(400, (wake) => Promise.allSettled(moves.map(({ finished }) => finished)).then(wake));
}

/**
 * @param {{id: number, place: "" | "before" | "after", by: number[] | null, scroll: boolean, again: boolean}} request
 * @returns {Attempt & {reached?: boolean}}
 */
export function findDropPoint({ id, place, by, scroll, again }) {
  if (by && carrying) {
    const [x, y] = carrying.grip.map((start, axis) => start + by[axis]);
    const hit = elementAt(x, y);
    return { outcome: hit && !frameIds.has(hit) ? "ready" : "hidden", ...onScreen(x, y), reached: again };
  }
  const element = elementOf(id);
  if (!element) return { outcome: "gone" };
  const item = place ? itemOf(element) : element;
  const box = (item instanceof SVGElement && drawnBoxes(item)[0]) || boxOf(item);
  const neighbour = neighboursOf(item).findLast((other) => areAlike(item, other) && other !== carrying?.element);
  const axis = neighbour && Math.abs(boxOf(neighbour).top - box.top) < box.height / 2 ? ACROSS : DOWN;
  const shown = place ? box : intersect(box, scopeOf(item)?.outer.view ?? box);
  const x = shown.left + (shown.right - shown.left) * (axis === ACROSS ? SHARES[place] : 0.5);
  const y = shown.top + (shown.bottom - shown.top) * (axis === DOWN ? SHARES[place] : 0.5);
  const side = Math.sign(SHARES[place] - 0.5);
  if (carrying) {
    if (again && hasArrived(carrying.pointer, box, axis, side)) return { outcome: "ready", reached: true };
    Object.assign(carrying, { to: element, side, axis });
  }
  const view = scopeOf(item)?.outer.view;
  if (!view || !overlaps(shown, shown) || !encloses(view, { left: x - 2, right: x + 2, top: y - 2, bottom: y + 2 })) {
    if (scroll) bringIntoView(item, MIDDLE);
    return { outcome: view ? "moving" : "hidden" };
  }
  const hit = elementAt(x, y);
  if (hit && frameIds.has(hit)) return { outcome: "covered" };
  if (carrying && scroll) carrying.pointer = [x, y];
  return { outcome: "ready", ...onScreen(x, y) };
}

/**
 * Whether the pointer is in a box, or just past its middle on the side that is wanted.
 * @param {number[]} pointer
 * @param {Box} box
 * @param {number} axis along which its list runs
 * @param {number} side -1 for before it, 1 for after it, and 0 for in it
 */
function hasArrived(pointer, box, axis, side) {
  const [x, y] = pointer;
  if (!side) return encloses(box, { left: x, right: x, top: y, bottom: y });
  const [length, breadth] = axis === ACROSS ? [box.width, box.height] : [box.height, box.width];
  const middle = centreOf(box);
  const beyond = (pointer[axis] - middle[axis]) * side;
  const aside = Math.abs(pointer[1 - axis] - middle[1 - axis]);
  return beyond > 0 && beyond < 2 * length && aside < breadth / 2;
}

export function finishDrag() {
  const { element, state, to, side = 0, axis = 0 } = carrying ?? {};
  carrying = null;
  lowerGate();
  if (!element || !own(element, "isConnected")) return {};
  const apart = to && own(to, "isConnected") ? centreOf(boxOf(element))[axis] - centreOf(boxOf(to))[axis] : 0;
  return {
    still: stateOf(element) === state,
    misplaced: apart * side < 0 && !!to && parentOf(itemOf(to)) === parentOf(itemOf(element)),
  };
}
