// The states of a control: those that its markup gives, and those that only a class or a tick shows.

import { attribute, closest, matches, neighboursOf, own, parentOf, query, queryAll } from "../base/dom.js";
import { TOGGLE_ROLES, VALUE_ROLES, checkedOf, isDisabled, isReadOnly } from "../base/roles.js";
import { CURRENT_CLASS, DISABLED_CLASS, ON_CLASS, SELECTED_CLASS, TICKS } from "../base/vocabulary.js";
import { pass } from "../see/pass.js";
import { isShown, scopeOf } from "../see/scope.js";

/**
 * The states that apply to a control, by their names in the protocol.
 * @param {Element} element
 * @param {string} role
 */
export function statesOf(element, role) {
  const flag = (/** @type {string} */ name) => {
    const value = attribute(element, name);
    return value === null ? undefined : value === "true";
  };
  const checked = TOGGLE_ROLES.has(role) ? checkedOf(element) : undefined;
  const field = VALUE_ROLES.has(role) || TOGGLE_ROLES.has(role);
  return {
    checked: checked === undefined ? undefined : checked === true,
    mixed: checked === "mixed" || attribute(element, "aria-pressed") === "mixed" || undefined,
    pressed: flag("aria-pressed"),
    expanded: element.localName === "summary" ? element.parentElement?.hasAttribute("open") : flag("aria-expanded"),
    selected: flag("aria-selected") ?? (role === "tab" ? false : undefined),
    sort: role === "button" || role === "link" ? sortOf(element) : undefined,
    disabled: isDisabled(element) || undefined,
    // A list that is picked from rather than typed into is not locked.
    readonly: (field && role !== "combobox" && isReadOnly(element)) || undefined,
    required: (field && (element.hasAttribute("required") || flag("aria-required"))) || undefined,
    invalid: (field && (flag("aria-invalid") || matches(element, ":user-invalid"))) || undefined,
  };
}

/**
 * How the column that a control heads is sorted.
 * @param {Element} element
 */
function sortOf(element) {
  const scope = pass.scopes.get(element);
  const header = [scope, scope?.parent, scope?.parent?.parent].find(
    (box) => box?.tag === "th" || box?.role === "columnheader",
  );
  const order = header && attribute(header.element, "aria-sort");
  return order === "ascending" || order === "descending" ? order : undefined;
}

/**
 * The states that only a class or a tick shows. Each is told among like controls, some of which lack it.
 * @param {Element} element
 * @param {string} role
 * @param {boolean} iconOnly
 */
export function drawnStatesOf(element, role, iconOnly) {
  const parent = parentOf(element);
  const item =
    parent && own(parent, "childElementCount") === 1 && matches(parent, "li, td, span, div") ? parent : element;
  const classes = `${attribute(element, "class") ?? ""} ${item === element ? "" : (attribute(item, "class") ?? "")}`;
  const current = [element, item].some((box) => !/^(false|)$/.test(attribute(box, "aria-current") ?? "")) || undefined;
  const isPressable = role === "link" || role === "button" || role === "menuitem";
  if (!isPressable || matches(element, "[aria-pressed], [aria-selected], [aria-expanded]")) return { current };
  if (closest(parent, "[role=listbox]")) {
    const checked = tickOf(element) ?? (SELECTED_CLASS.test(classes) || undefined);
    if (checked !== undefined) return { checked };
  }
  if (iconOnly) {
    // The state of a tag is not that of its cross.
    const its = own(item, "textContent")?.trim() ? (attribute(element, "class") ?? "") : classes;
    return { pressed: CURRENT_CLASS.test(its) || ON_CLASS.test(its) || undefined, current };
  }
  if (current || !standsOut(element, item, classes)) return { current };
  return role === "link" || /current/i.test(classes) ? { current: true } : { selected: true };
}

/**
 * Whether its classes set an item apart from those like it. "Active" may also mean enabled: then they all have it, or
 * what stands beside it is something else.
 * @param {Element} element
 * @param {Element} item the element, or a box that holds only it
 * @param {string} classes those of both
 */
function standsOut(element, item, classes) {
  if (!CURRENT_CLASS.test(classes) || closest(item, "[role=toolbar]")) return false;
  const kinds = [element, item].flatMap(
    (box) => [...own(box, "classList")].find((name) => !CURRENT_CLASS.test(name)) ?? [],
  );
  const lacksIt = (/** @type {Element} */ other) => {
    const theirs = [other, other.firstElementChild].flatMap((box) => (box ? [...own(box, "classList")] : []));
    return !CURRENT_CLASS.test(theirs.join(" ")) && (!kinds.length || kinds.some((kind) => theirs.includes(kind)));
  };
  return neighboursOf(item).some((other) => !/active/i.test(classes) || lacksIt(other));
}

/** @param {Element} element */
export function looksDisabled(element) {
  return isDisabled(element) || DISABLED_CLASS.test(attribute(element, "class") ?? "");
}

/** @param {Element} option */
export function isMarked(option) {
  const state =
    attribute(option, "aria-checked") ??
    (matches(option, "input") ? null : query(option, "[aria-checked]")?.ariaChecked);
  const box = /** @type {HTMLInputElement | null} */ (
    matches(option, "input") ? option : query(option, "input[type=checkbox], input[type=radio]")
  );
  if (state || box) return state === "true" || !!box?.checked;
  return (
    tickOf(option) ??
    (attribute(option, "aria-selected") === "true" || SELECTED_CLASS.test(attribute(option, "class") ?? ""))
  );
}

/**
 * Where a list draws ticks, they alone tell a choice: a class may only mark the row under the arrow keys.
 * @param {Element} option
 */
function tickOf(option) {
  const list = closest(option, "[role=listbox], [role=menu]") ?? parentOf(option);
  if (!list || !hasHiddenTick(list)) return undefined;
  const tick = query(option, TICKS);
  return !!tick && isShown(scopeOf(tick));
}

/** @type {WeakMap<object, boolean>} by scope, and so for one pass: each option of a long list asks */
const hidesTicks = new WeakMap();

/** @param {Element} list */
function hasHiddenTick(list) {
  const scope = scopeOf(list) ?? {};
  const isHidden = (/** @type {Element} */ tick) => !isShown(scopeOf(tick));
  if (!hidesTicks.has(scope)) hidesTicks.set(scope, queryAll(list, TICKS).slice(0, 30).some(isHidden));
  return hidesTicks.get(scope);
}
