// Which elements are controls, by their markup alone.

import { attribute, matches, own, query, queryAll, tagOf } from "./dom.js";
import { ON_CLASS } from "./vocabulary.js";

/** The ARIA roles of things that a person operates. */
const WIDGET_ROLES = new Set([
  "button",
  "link",
  "checkbox",
  "radio",
  "switch",
  "tab",
  "menuitem",
  "menuitemcheckbox",
  "menuitemradio",
  "option",
  "combobox",
  "listbox",
  "textbox",
  "searchbox",
  "slider",
  "spinbutton",
  "treeitem",
]);

export const TOGGLE_ROLES = new Set(["checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"]);

/** The roles that have a value, which is therefore not their name. */
export const VALUE_ROLES = new Set(["textbox", "searchbox", "combobox", "listbox", "slider", "spinbutton"]);

/** Matches what is a control by its markup alone. */
export const CONTROLS = [
  "a[href], button, input:not([type=hidden]), select, textarea, summary, [contenteditable]",
  ...[...WIDGET_ROLES].map((role) => `[role=${role}]`),
].join(", ");

/** @type {Record<string, string>} */
const INPUT_ROLES = {
  button: "button",
  submit: "button",
  reset: "button",
  image: "button",
  file: "button",
  hidden: "",
  checkbox: "checkbox",
  radio: "radio",
  range: "slider",
  number: "spinbutton",
  search: "searchbox",
};

/** @type {WeakSet<Element>} the custom lists that were known by their looks alone */
export const unmarkedLists = new WeakSet();

/**
 * The outermost element of something editable.
 * @param {Element} element
 */
export function isEditor(element) {
  const editable =
    attribute(element, "contenteditable") !== null || (tagOf(element) === "body" && document.designMode === "on");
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
      return (
        INPUT_ROLES[/** @type {HTMLInputElement} */ (element).type] ??
        (element.hasAttribute("list") ? "combobox" : "textbox")
      );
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
  if (state !== null)
    return state === "mixed" ? state : state === "true" || (state === "" && !!native && element.checked);
  return query(element, "input")
    ? !!query(element, "input:checked")
    : ON_CLASS.test(`${attribute(element, "class")} ${attribute(element, "data-state")}`);
}

export const DIALOGS = "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true], :popover-open";

export const HEADINGS = "h1, h2, h3, h4, h5, h6, [role=heading]";

export const FIELDS =
  "input, textarea, select, [contenteditable], [role=textbox], [role=searchbox], [role=combobox], [role=spinbutton]";

/** @param {Element} element */
export function isField(element) {
  if (element instanceof HTMLInputElement)
    return !/^(checkbox|radio|submit|button|reset|image|file)$/.test(element.type);
  return (
    element instanceof HTMLSelectElement ||
    element instanceof HTMLTextAreaElement ||
    /^(textbox|searchbox|combobox|spinbutton)$/.test(roleOf(element))
  );
}

/** @param {HTMLSelectElement} select */
export function usableOptions(select) {
  const isHidden = (/** @type {HTMLElement} */ option) =>
    (option.className ? getComputedStyle(option) : option.style).display === "none";
  return [...select.options].filter(
    (option) => !option.matches(":disabled, [hidden], [hidden] > *") && !isHidden(option),
  );
}
