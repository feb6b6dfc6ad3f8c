// What a field has opened, and how to accept or close it.

import { boxOf, childrenOf, elementAt, isWithin, lineage, matches, queryAll, tagOf } from "../base/dom.js";
import { intersect } from "../base/geometry.js";
import { DIALOGS, isDisabled, roleOf } from "../base/roles.js";
import { CONFIRM_WORDS } from "../base/vocabulary.js";
import { currentWatch } from "../base/watch.js";
import { visibleText } from "../see/lines.js";
import { pass } from "../see/pass.js";
import { floats, isShown, scopeOf } from "../see/scope.js";
import { widgetOf } from "../see/surfaces.js";
import { displayOf } from "../read/display.js";
import { elementOf, idOf } from "../read/identity.js";

/** @type {WeakMap<object, boolean>} by scope, and so for one pass: each option of a long list asks about its popup */
const worded = new WeakMap();

/**
 * @param {Node} node whose words may come through a slot, or lie in a shadow root
 * @returns {boolean}
 */
function holdsWords(node) {
  if (node instanceof Text) return !!node.data.trim();
  return node instanceof Element && !matches(node, "style, script") && childrenOf(node).some(holdsWords);
}

/** @param {{element: Element}} scope */
function hasWords(scope) {
  if (!worded.has(scope)) worded.set(scope, holdsWords(scope.element));
  return worded.get(scope);
}

/**
 * The box over the page that holds an element, if the call has added or shown it, and it does not hold the field too.
 * @param {Element} element
 * @param {Element} field
 */
export function popupAround(element, field) {
  const touched = (/** @type {Element} */ box) =>
    !!currentWatch && (currentWatch.changed.has(box) || currentWatch.restyled.has(box));
  let [popup, shown, shared] = [/** @type {Element | null} */ (null), false, 0];
  // A class on a box around both may be what shows it.
  for (let scope = scopeOf(element); scope && scope.tag !== "body" && shared < 3; scope = scope.parent) {
    if (isWithin(field, scope.element)) shared++;
    else if (
      floats(scope) &&
      scope.box.height > 0 &&
      hasWords(scope) &&
      (!popup || scope.box.width * scope.box.height < (innerWidth * innerHeight) / 2)
    )
      popup = scope.element;
    shown ||= touched(scope.element);
  }
  return shown ? popup : null;
}

/**
 * Whether something floats just under a field or above it, whoever has opened that.
 * @param {Element} field
 */
export function isOverhung(field) {
  const { left, top, bottom, width } = boxOf(displayOf(field));
  return [bottom + 20, top - 20].some((y) => {
    const hit = elementAt(left + Math.min(width / 2, 30), y);
    const boxes = hit ? lineage(hit).filter((box) => !isWithin(field, box)) : [];
    return boxes.some((box) => /absolute|fixed/.test(getComputedStyle(box).position));
  });
}

/**
 * The button with which a popup is accepted.
 * @param {Element | null} popup
 */
export function confirmerIn(popup) {
  const button =
    popup &&
    queryAll(popup, "button, [role=button], a, [class*=button i], [class*=btn i]").find(
      (other) => isShown(scopeOf(other)) && !isDisabled(other) && CONFIRM_WORDS.test(visibleText(other, 20)),
    );
  return button ? idOf(button) : undefined;
}

/**
 * A point near a field at which a click does nothing but close what the field has opened.
 * @param {number} id
 */
export function findBlankSpot(id) {
  const field = elementOf(id);
  if (!field) return null;
  const [display, widget] = [displayOf(field), widgetOf(field)];
  for (const box of lineage(display).slice(1)) {
    const area = intersect(boxOf(box), pass.pageClip.view);
    const idle =
      !roleOf(box) &&
      tagOf(box) !== "label" &&
      getComputedStyle(box).cursor === "auto" &&
      boxOf(box).height > boxOf(widget).height + 24;
    for (const at of idle
      ? [97, 80, 50, 3].flatMap((across) => [3, 25, 50, 75, 97].map((down) => [across, down]))
      : []) {
      const { left, top, width, height } = boxOf(box);
      const [x, y] = [left + (width * at[0]) / 100, top + (height * at[1]) / 100];
      if (x < area.right && y < area.bottom && elementAt(x, y) === box) return { id: idOf(box), at };
    }
    // beyond it a click would close it too
    if (matches(box, DIALOGS) || /fixed|absolute/.test(getComputedStyle(box).position)) break;
  }
  return null;
}
