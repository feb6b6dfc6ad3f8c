// How a value gets into an element: see Kind in inspect.go.

import { attribute, boxOf, isMonospace, lineage, own, parentOf } from "../base/dom.js";
import { TALLEST } from "../base/limits.js";
import { listening } from "../base/registry.js";
import { TOGGLE_ROLES, isField, isReadOnly, roleOf, sectionsOf } from "../base/roles.js";
import { LIST_CLASS, SUGGEST_CLASS } from "../base/vocabulary.js";
import { drawnEditorOf } from "../see/editors.js";

/**
 * How a value gets into an element.
 * @param {Element} element
 */
export function kindOf(element) {
  const role = roleOf(element);
  const popup = attribute(element, "aria-haspopup") ?? own(element, "parentElement")?.ariaHasPopup;
  if (element instanceof HTMLSelectElement) return "select";
  if (element instanceof HTMLInputElement) {
    if (element.type === "file") return "file";
    if (element.type === "range" && servesThumb(element)) return "slider";
    if (/^(date|time|month|week|datetime-local|range|color)$/.test(element.type)) return "picker";
    if (isField(element) && (isReadOnly(element) || element.inputMode === "none"))
      return role === "combobox" || opensSomething(element) ? "list" : "text";
    if (isField(element)) return suggests(element) ? "suggest" : "text";
  }
  if (TOGGLE_ROLES.has(role) || element.hasAttribute("aria-pressed")) return "toggle";
  if (sectionsOf(element).length) return "sections";
  if (drawnEditorOf(element) || (own(element, "isContentEditable") && isMonospace(element))) return "code";
  if (element instanceof HTMLTextAreaElement) return role === "combobox" || role === "searchbox" ? "suggest" : "text";
  if (own(element, "isContentEditable")) return "rich";
  if (role === "slider" || role === "spinbutton") return "slider";
  const saysList = role === "combobox" || role === "listbox" || role === "textbox" || (popup && popup !== "false");
  return saysList ||
    (role !== "link" && LIST_CLASS.test(`${attribute(element, "class")} ${parentOf(element)?.className}`))
    ? "list"
    : "";
}

/**
 * Whether a range only tells where a custom thumb stands, or takes its keys. The page would show a value that is set
 * there, and might never count it.
 * @param {HTMLInputElement} range
 */
function servesThumb(range) {
  const { width, height } = boxOf(parentOf(range) ?? range);
  return range.readOnly || (width > 0 && Math.max(width, height) < 2); // one pixel, at any zoom
}

/** @param {HTMLInputElement} input */
function suggests(input) {
  if (input.list || /^(dialog|grid)$/.test(input.ariaHasPopup ?? "")) return false;
  const classes = `${input.className} ${input.parentElement?.className}`;
  return input.role === "combobox" || /list|both/.test(input.ariaAutoComplete ?? "") || SUGGEST_CLASS.test(classes);
}

/**
 * Whether a field that takes no keys answers a click, as one with a calendar or a list does.
 * @param {Element} input
 */
function opensSomething(input) {
  const boxes = lineage(input)
    .slice(0, 4)
    .filter((box) => box !== document.body && boxOf(box).height <= TALLEST.line * 1.5);
  return boxes.some(
    (box) =>
      attribute(box, "aria-haspopup") ||
      listening.has(box) ||
      getComputedStyle(box).cursor === "pointer" ||
      LIST_CLASS.test(attribute(box, "class") ?? ""),
  );
}
