// Which elements are controls, and what state they are in.

import { attribute, boxOf, matches, own, parentOf, query, queryAll, tagOf } from "./dom.js";
import { ON_CLASS } from "./vocabulary.js";
import { drawnEditorOf } from "../see/editors.js";
import { TALLEST } from "../see/lines.js";
import { isShown, scopeOf, scopes, takesRoom } from "../see/scope.js";
import { labelsOf } from "../read/names.js";
/** @import { Scope } from "../see/scope.js" */

/** The ARIA roles of things that a person operates. */
const WIDGET_ROLES = new Set(["button", "link", "checkbox", "radio", "switch", "tab", "menuitem", "menuitemcheckbox", "menuitemradio", "option",
  "combobox", "listbox", "textbox", "searchbox", "slider", "spinbutton", "treeitem"]);

export const TOGGLE_ROLES = new Set(["checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"]);

/** The roles that have a value, which is therefore not their name. */
export const VALUE_ROLES = new Set(["textbox", "searchbox", "combobox", "listbox", "slider", "spinbutton"]);

/** Matches what is a control by its markup alone. */
export const CONTROLS = ["a[href], button, input:not([type=hidden]), select, textarea, summary, [contenteditable]",
  ...[...WIDGET_ROLES].map((role) => `[role=${role}]`)].join(", ");

/** @type {Record<string, string>} */
const INPUT_ROLES = {
  button: "button", submit: "button", reset: "button", image: "button", file: "button", hidden: "",
  checkbox: "checkbox", radio: "radio", range: "slider", number: "spinbutton", search: "searchbox",
};

/** @type {WeakSet<Element>} the custom lists that were known by their looks alone */
export const unmarkedLists = new WeakSet();

/**
 * The outermost element of something editable.
 * @param {Element} element
 */
export function isEditor(element) {
  const editable = attribute(element, "contenteditable") !== null || (tagOf(element) === "body" && document.designMode === "on");
  return editable && own(element, "isContentEditable") && !own(element, "parentElement")?.isContentEditable;
}

/**
 * @param {Element} element
 * @param {string} tag
 * @param {string} roles its role attribute
 * @returns {string} the role of a control, or "" for anything else
 */
export function roleOf(element, tag = tagOf(element), roles = attribute(element, "role") ?? "") {
  if (tag === "form") return ""; // whatever it calls itself, its fields are the controls, and they may hide its methods
  if (tag === "select") return /** @type {HTMLSelectElement} */ (element).multiple ? "listbox" : "combobox";
  if (tag === "input" && /** @type {HTMLInputElement} */ (element).type === "hidden") return "";
  const given = roles && roles.trim().toLowerCase().split(/\s+/)[0];
  if (given === "group" && sectionsOf(element).length) return "textbox";
  if (WIDGET_ROLES.has(given)) return given;
  switch (tag) {
    case "a":
      return element.hasAttribute("href") || element.hasAttribute("xlink:href") ? "link" : "";
    case "button":
      return "button";
    case "summary":
      return element.parentElement instanceof HTMLDetailsElement ? "button" : "";
    case "textarea":
      return "textbox";
    case "input":
      return INPUT_ROLES[/** @type {HTMLInputElement} */ (element).type] ?? (element.hasAttribute("list") ? "combobox" : "textbox");
    case "video":
    case "audio":
      return element.hasAttribute("controls") ? "button" : "";
  }
  return isEditor(element) ? "textbox" : unmarkedLists.has(element) ? "combobox" : "";
}

/**
 * The parts of a date field that is drawn as one box but edited by day, month and year.
 * @param {Element} element
 */
export function sectionsOf(element) {
  if (attribute(element, "role") !== "group" || query(element, "[role=group]")) return [];
  const sections = queryAll(element, "[role=spinbutton]:not(input)");
  return sections.length > 1 ? sections : [];
}

/** @param {Element} element */
export function isDisabled(element) {
  return matches(element, ":disabled") || !!Element.prototype.closest.call(element, "[aria-disabled=true]");
}

/** @param {Element} element */
export function isReadOnly(element) {
  const { readOnly, type } = /** @type {HTMLInputElement} */ (element);
  return (readOnly === true && type !== "range") || attribute(element, "aria-readonly") === "true";
}

/**
 * An input that is given a role is only the handle of a widget, which keeps its state in the attribute.
 * @param {Element} element
 * @returns {boolean | "mixed"}
 */
export function checkedOf(element) {
  const native = element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type);
  const state = attribute(element, "aria-checked") ?? attribute(element, "aria-pressed");
  if (native && (!element.role || !state)) return element.indeterminate ? "mixed" : element.checked;
  if (state !== null) return state === "mixed" ? state : state === "true" || (state === "" && !!native && element.checked);
  return query(element, "input") ? !!query(element, "input:checked") : ON_CLASS.test(`${attribute(element, "class")} ${attribute(element, "data-state")}`);
}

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
  const scope = scopes.get(element);
  const header = [scope, scope?.parent, scope?.parent?.parent].find((box) => box?.tag === "th" || box?.role === "columnheader");
  const order = header && attribute(header.element, "aria-sort");
  return order === "ascending" || order === "descending" ? order : undefined;
}

/**
 * The visible things that stand for a control: itself, or the label or the box that a styled input hides behind.
 * @param {Element} element
 * @returns {Element[]} none if a person could not use it
 */
export function surfacesOf(element) {
  const scope = scopeOf(element);
  const shown = Boolean(isShown(scope));
  const editor = drawnEditorOf(element);
  if (editor) return [editor];
  if (!(element instanceof HTMLInputElement || element instanceof HTMLSelectElement)) return shown ? [element] : [];
  const clicked = /^(checkbox|radio|file)$/.test(element.type);
  const labels = clicked ? labelsOf(element).filter((label) => isShown(scopeOf(label))) : [];
  if (shown) return [element, ...labels];
  // A transparent input lies over its own picture. An ordinary one that is transparent is a trap for robots.
  const styled = clicked || element.type === "range" || (roleOf(element) === "combobox" && !element.hidden);
  const present = styled && scope?.style.visibility === "visible" && (element.type === "range" || element.role === "combobox" || takesRoom(scope));
  let wrapper = present ? scope.parent : null;
  if (wrapper && !isShown(wrapper) && (element.role === "combobox" || element.type === "range")) wrapper = /** @type {Scope} */ (wrapper).parent;
  if (!scope || !isShown(wrapper) || wrapper.box.height > TALLEST.line * 2 || wrapper.tag === "body") return labels;
  return [...(takesRoom(scope) ? [element] : []), ...labels, wrapper.element];
}

/**
 * The box that a person takes for the field: the input with its decorations, its floating label and its chosen tags.
 * @param {Element} element
 */
export function widgetOf(element) {
  let widget = element;
  for (let depth = 0, parent; depth < 5 && (parent = parentOf(widget)); depth++) {
    const style = getComputedStyle(parent);
    const others = queryAll(parent, "input:not([type=hidden], [aria-hidden=true]), select, textarea, a[href]").some((other) => other !== element);
    if (others || parent === document.body || boxOf(parent).height > TALLEST.line * 2) break;
    widget = parent;
    if (parseFloat(style.borderBottomWidth) > 0 || style.boxShadow !== "none") return widget;
  }
  return widget === element ? element : (parentOf(element) ?? element);
}
