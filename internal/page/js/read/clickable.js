// Signs of controls that have no markup to say so: they only listen for a click, or show a hand.
// The rules that weigh these signs are in listing.js.

import {
  areAlike,
  attribute,
  boxOf,
  closest,
  isWithin,
  lineage,
  matches,
  neighboursOf,
  own,
  partsOf,
  query,
  queryAll,
} from "../base/dom.js";
import { FAINTEST, LONGEST_NAME, TALLEST } from "../base/limits.js";
import { pointsOfLine } from "../base/measure.js";
import { listening } from "../base/registry.js";
import { CONTROLS, TOGGLE_ROLES, VALUE_ROLES, roleOf } from "../base/roles.js";
import { LIST_CLASS, REMOVE_WORDS, SCROLL_BAR_CLASS, SEARCH_WORDS } from "../base/vocabulary.js";
import { showsHandOnHover } from "../see/hover.js";
import { visibleText } from "../see/lines.js";
import { pass } from "../see/pass.js";
import { cursorOf, floats, isShown, scopeOf } from "../see/scope.js";
import { looksLikeRow } from "../see/tables.js";
import { displayOf, markupOf } from "./display.js";
import { isDraggable, takesDrop } from "./draggable.js";
/** @import { Scope } from "../see/scope.js" */
/** @import { Candidate } from "./candidates.js" */
/** @import { Walked } from "./listing.js" */

/** The most text that something with a listener but no hand may hold and still be a button, not a wrapper. */
export const LARGEST_BUTTON = { characters: 120, lines: 2 };

/** A thinner box with no words and no hand is an edge to drag. */
const THINNEST_BUTTON = 12;

/** A card has no more controls than this. With only a checkbox and fewer characters, it is that checkbox's caption. */
const CARD = { controls: 5, leastBesideToggle: 60 };

/** The roles of controls that have no separate parts to click. */
export const ONE_PIECE = /^(link|button|textbox|slider|switch|checkbox|radio)$/;

/** What a listener further up tells its targets by. */
export const DELEGATES =
  "[data-action], [data-href], [data-url], [data-toggle], [data-bs-toggle], " +
  "[tabindex='0']:not([role]), [role=gridcell][tabindex], [role=gridcell][aria-selected], td[data-date], td[data-day]";
const ITEMS = "li, [data-id], [data-key], [data-value], [data-index], [data-tab]";

/** @type {(scope: Scope) => boolean} */
const showsHand = (scope) => cursorOf(scope) === "pointer" || showsHandOnHover(scope.element);

/** @param {Scope} scope */
export function startsHand(scope) {
  return showsHand(scope) && !!scope.parent && !showsHand(scope.parent);
}

/** @param {Scope} scope */
export function isListeningIcon(scope) {
  return listening.has(scope.element) && showsHand(scope) && !own(scope.element, "innerText");
}

/**
 * Whether an element is a link with no address, and one part of a larger box that shows a hand.
 * @param {Scope} scope
 */
export function isTitleInRow(scope) {
  if (scope.tag !== "a" || !showsHand(scope) || closest(scope.element, "label")) return false;
  let row = scope;
  while (row.parent && showsHand(row.parent)) row = row.parent;
  const [title, all] = [scope, row].map(({ element }) => own(element, "textContent")?.trim());
  return !!title && title !== all;
}

/** @param {Element} group */
export function isListeningLine(group) {
  return !!group.firstElementChild && listening.has(group.firstElementChild) && !!pointsOfLine(group);
}

/** @param {Scope} scope */
export function isLargeCanvas({ tag, box }) {
  return tag === "canvas" && box.height > TALLEST.line;
}

/** @param {Scope} scope */
export function isHuge({ box }) {
  const { view } = pass.pageClip;
  return box.width * box.height > (view.right * view.bottom) / 2;
}

/** @param {Scope} scope */
export function isIconSized({ element, box }) {
  const thinnest = element instanceof SVGElement ? FAINTEST.pixels : THINNEST_BUTTON;
  return Math.max(box.width, box.height) <= TALLEST.row && Math.min(box.width, box.height) >= thinnest;
}

/** @param {Element} element */
export function hasRovingTabindex(element) {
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
  const group = line.slice(0, 6).find((around) => query(around, "label, select"));
  if (!group || boxOf(group).height >= box.height + 1.5 * TALLEST.line) return false;
  const isControl = (/** @type {Element} */ inner) =>
    !/option|listbox/.test(roleOf(inner)) && boxOf(inner).width > 30 && isShown(scopeOf(inner));
  return !partsOf(list).some((part) => matches(part, CONTROLS) && isControl(part));
}

/**
 * Whether an element is one of the items of a list that listens for them all.
 * @param {Scope} scope
 */
export function isItem({ element, tag, parent: list }) {
  if (!list) return false;
  if (tag === "tr")
    return [list, list.parent].some((box) => box && listening.has(box.element)) && !!query(element, "td");
  if (tag === "li" && startsHand(list)) return true;
  if (!listening.has(list.element) || list.tag === "body") return false;
  if (looksLikeRow(list) && listensLikeATwin(list.element)) return false; // a cell of a row that listens
  if (matches(element, ITEMS)) return true;
  if (listensLikeATwin(list.element)) return false; // a part of a card
  const [first, last] = [own(list.element, "firstElementChild"), own(list.element, "lastElementChild")];
  return first !== last && !!attribute(element, "class") && areAlike(element, first) && areAlike(element, last);
}

/** @param {Element} element */
function listensLikeATwin(element) {
  if (!listening.has(element)) return false;
  return neighboursOf(element).some((other) => listening.has(other) && areAlike(element, other));
}

/**
 * Whether a box shows a hand, or is one of several like tiles that each listen.
 * @param {Walked} box
 */
export function invitesClick({ scope, characters }) {
  if (showsHand(scope)) return true;
  // A table's rows often listen whether a click on them does anything or not.
  return characters > 0 && scope.tag !== "tr" && listensLikeATwin(scope.element) && !looksLikeRow(scope);
}

/** @param {Walked} box */
export function isCard({ inner, characters }) {
  if (inner.length > CARD.controls) return false;
  const isCaptionOf = (/** @type {string} */ role) =>
    TOGGLE_ROLES.has(role) && inner.length === 1 && characters < CARD.leastBesideToggle;
  if (inner.some(({ role }) => role === "link" || VALUE_ROLES.has(role) || isCaptionOf(role))) return false;
  return characters > inner.reduce((sum, { element }) => sum + visibleText(element, LONGEST_NAME).length, 0);
}

/** @param {Walked} box */
export function isDropZone({ scope, inner }) {
  const { element, box } = scope;
  if (!takesDrop(element) || box.height < 24 || floats(scope) || listening.has(element)) return false;
  return inner.slice(0, CARD.controls + 1).every((control) => control.draggable);
}

/** @param {Candidate[]} inner */
export function holdsDraggable(inner) {
  return inner.slice(0, CARD.controls + 1).some((control) => control.draggable);
}

/** @param {Scope} scope */
export function isFieldDecoration({ element, parent }) {
  for (const box of [parent, parent?.parent, parent?.parent?.parent, parent?.parent?.parent?.parent]) {
    if (!box || box.box.height > TALLEST.line || box.tag === "form") return false;
    const [field, ...others] = queryAll(box.element, "input:not([type=hidden])");
    if (!field) continue;
    const markup = markupOf(element);
    if (others.length || REMOVE_WORDS.test(markup)) return false;
    if (TOGGLE_ROLES.has(roleOf(field))) {
      return !isShown(scopeOf(field)) && !own(element, "textContent")?.trim() && box.box.width < 2 * TALLEST.line;
    }
    return field.role === "combobox" && isWithin(element, displayOf(field)) && !SEARCH_WORDS.test(markup);
  }
  return false;
}

/** @param {Scope} scope */
export function isScrollBar({ element, box }) {
  const isThinAndTall = box.width < THINNEST_BUTTON && box.height > 2 * box.width;
  return isThinAndTall || SCROLL_BAR_CLASS.test(attribute(element, "class") ?? "");
}

/** @param {Scope} scope */
export function isOverlayHolder(scope) {
  const { element, role, parent, box } = scope;
  if (role === "tooltip") return true;
  if (showsHand(scope)) return false;
  if (floats(scope)) return !!query(element, "[role=tooltip]");
  return parent?.tag === "body" && scope.display === "block" && !box.height;
}

/** @param {Scope} scope */
export function isCaption({ element, tag }) {
  if (tag === "label" && attribute(element, "for")) return true;
  const id = attribute(element, "id");
  if (!id) return false;
  const root = /** @type {Document} */ (element.getRootNode());
  const named = [...root.querySelectorAll(`[aria-labelledby~="${CSS.escape(id)}"]`)];
  const takesValue = (/** @type {Element} */ other) =>
    VALUE_ROLES.has(roleOf(other)) || matches(other, "[role=radiogroup], [role=group], fieldset, [aria-haspopup]");
  return named.some((other) => other !== element && takesValue(other));
}

/** @param {Scope} shape */
export function isBackgroundShape({ element, parent, box }) {
  if (!(element instanceof SVGElement) || parent?.tag !== "g") return false;
  const hasWords = !!query(parent.element, ":scope > g > text, :scope > text");
  const isUsed = isDraggable(parent) || showsHand(parent) || listening.has(parent.element);
  return hasWords && isUsed && box.width > 0.6 * parent.box.width;
}
