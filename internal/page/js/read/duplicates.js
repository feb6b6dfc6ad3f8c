// Signs that a control only repeats another, or many others. The rules that weigh these signs are in listing.js.

import { attribute, boxOf, childrenOf, closest, matches, own, parentOf, query, queryAll, tagOf } from "../base/dom.js";
import { overlaps } from "../base/geometry.js";
import { CONTROLS, TOGGLE_ROLES } from "../base/roles.js";
import { foldLetters } from "../base/text.js";
import { currentWatch } from "../base/watch.js";
import { hoverRowOf } from "../see/hover.js";
import { accessibleName } from "./names.js";
/** @import { Candidate } from "./candidates.js" */
/** @import { Named } from "./controls.js" */
/** @import { Ranked, Walked } from "./listing.js" */

/** The roles that, within a field, are a part of its value. */
export const FIELD_CONTENT = /^(link|spinbutton|textbox)$/;

/** A wrapper that matches this tells more than the control inside it. */
export const TELLING_WRAPPERS = "[href], [aria-selected], [aria-expanded], [aria-checked]";

const WRAPPER_ROLES = /^(button|link|menuitem|tab|option|treeitem)$/;

/** So many empty controls in a row are listed before their likes give way to the rest of the page. */
const CROWD = 12;

/** What the name of an empty element can come from. */
const TELLING_ATTRIBUTES = ["class", "id", "aria-label", "aria-labelledby", "title", "alt", "value", "src"];

/** @param {Candidate} control */
export const isInput = ({ element }) => tagOf(element) === "input";

/**
 * Whether a control within a custom list only shows what is chosen: a read-only box, or a list that has not dropped
 * down.
 * @param {Element} element
 * @param {string} role
 */
export function isDrawnChoice(element, role) {
  if (role === "textbox") return matches(element, "[aria-readonly=true]:not(input, textarea)");
  const list = (role === "listbox" || role === "option") && closest(element, "[role=combobox]");
  return !!list && overlaps(boxOf(list), boxOf(element), 8) && boxOf(element).height <= boxOf(list).height;
}

/** @param {Element} control one that is hidden now */
export function isBesideHoveredRow(control) {
  const row = currentWatch?.target && hoverRowOf(control);
  return !!row && !!query(parentOf(row) ?? row, ":scope > :hover");
}

/** @param {Walked} toggle */
export function ownInputOf({ scope, role, inner }) {
  if (!inner.length || !TOGGLE_ROLES.has(role) || !matches(scope.element, "[aria-checked]")) return undefined;
  const inputs = inner.filter((control) => TOGGLE_ROLES.has(control.role) && isInput(control));
  return inputs.length === 1 ? inputs[0] : undefined;
}

/**
 * The button or link that a control may be a wrapper of. A menu item may hold others before it.
 * @param {Walked} control
 */
function lastButtonIn({ role, inner }) {
  const last = inner.at(-1);
  const mayWrap = last && WRAPPER_ROLES.test(role) && (inner.length === 1 || role === "menuitem");
  return mayWrap && (last.role === "button" || last.role === "link") ? last : undefined;
}

/** @param {Walked} item */
export function onlyHoldsControls(item) {
  const { element } = item.scope;
  if (item.role !== "menuitem" || !lastButtonIn(item)) return false;
  if (matches(element, "[href], [aria-expanded], [aria-haspopup]")) return false;
  if (childrenOf(element).some((node) => node instanceof Text && node.data.trim())) return false;
  return queryAll(element, ":scope > *").every((child) => matches(child, CONTROLS) || query(child, CONTROLS));
}

/**
 * The control inside another that has the same words, or with no words takes most of its width.
 * @param {Walked} control
 */
export function wrappedBy(control) {
  const inner = lastButtonIn(control);
  if (!inner) return undefined;
  const { element } = control.scope;
  const words = own(element, "textContent")?.trim();
  if (words !== own(inner.element, "textContent")?.trim()) return undefined;
  return words || boxOf(inner.element).width >= boxOf(element).width / 2 ? inner : undefined;
}

/**
 * Whether a button is one more of many in a row that have no content and nothing else to tell them apart.
 * @param {Ranked} control
 */
export function isOneOfCrowd({ element, role, before }) {
  if (role !== "button" || before.sinceText.length < CROWD || own(element, "firstChild")) return false;
  const others = before.sinceText.slice(-CROWD).map((other) => other.element);
  const isAlike = (/** @type {Element} */ other) =>
    TELLING_ATTRIBUTES.every((name) => attribute(other, name) === attribute(element, name));
  return others.every((other) => !own(other, "firstChild")) && others.some(isAlike);
}

/** @param {Ranked} control */
export function isInForm({ element, role, setting }) {
  return role !== "link" && setting.zone !== "menu" && "form" in element && !!element.form;
}

/**
 * Whether a link with no words leads where its neighbour does, and its name adds nothing.
 * @param {Named} link
 * @param {Named} other
 */
export function isPictureOf(link, other) {
  const hasWords = (/** @type {Named} */ { element }) => !!element.textContent?.trim();
  const letters = (/** @type {Named} */ { name }) => foldLetters(name).replace(/[^\p{L}\d]/gu, "");
  if (link.href !== other.href || link.href?.includes("#") || hasWords(link) || !hasWords(other)) return false;
  return letters(other).includes(letters(link)) || !accessibleName(link.element, link.role);
}
