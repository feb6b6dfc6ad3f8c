// What a person would call a control that has no accessible name: the text beside it, or what its icon shows.

import {
  attribute,
  boxOf,
  isWithin,
  lineage,
  matches,
  neighboursOf,
  own,
  parentOf,
  query,
  queryAll,
} from "../base/dom.js";
import { LONGEST_NAME, TALLEST } from "../base/limits.js";
import { HEADINGS, TOGGLE_ROLES, VALUE_ROLES, roleOf, unmarkedLists } from "../base/roles.js";
import { squeeze, withoutGlyphs } from "../base/text.js";
import { TOOLBARS } from "../base/vocabulary.js";
import { isGutter } from "../see/editors.js";
import { visibleLines, visibleText } from "../see/lines.js";
import { surfacesOf, widgetOf } from "../see/surfaces.js";
import { iconHint } from "./icons.js";
import { switchStateOf } from "./switches.js";

/** Fields, whose captions are their own. */
const OTHER_FIELDS =
  "input:not([type=hidden], [aria-hidden=true]), select, textarea, " +
  "[role=combobox], [role=switch], [role=checkbox], [role=slider], [contenteditable]";

const LIST_ITEMS = "li, [role=listitem], [role=treeitem]";

/**
 * @param {Element} element
 * @param {string} role
 */
export function guessName(element, role) {
  const { host } = /** @type {ShadowRoot} */ (Node.prototype.getRootNode.call(element));
  const hostName =
    host && squeeze(attribute(host, "aria-label") ?? attribute(host, "label") ?? attribute(host, "title") ?? "");
  if (hostName) return hostName;
  if (!VALUE_ROLES.has(role) && !TOGGLE_ROLES.has(role) && !matches(element, "input[type=file]")) {
    const label = switchStateOf(element) === undefined ? "" : looseLabelOf(element);
    return label || withoutGlyphs(visibleText(element, LONGEST_NAME)) || iconHint(element);
  }
  const title = role === "combobox" && query(element, "strong, b, h3, h4");
  const caption =
    (title && visibleText(title, 60)) || looseLabelOf(element) || textBeside(element, TOGGLE_ROLES.has(role));
  return withoutGlyphs(attribute(element, "data-placeholder") || caption) || (attribute(element, "name") ?? "");
}

/**
 * The words of a label that is tied to nothing, in a box that holds no other label and no other field.
 * @param {Element} element
 */
function looseLabelOf(element) {
  for (const box of lineage(element).slice(1, 9)) {
    if (boxOf(box).height > 2 * TALLEST.line) break;
    const isOther = (/** @type {Element} */ field) =>
      !(field.role === "slider" && element.role === "slider") && // the other end of a range
      !isWithin(field, element) &&
      !isWithin(element, field) &&
      surfacesOf(field).length > 0;
    if (queryAll(box, OTHER_FIELDS).some(isOther)) break;
    const [label, second] = /** @type {HTMLLabelElement[]} */ (queryAll(box, "label"));
    if (label) return second || label.control || isWithin(element, label) ? "" : visibleText(label, 120);
  }
  return "";
}

/**
 * The caption that stands by a field without being tied to it.
 * @param {Element} element
 * @param {boolean} after a checkbox's caption follows it
 */
function textBeside(element, after) {
  /** @type {Element | null} */
  let at = roleOf(element) === "combobox" && element instanceof HTMLInputElement ? widgetOf(element) : element;
  for (let depth = 0; at && at !== document.body && depth < 8; at = parentOf(at), depth++) {
    const column = !after && at instanceof HTMLTableCellElement && headerOf(at);
    if (column) return column;
    const row = after && at instanceof HTMLTableCellElement && cellThatNamesRow(at);
    if (row) return row;
    // The words of the item above are its own, even if a field has replaced the title of this one.
    if (depth > 0 && matches(at, LIST_ITEMS) && visibleText(at, 1)) return "";
    const usual = nearestLine(at, after);
    const opposite = depth < 2 ? nearestLine(at, !after) : "";
    const eitherSide = after || (usual === "" && depth === 0 && at !== element);
    const text = usual || (eitherSide && opposite);
    if (text) return text.length <= 120 ? text : "";
    if (usual === null && !after) return opposite && opposite.length <= 60 && depth === 0 ? opposite : "";
  }
  return "";
}

/** @param {HTMLTableCellElement} cell the header of its column, if its table has a row of them */
function headerOf(cell) {
  const table = cell.closest("table");
  const headers = [...(([...(table?.tHead?.rows ?? [])].pop() ?? table?.rows[0])?.cells ?? [])];
  if (headers.length < 2 || headers.includes(cell) || headers.slice(1).some(({ localName }) => localName !== "th"))
    return "";
  const header = headers.find((other) => Math.abs(boxOf(other).left - boxOf(cell).left) < 2);
  return header ? visibleText(header, 120) : "";
}

/** @param {HTMLTableCellElement} cell the first cell after it that the next row does not repeat, as it does "Edit" */
function cellThatNamesRow(cell) {
  const row = cell.parentElement;
  const [other] = row ? neighboursOf(row).filter((one) => one.childElementCount === row.childElementCount) : [];
  if (!row || !other) return "";
  for (let i = cell.cellIndex + 1; i < row.childElementCount && !holdsField(row.children[i]); i++) {
    const text = visibleText(row.children[i], 120);
    if (text === visibleText(other.children[i], 120)) continue;
    return i > cell.cellIndex + 1 && text.length <= 120 && !visibleText(cell, 1) ? text : "";
  }
  return "";
}

/** @param {Element} box is a row of tabs or of links, which names no field */
function isTabStrip(box) {
  if (matches(box, "nav, [role=tablist]")) return true;
  const items = matches(box, "ul, ol") ? [...box.children] : [];
  const isLink = (/** @type {Element} */ item) => query(item, "a")?.textContent?.trim() === item.textContent?.trim();
  const tabs = items.filter(isLink);
  return tabs.length > 1 && items.every((item) => tabs.includes(item) || query(item, TOOLBARS));
}

/**
 * The nearest line of text among a node's siblings on one side. Buttons, toolbars and tabs are passed over.
 * @param {Node} from
 * @param {boolean} forwards
 * @returns {string | null} null if another field or a table stands there
 */
function nearestLine(from, forwards) {
  const step = forwards ? "nextSibling" : "previousSibling";
  const isThumb = (/** @type {Node} */ node) =>
    node instanceof Element && (roleOf(node) === "slider" || !!query(node, "[type=range], [role=slider]"));
  const skip = (/** @type {Element} */ other) =>
    matches(other, TOOLBARS) ||
    isGutter(other) ||
    isTabStrip(other) ||
    (isThumb(other) && isThumb(from) && (other.role === "slider" || !own(other, "textContent")?.trim()));
  for (let node = own(from, step), steps = 0; node && steps < 6; node = own(node, step), steps++) {
    if (node instanceof Element && skip(node)) continue;
    if (node instanceof Element && holdsField(node)) return null;
    const lines = visibleLines([node], 300, { skip });
    if (!lines.length) continue;
    if (forwards || lines.length === 1 || !(node instanceof Element)) return lines[forwards ? 0 : lines.length - 1];
    if (lines[lines.length - 1].includes(" | ") || matches(node, "[role=grid], [role=table]")) return null;
    // A card to the left of the field goes by its title, and not by its last remark.
    const title = from instanceof Element && boxOf(node).right <= boxOf(from).left + 1 && query(node, HEADINGS);
    return (title && visibleText(title, 120)) || lines[lines.length - 1];
  }
  return "";
}

/** @param {Element} box is or holds a field that a person could use */
function holdsField(box) {
  const fields = matches(box, OTHER_FIELDS) || unmarkedLists.has(box) ? [box] : queryAll(box, OTHER_FIELDS);
  return fields.some((field) => surfacesOf(field).length > 0);
}
