// Controls that have no markup to say so: they only listen for a click, or show a hand.

import { areAlike, attribute, boxOf, closest, isWithin, lineage, matches, own, query, queryAll } from "../base/dom.js";
import { pointsOfLine } from "../base/geometry.js";
import { FAINTEST, LONGEST_NAME, TALLEST } from "../base/limits.js";
import { listening } from "../base/registry.js";
import { CONTROLS, TOGGLE_ROLES, VALUE_ROLES, roleOf } from "../base/roles.js";
import { LIST_CLASS, REMOVE_WORDS, SCROLL_BAR_CLASS, SEARCH_WORDS } from "../base/vocabulary.js";
import { isHiddenWording } from "../see/legible.js";
import { looksLikeRow, visibleText } from "../see/lines.js";
import { pass } from "../see/pass.js";
import { floats, isShown, scopeOf } from "../see/scope.js";
import { isDraggable, takesDrop } from "./draggable.js";
import { displayOf, marksOf } from "./widget.js";
/** @import { Scope } from "../see/scope.js" */
/** @import { Setting } from "./ranks.js" */
/** @import { Candidate } from "./walk.js" */

/** The most text that something with a listener but no hand may hold and still be a button, not a wrapper. */
const LARGEST_BUTTON = { characters: 120, lines: 2 };

/** A thinner box with no words and no hand is an edge to drag. */
const THINNEST_BUTTON = 12;

/** What a listener further up tells its targets by. */
const DELEGATES = "[data-action], [data-href], [data-url], [data-toggle], [data-bs-toggle], [tabindex='0']:not([role]), " +
  "[role=gridcell][tabindex], [role=gridcell][aria-selected], td[data-date], td[data-day]";
const ITEMS = "li, [data-id], [data-key], [data-value], [data-index], [data-tab]";

/** @type {(scope: Scope) => boolean} */
const showsHand = (scope) => (scope.hand ??= scope.style.cursor === "pointer");

/**
 * @param {Scope} scope
 * @param {Setting} outer
 */
export function looksClickable(scope, { control, delegated }) {
  const { element, parent, tag } = scope;
  if (!parent || tag === "body" || (element instanceof HTMLLabelElement && element.control)) return false;
  if (control) {
    const isIcon = () => listening.has(element) && showsHand(scope) && !own(element, "innerText");
    return !/^(link|button|textbox|slider|switch|checkbox|radio)$/.test(control) && isIcon();
  }
  if (listening.has(element) || takesDrop(element) || isDraggable(scope)) return true;
  if (tag === "g" && element.firstElementChild && listening.has(element.firstElementChild) && pointsOfLine(element)) return true;
  if (tag === "canvas" && (delegated || listening.has(document))) return scope.box.height > TALLEST.line;
  if (showsHand(scope) && !showsHand(parent)) return !closest(element, "label");
  if (!delegated) return false;
  return isItem(scope, parent) || matches(element, DELEGATES) || awaitsItsTurn(element);
}

/** @param {Element} element of the like items of a list only one takes Tab, and arrows lead to the rest */
function awaitsItsTurn(element) {
  const list = attribute(element, "tabindex") === "-1" && attribute(element, "class") && closest(element, "ul, ol");
  return !!list && areAlike(element, query(list, "[tabindex='0']"));
}

/**
 * Whether something clickable is a list with no markup to say so. Its class calls it one, and it stands in for a
 * select or has a label, which a menu has not.
 * @param {Scope} scope
 */
export function looksLikeList({ element, box, tag }) {
  if (box.height > 2 * TALLEST.line || box.width < TALLEST.line || tag === "a") return false;
  const line = lineage(element);
  const list = line.slice(0, 4).find((around) => LIST_CLASS.test(attribute(around, "class") ?? ""));
  if (!list || boxOf(list).height > box.height + 24 || boxOf(list).width > 1.5 * box.width) return false;
  const isControl = (/** @type {Element} */ inner) => !/option|listbox/.test(roleOf(inner)) && boxOf(inner).width > 30 && isShown(scopeOf(inner));
  const group = line.slice(0, 6).find((around) => query(around, "label, select"));
  return !!group && boxOf(group).height < box.height + 1.5 * TALLEST.line && !queryAll(list, CONTROLS).some(isControl);
}

/**
 * Whether an element is one of the items of a list that listens for them all.
 * @param {Scope} scope
 * @param {Scope} list
 */
function isItem(scope, list) {
  const { element, tag } = scope;
  if (tag === "tr") return [list, list.parent].some((box) => box && listening.has(box.element)) && !!query(element, "td");
  if (tag === "li" && showsHand(list) && list.parent && !showsHand(list.parent)) return true;
  if (!listening.has(list.element) || list.tag === "body") return false;
  if (looksLikeRow(list) && listensLikeATwin(list.element)) return false; // a cell of a row that listens
  if (matches(element, ITEMS)) return true;
  if (listensLikeATwin(list.element)) return false; // a part of a card
  const [first, last] = [own(list.element, "firstElementChild"), own(list.element, "lastElementChild")];
  return first !== last && !!attribute(element, "class") && areAlike(element, first) && areAlike(element, last);
}

/**
 * Decides, once its content is known, whether such an element is a control or only a box around others.
 * @param {Scope} scope
 * @param {{controls: number, characters: number, lines: number, headed: boolean}} inside
 * @param {(Candidate | null)[]} first the first controls in it
 */
export function isOwnControl(scope, inside, first) {
  const { element, box, tag } = scope;
  const isHuge = box.width * box.height > (pass.pageClip.view.right * pass.pageClip.view.bottom) / 2;
  if (element instanceof SVGElement && !inside.controls && pointsOfLine(element)) return true;
  if (tag === "canvas" && box.height > TALLEST.line) return true;
  if (takesDrop(element) && !isHuge && box.height >= 24 && !floats(scope) && !listening.has(element) && (!inside.controls || first.every((inner) => !inner || inner.draggable))) return true;
  if (isDraggable(scope) && !isHuge && !isScrollBar(scope) && !first.some((inner) => inner?.draggable)) return true;
  if (isHuge || tag === "form" || tag === "iframe" || tag === "frame" || isCaption(scope) || isOverlayHolder(scope)) return false;
  if (element instanceof SVGElement && !inside.characters && isFaceOf(scope)) return false;
  if (!inside.characters && (isScrollBar(scope) || isHiddenWording(scope))) return false;
  if (!inside.controls && isFieldTrim(scope)) return false;
  // A table's rows often listen whether a click on them does anything or not.
  const isTile = inside.characters > 0 && tag !== "tr" && listensLikeATwin(element) && !looksLikeRow(scope);
  if (showsHand(scope) || isTile) return !inside.controls || isCard(inside, first);
  if (inside.controls || (inside.headed && inside.lines > 0)) return false;
  if (!inside.characters) return Math.max(box.width, box.height) <= TALLEST.row && Math.min(box.width, box.height) >= (element instanceof SVGElement ? FAINTEST.pixels : THINNEST_BUTTON);
  return tag === "li" || tag === "tr" || (inside.characters <= LARGEST_BUTTON.characters && inside.lines <= LARGEST_BUTTON.lines);
}

/**
 * Whether a box is only how a field beside it is drawn: a switch's track, a list's choice or its arrow. A click on it
 * is a click on the field.
 * @param {Scope} scope
 */
function isFieldTrim(scope) {
  const { element } = scope;
  for (let at = scope.parent, depth = 0; at && depth < 4 && at.box.height <= TALLEST.line && at.tag !== "form"; at = at.parent, depth++) {
    const fields = queryAll(at.element, "input:not([type=hidden])");
    if (!fields.length) continue;
    const [field] = fields;
    const marks = marksOf(element);
    if (fields.length > 1 || REMOVE_WORDS.test(marks)) return false;
    if (TOGGLE_ROLES.has(roleOf(field))) return !isShown(scopeOf(field)) && !own(element, "textContent")?.trim() && at.box.width < 2 * TALLEST.line;
    return field.role === "combobox" && isWithin(element, displayOf(field)) && !SEARCH_WORDS.test(marks);
  }
  return false;
}

/** @param {Scope} scope */
function isScrollBar({ element, box }) {
  return (box.width < THINNEST_BUTTON && box.height > 2 * box.width) || SCROLL_BAR_CLASS.test(attribute(element, "class") ?? "");
}

/**
 * A tooltip listens only so as to stay open under the pointer, and a framework's portal for the sake of all that is in it.
 * @param {Scope} scope
 */
function isOverlayHolder(scope) {
  const { element, role, parent, box } = scope;
  if (role === "tooltip") return true;
  return !showsHand(scope) && (floats(scope) ? !!query(element, "[role=tooltip]") : parent?.tag === "body" && scope.display === "block" && !box.height);
}

/**
 * A card is a control beside its own buttons, but not beside the link or the field that it merely extends.
 * @param {{controls: number, characters: number}} inside
 * @param {(Candidate | null)[]} first
 */
function isCard(inside, first) {
  const controls = first.filter((control) => control !== null);
  const isTicked = inside.controls === 1 && inside.characters < 60;
  if (controls.some(({ role }) => role === "link" || VALUE_ROLES.has(role) || (isTicked && TOGGLE_ROLES.has(role)))) return false;
  const theirText = () => controls.reduce((sum, { element }) => sum + visibleText(element, LONGEST_NAME).length, 0);
  return inside.controls <= 5 && inside.characters > theirText();
}

/**
 * Like boxes that each listen are cards, whether they show a hand or not.
 * @param {Element} element
 */
function listensLikeATwin(element) {
  const neighbours = [own(element, "previousElementSibling"), own(element, "nextElementSibling")];
  return listening.has(element) && neighbours.some((other) => other && listening.has(other) && areAlike(element, other));
}

/**
 * A field's caption listens only to pass the focus on.
 * @param {Scope} scope
 */
function isCaption({ element, tag }) {
  if (tag === "label" && attribute(element, "for")) return true;
  const id = attribute(element, "id");
  if (!id) return false;
  const root = /** @type {Document} */ (element.getRootNode());
  const named = [...root.querySelectorAll(`[aria-labelledby~="${CSS.escape(id)}"]`)];
  return named.some((other) => other !== element && (VALUE_ROLES.has(roleOf(other)) || matches(other, "[role=radiogroup], [role=group], fieldset, [aria-haspopup]")));
}

/**
 * Whether a shape is only the background of a group that has words.
 * @param {Scope} shape
 */
function isFaceOf({ parent, box }) {
  return parent?.tag === "g" && !!query(parent.element, ":scope > g > text, :scope > text") && box.width > 0.6 * parent.box.width && (isDraggable(parent) || showsHand(parent) || listening.has(parent.element));
}
