// Finding a point at which a click will hit its element, and making sure that it did.

import { boxOf, closest, elementAt, isWithin, matches, parentOf } from "../base/dom.js";
import { centreOf, intersect, overlaps } from "../base/geometry.js";
import { TALLEST } from "../base/limits.js";
import { frameIds } from "../base/registry.js";
import { TOGGLE_ROLES, VALUE_ROLES, roleOf } from "../base/roles.js";
import { everywhere, found } from "../base/survey.js";
import { squeeze } from "../base/text.js";
import { nextFrame } from "../base/time.js";
import { REMOVE_WORDS } from "../base/vocabulary.js";
import { actOn } from "../base/watch.js";
import { hoverRowOf } from "../see/hover.js";
import { inPass } from "../see/pass.js";
import { isShown, scopeOf } from "../see/scope.js";
import { drawnBoxes, surfacesOf, widgetOf } from "../see/surfaces.js";
import { markupOf } from "../read/display.js";
import { identities } from "../read/identity.js";
import { coverName, isPopup } from "./covers.js";
import { guardAround, guardPointer, isInAnotherRow } from "./gate.js";
import { currentElement, obstacleOf } from "./inspect.js";
import { isOnScreen, onScreen } from "./pinch.js";
import { bringIntoView } from "./scroll.js";
import { marked } from "./words.js";
/** @import { Identity } from "../read/sameness.js" */
/** @import { Alignment } from "./scroll.js" */

/** @typedef {{outcome: string, x?: number, y?: number, cover?: string, hovered?: boolean}} Attempt see pointer.go */

/**
 * @typedef {object} AimParams see pointer.go
 * @property {number} id
 * @property {Alignment | null} scroll
 * @property {boolean} force
 * @property {boolean} restless
 * @property {boolean} exact
 * @property {boolean} sameRow
 * @property {number[]} [at]
 * @property {boolean} [words]
 */

/** The animated properties that move an element. */
const MOVING_PROPERTY = /^(transform|translate|scale|top|left|right|bottom|margin|inset)/;

/** Where in a box to try, as shares of its width and height. */
const SPOTS = [
  [0.5, 0.5],
  [0.1, 0.5],
  [0.9, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
  [0.05, 0.1],
  [0.95, 0.9],
  [0.3, 0.5],
  [0.7, 0.5],
];

/**
 * Whether a click on `hit` is a click on the element, and not on another control within it or on something above it.
 * @param {Element | null} hit
 * @param {Element} element
 * @param {Element[]} surfaces
 */
function reaches(hit, element, surfaces) {
  for (let at = hit; at; at = parentOf(at)) {
    if (at === element || surfaces.includes(at) || (at instanceof HTMLLabelElement && at.control === element))
      return true;
    if (VALUE_ROLES.has(roleOf(element)) && isCross(at)) return false;
    const role = roleOf(at);
    if (role && !isPartOf(at, role, element)) return false;
    if (VALUE_ROLES.has(roleOf(element)) && at === widgetOf(element)) return true;
  }
  return false;
}

/**
 * An option's own checkbox, a link's own button, and the read-only input that takes a list's focus, are parts of it.
 * @param {Element} inner
 * @param {string} role that of inner
 * @param {Element} element
 */
function isPartOf(inner, role, element) {
  if (!isWithin(inner, element)) return false;
  if (TOGGLE_ROLES.has(role) || (matches(inner, "input[readonly]") && matches(element, "[aria-haspopup]"))) return true;
  return squeeze(inner.textContent ?? "") === squeeze(element.textContent ?? "");
}

/** @param {Element} part of a field: a click there would take out what it holds */
function isCross(part) {
  const { width, height } = boxOf(part);
  return Math.max(width, height) <= TALLEST.line / 2 && REMOVE_WORDS.test(markupOf(part));
}

/** @param {Element} element */
function isAnimated(element) {
  return document.getAnimations().some((animation) => {
    const effect = /** @type {KeyframeEffect} */ (animation.effect);
    if (animation.playState !== "running" || !effect.target || !isWithin(element, effect.target)) return false;
    const ends = Number(effect.getComputedTiming().endTime) < Infinity;
    return ends && effect.getKeyframes().some((frame) => Object.keys(frame).some((name) => MOVING_PROPERTY.test(name)));
  });
}

/**
 * Notes where an element is, and tells whether that is elsewhere than when it was last seen.
 * @param {Element} element
 * @param {Element} surface
 */
function hasMoved(element, surface) {
  const identity = /** @type {Identity} */ (identities.get(element));
  const before = identity.place;
  identity.place = centreOf(boxOf(boxOf(element).width ? element : surface));
  return String(before) !== String(identity.place);
}

/**
 * The points to try on a surface, the likeliest first.
 * @param {Element} surface
 * @param {AimParams} request
 */
function pointsOn(surface, { at, words }) {
  const boxes = words && marked ? [...marked.getClientRects()].slice(0, 6) : drawnBoxes(surface);
  const spots = at ? [at.map((percent) => Math.min(Math.max(percent / 100, 0.002), 0.998))] : SPOTS;
  const view = at ? null : scopeOf(surface)?.outer.view;
  return boxes.flatMap((box) => {
    const area = view ? intersect(box, view) : box;
    if (!overlaps(area, area, 1)) return [];
    return spots.map(([across, down]) => ({
      x: Math.round(area.left + (area.right - area.left) * across),
      y: Math.round(area.top + (area.bottom - area.top) * down),
    }));
  });
}

/**
 * @param {AimParams} request
 * @returns {Attempt}
 */
function attempt(request) {
  const { id, scroll, force, restless, exact, sameRow, words } = request;
  const element = currentElement(id, exact);
  if (!element || (sameRow && !exact && isInAnotherRow(element))) return { outcome: "gone" };
  const obstacle = obstacleOf(element);
  if (obstacle === "inert") {
    const modal = everywhere("dialog:modal").pop();
    return { outcome: "covered", cover: coverName(modal ?? document.documentElement, element) };
  }
  if (obstacle) return { outcome: obstacle };
  const surfaces = surfacesOf(element);
  if (!surfaces.length) return towardsRow(/** @type {Element} */ (hoverRowOf(element)), scroll);
  const moved = hasMoved(element, surfaces[0]);
  if (!restless && (moved || isAnimated(element))) return { outcome: "moving" };

  /** @type {Element | null} */
  let cover = null;
  for (const surface of force ? [] : surfaces) {
    for (const { x, y } of pointsOn(surface, request)) {
      const hit = isOnScreen(x, y) ? elementAt(x, y) : null;
      if (reaches(hit, element, surfaces)) {
        guardPointer(element, surface, (target) => reaches(target, element, surfaces), sameRow);
        actOn(element);
        const hovered = matches(document.documentElement, ":hover") && !matches(surface, ":hover");
        return { outcome: "ready", ...onScreen(x, y), hovered };
      }
      cover ??= hit;
    }
  }
  // A virtual list takes no pointer for a moment after a scroll, and another scroll might make it drop the row.
  const resting = !!cover && isWithin(element, cover) && getComputedStyle(element).pointerEvents === "none";
  const passage = words ? marked : null;
  if (scroll && !resting) bringIntoView((passage && parentOf(passage.startContainer)) ?? surfaces[0], scroll, passage);
  if (!cover) return { outcome: "hidden" };
  const underPopup = closest(cover, "[role=listbox], [role=tooltip]") || isPopup(cover, element);
  return { outcome: underPopup ? "underPopup" : "covered", cover: coverName(cover, element) };
}

/**
 * Where the pointer must go for a row to show its buttons.
 * @param {Element} row
 * @param {Alignment | null} scroll
 * @returns {Attempt}
 */
function towardsRow(row, scroll) {
  const [x, y] = centreOf(boxOf(row));
  if (isOnScreen(x, y) && isWithin(elementAt(x, y), row)) return { outcome: "unhovered", ...onScreen(x, y) };
  if (scroll !== null) bringIntoView(row, scroll);
  return { outcome: "hidden" };
}

/** @param {AimParams} request */
export async function aim(request) {
  const result = inPass(attempt)(request);
  if (result.outcome !== "ready" && result.outcome !== "gone") await nextFrame();
  return result;
}

/**
 * Takes a point of an embedded frame into this document, and checks that nothing lies over the frame there.
 * @param {{frame: string, x: number, y: number, guarded: boolean}} point
 * @returns {Attempt}
 */
function through({ frame, x, y, guarded }) {
  const element = found.frames.find((other) => frameIds.get(other) === frame);
  if (!(element instanceof HTMLElement) || !isShown(scopeOf(element))) return { outcome: "hidden" };
  const [box, style] = [boxOf(element), getComputedStyle(element)];
  const scale = box.width / element.offsetWidth;
  x = box.left + (element.clientLeft + parseFloat(style.paddingLeft) + x) * scale;
  y = box.top + (element.clientTop + parseFloat(style.paddingTop) + y) * scale;
  const [before, now] = [framePlaces.get(element), String(centreOf(box))];
  framePlaces.set(element, now);
  if (before !== now) return { outcome: "moving" };
  const hit = elementAt(x, y);
  if (!hit || !isOnScreen(x, y)) return { outcome: "hidden" };
  if (hit !== element) return { outcome: "covered", cover: coverName(hit, element) };
  if (guarded) guardAround();
  return { outcome: "ready", ...onScreen(x, y), hovered: matches(document.documentElement, ":hover") };
}

/** @type {WeakMap<Element, string>} */
const framePlaces = new WeakMap();

/** @param {Parameters<typeof through>[0]} point */
export async function aimThrough(point) {
  const result = inPass(through)(point);
  // The browser routes a click to a frame by the picture that it last drew.
  if (result.outcome !== "ready") await nextFrame().then(nextFrame);
  return result;
}
