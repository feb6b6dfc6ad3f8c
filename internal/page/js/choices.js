// The options of a custom list.

import { attribute, elementsById, isWithin } from "./dom.js";
import { identify } from "./identity.js";
import { destinationOf } from "./inspect.js";
import { visibleText } from "./lines.js";
import { nameOf } from "./names.js";
import { floats, popupsOf } from "./ranks.js";
import { isDisabled, widgetOf } from "./roles.js";
import { scopeOf } from "./scope.js";
import { Walk } from "./walk.js";
/** @import { Candidate } from "./walk.js" */

/**
 * The options that a list shows now: those that its markup ties to it, or else those of the pop-up that has appeared.
 * @param {Element} list
 */
function optionsOf(list) {
  const walk = new Walk({ characters: 4000, elements: 400 }).run();
  const candidates = walk.candidates.filter((candidate) => candidate !== null).filter(({ element }) => element !== list);
  const marked = candidates.filter(({ role }) => /^(option|menuitem|treeitem)/.test(role));
  const clickable = candidates.filter(({ role, element }) => role === "button" && visibleText(element, 1));
  /** @type {(some: Candidate[], boxes: Element[]) => Candidate[]} */
  const within = (some, boxes) => some.filter(({ element }) => boxes.some((box) => isWithin(element, box)));

  const popups = popupsOf(list);
  const tied = within(marked, [list, ...popups]);
  if (tied.length || list.role === "listbox") return tied;
  if (popups.length) return within(clickable, popups);
  const widget = widgetOf(list);
  const appeared = marked.filter(({ element }) => hasPoppedUp(element, widget, walk));
  return appeared.length ? appeared : clickable.filter(({ element }) => !isWithin(element, widget) && hasPoppedUp(element, widget, walk));
}

/**
 * Whether an element is in a floating box that the action has added or shown, and that does not hold the list itself.
 * @param {Element} element
 * @param {Element} widget
 * @param {Walk} walk
 */
function hasPoppedUp(element, widget, { changed, restyled }) {
  let floating = false;
  for (let scope = scopeOf(element); scope && !isWithin(widget, scope.element); scope = scope.parent) {
    floating ||= floats(scope);
    if (floating && (changed.has(scope.element) || restyled.has(scope.element))) return true;
  }
  return false;
}

/** @param {number} id */
export function choices(id) {
  const list = elementsById.get(id);
  const hasClass = (/** @type {Element} */ element, /** @type {string} */ word) => !!attribute(element, "class")?.includes(word);
  const usable = (list ? optionsOf(list) : []).filter(({ element }) => !isDisabled(element) && !hasClass(element, "-disabled"));
  return usable.map(({ element, role }) => {
    const name = nameOf(element, role);
    const state = attribute(element, "aria-selected") ?? attribute(element, "aria-checked");
    return { id: identify(element, role, name, null, null), name, destination: destinationOf(element), selected: state ? state === "true" : hasClass(element, "selected") };
  });
}
