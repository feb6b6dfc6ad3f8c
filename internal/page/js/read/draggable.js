// What can be dragged, and what takes a drop.

import { areAlike, attribute, boxOf, lineage, neighboursOf } from "../base/dom.js";
import { TALLEST } from "../base/limits.js";
import { dropListeners } from "../base/registry.js";
import { cursorOf } from "../see/scope.js";
/** @import { Scope } from "../see/scope.js" */

/** @type {WeakSet<Element>} */
const emptyColumns = new WeakSet();

/**
 * Where the page has nothing to drag, a box that listens for a drop waits for the person's files.
 * @param {Element} element
 */
export function takesDrop(element) {
  return (
    emptyColumns.has(element) ||
    (dropListeners.has(element) && !!document.querySelector("[draggable=true]:not(img, button)"))
  );
}

/** @param {Scope} scope */
export function isDraggable(scope) {
  if (attribute(scope.element, "draggable") === "true") return scope.tag !== "img";
  const described = attribute(scope.element, "aria-roledescription");
  if (described && /^(draggable|sortable)|перетаск/i.test(described)) return true;
  const cursor = cursorOf(scope);
  const grabs = cursor === "grab" || cursor === "move" || cursor === "all-scroll";
  return grabs && !(scope.parent && cursorOf(scope.parent) === cursor);
}

/**
 * An empty column of a board is known by those beside it, which hold things to drag.
 * @param {Element[]} draggables
 * @returns {boolean} whether there is a new one
 */
export function findEmptyColumns(draggables) {
  const filled = new Set(draggables.flatMap((element) => lineage(element).slice(1, 5)));
  const empty = [...filled]
    .filter((column) => boxOf(column).height > TALLEST.line)
    .flatMap((column) =>
      neighboursOf(column).filter(
        (other) =>
          !filled.has(other) &&
          !takesDrop(other) &&
          areAlike(column, other) &&
          !draggables.includes(other) &&
          Math.abs(boxOf(other).top - boxOf(column).top) < 4 &&
          Math.abs(boxOf(other).width - boxOf(column).width) < 4,
      ),
    );
  empty.forEach((column) => emptyColumns.add(column));
  return empty.length > 0;
}
