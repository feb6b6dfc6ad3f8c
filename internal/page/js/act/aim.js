// Finding a point at which a click will hit its element, and making sure that it did.

import { boxOf, closest, elementAt, focusedElement, isWithin, matches, parentOf } from "../base/dom.js";
import { centreOf, intersect, overlaps } from "../base/geometry.js";
import { LONGEST_NAME } from "../base/limits.js";
import { frameIds } from "../base/registry.js";
import { DIALOGS, TOGGLE_ROLES, VALUE_ROLES, isField, roleOf } from "../base/roles.js";
import { everywhere, found } from "../base/survey.js";
import { squeeze } from "../base/text.js";
import { nextFrame } from "../base/time.js";
import { actOn, currentWatch } from "../base/watch.js";
import { hoverRowOf } from "../see/hover.js";
import { visibleText } from "../see/lines.js";
import { inPass } from "../see/pass.js";
import { isShown, scopeOf } from "../see/scope.js";
import { drawnBoxes, surfacesOf, widgetOf } from "../see/surfaces.js";
import { identities } from "../read/identity.js";
import { accessibleName } from "../read/names.js";
import { guardAround, guardPointer } from "./gate.js";
import { currentElement, obstacleOf } from "./inspect.js";
import { bringIntoView } from "./scroll.js";
import { marked } from "./words.js";
/** @import { Identity } from "../read/identity.js" */
/** @import { Alignment } from "./scroll.js" */

/** @typedef {{outcome: string, x?: number, y?: number, cover?: string, hovered?: boolean}} Attempt */

/** Where in a box to try, as shares of its width and height. */
const SPOTS = [[0.5, 0.5], [0.1, 0.5], [0.9, 0.5], [0.5, 0.15], [0.5, 0.85], [0.05, 0.1], [0.95, 0.9], [0.3, 0.5], [0.7, 0.5]];

/**
 * Whether a click on `hit` is a click on the element, and not on another control within it or on something above it.
 * @param {Element | null} hit
 * @param {Element} element
 * @param {Element[]} surfaces
 */
function reaches(hit, element, surfaces) {
  for (let at = hit; at; at = parentOf(at)) {
    if (at === element || surfaces.includes(at) || (at instanceof HTMLLabelElement && at.control === element)) return true;
    const role = roleOf(at);
    // An option's own checkbox, and a link's own button, are parts of it.
    if (role && !(isWithin(at, element) && (TOGGLE_ROLES.has(role) || squeeze(at.textContent ?? "") === squeeze(element.textContent ?? "")))) return false;
    if (VALUE_ROLES.has(roleOf(element)) && at === widgetOf(element)) return true;
  }
  return false;
}

/**
 * The thing that lies over an element, in words that a person would know it by.
 * @param {Element} hit
 * @param {Element} element
 */
function coverName(hit, element) {
  let cover = hit;
  for (let at = /** @type {Element | null} */ (hit); at && !isWithin(element, at); at = parentOf(at)) {
    if (/fixed|absolute|sticky/.test(getComputedStyle(at).position) || Element.prototype.matches.call(at, DIALOGS)) cover = at;
    if (Element.prototype.matches.call(at, DIALOGS)) break;
  }
  const dialog = everywhere(DIALOGS).findLast((other) => isShown(scopeOf(other)) && !isWithin(element, other));
  const name = (/** @type {Element} */ part) => accessibleName(part, "listbox") || (isWithin(element, part) ? "" : visibleText(part, 100));
  return (name(cover) || (dialog && name(dialog)) || "").slice(0, LONGEST_NAME);
}

/** @param {Element} element */
function isAnimated(element) {
  return document.getAnimations().some(({ effect, playState }) => {
    const { target } = /** @type {KeyframeEffect} */ (effect);
    if (playState !== "running" || !target || !isWithin(element, target) || !(Number(effect?.getComputedTiming().endTime) < Infinity)) return false;
    return /** @type {KeyframeEffect} */ (effect).getKeyframes().some((frame) => Object.keys(frame).some((property) => /^(transform|translate|scale|top|left|right|bottom|margin|inset)/.test(property)));
  });
}

/**
 * @param {{id: number, scroll: Alignment | null, force: boolean, restless: boolean, exact: boolean, at?: number[], words?: boolean}} request
 * @returns {Attempt}
 */
function attempt({ id, scroll, force, restless, exact, at, words }) {
  const element = currentElement(id, exact);
  const obstacle = obstacleOf(element);
  if (obstacle === "inert") return { outcome: "covered", cover: coverName(everywhere("dialog:modal").pop() ?? document.documentElement, /** @type {Element} */ (element)) };
  if (obstacle || !element) return { outcome: obstacle };
  const surfaces = surfacesOf(element);
  if (!surfaces.length) return towardsRow(/** @type {Element} */ (hoverRowOf(element)), scroll);
  const identity = /** @type {Identity} */ (identities.get(element));
  const [before, now] = [identity.place, centreOf(boxOf(boxOf(element).width ? element : surfaces[0]))];
  identity.place = now;
  if (!restless && (String(before) !== String(now) || isAnimated(element))) return { outcome: "moving" };

  /** @type {Element | null} */
  let cover = null;
  for (const surface of force ? [] : surfaces) {
    for (const box of words && marked ? [...marked.getClientRects()].slice(0, 6) : drawnBoxes(surface)) {
      const shown = at ? box : intersect(box, scopeOf(surface)?.outer.view ?? box);
      for (const [across, down] of !overlaps(shown, shown, 1) ? [] : at ? [at.map((percent) => Math.min(Math.max(percent / 100, 0.002), 0.998))] : SPOTS) {
        const [x, y] = [Math.round(shown.left + (shown.right - shown.left) * across), Math.round(shown.top + (shown.bottom - shown.top) * down)];
        const hit = elementAt(x, y);
        if (reaches(hit, element, surfaces)) {
          guardPointer(element, surface, (target) => reaches(target, element, surfaces));
          actOn(element);
          return { outcome: "ready", x, y, hovered: matches(document.documentElement, ":hover") && !matches(surface, ":hover") };
        }
        cover ??= hit;
      }
    }
  }
  // A virtual list takes no pointer for a moment after a scroll, and another scroll might make it drop the row.
  const resting = !!cover && isWithin(element, cover) && getComputedStyle(element).pointerEvents === "none";
  if (scroll !== null && !resting) bringIntoView((words && marked && parentOf(marked.startContainer)) || surfaces[0], scroll, words ? marked : null);
  if (!cover) return { outcome: "hidden" };
  return { outcome: closest(cover, "[role=listbox], [role=tooltip]") || isPopup(cover, element) ? "underPopup" : "covered", cover: coverName(cover, element) };
}

/**
 * Where the pointer must go for a row to show its buttons.
 * @param {Element} row
 * @param {Alignment | null} scroll
 * @returns {Attempt}
 */
function towardsRow(row, scroll) {
  const [x, y] = centreOf(boxOf(row));
  if (isWithin(elementAt(x, y), row)) return { outcome: "unhovered", x, y };
  if (scroll !== null) bringIntoView(row, scroll);
  return { outcome: "hidden" };
}

/**
 * Whether a cover is a small thing that hangs from another field, such as its calendar.
 * @param {Element} cover
 * @param {Element} element
 */
function isPopup(cover, element) {
  const focused = focusedElement();
  const ours = !!currentWatch?.target && currentWatch.target !== element && isField(currentWatch.target); // we have just left that field
  if (!ours && (!focused || !isField(focused) || isWithin(focused, cover))) return false;
  let popup = null;
  for (let at = /** @type {Element | null} */ (cover); at && !isWithin(element, at); at = parentOf(at)) if (/fixed|absolute/.test(getComputedStyle(at).position) && boxOf(at).height) popup = at;
  return !!popup && (ours || !isWithin(focused, popup)) && boxOf(popup).width * boxOf(popup).height < (innerWidth * innerHeight) / 4;
}

/** @param {Parameters<typeof attempt>[0]} request */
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
  if (hit === element && guarded) guardAround();
  return hit === element ? { outcome: "ready", x, y, hovered: matches(document.documentElement, ":hover") } : hit ? { outcome: "covered", cover: coverName(hit, element) } : { outcome: "hidden" };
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
