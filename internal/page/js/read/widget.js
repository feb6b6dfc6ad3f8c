// What a custom field shows while it is closed, and what it has opened.

import {
  attribute, boxOf, childrenOf, closest, elementAt, isWithin, matches, own, parentOf, query, queryAll, rootOf, squeeze,
  tagOf,
} from "../base/dom.js";
import { isDisabled, isEditor, roleOf, widgetOf } from "../base/roles.js";
import { CONFIRM_WORDS, PLACEHOLDER_CLASS, REMOVE_WORDS } from "../base/vocabulary.js";
import { currentWatch } from "../base/watch.js";
import { colourOf } from "../see/colours.js";
import { editorText } from "../see/editors.js";
import { readableLength, textBox } from "../see/legible.js";
import { OPAQUE, TALLEST, visibleText } from "../see/lines.js";
import { encloses, intersect, isShown, overlaps, pageClip, scopeOf } from "../see/scope.js";
import { FIELDS } from "./fields.js";
import { elementOf, enrol, lineage } from "./identity.js";
import { labelsOf, referredBy, withoutGlyphs } from "./names.js";
import { DIALOGS, floatingAround, floats } from "./ranks.js";
import { isMarked, optionText } from "../act/choices.js";

/** Tags that only style a part of some text, such as the letters that matched a search. */
const EMPHASIS = "b, strong, em, i, u, mark";

/**
 * The box in which a custom field draws what it holds.
 * @param {Element} element
 */
export function displayOf(element) {
  const parent = parentOf(element);
  if (!matches(element, "input, textarea") && !isOneLineEditor(element)) {
    const title = query(element, "strong, b");
    if (parent && title?.textContent?.trim() && visibleText(element, 60).startsWith(visibleText(title, 60)) && queryAll(parent, "[role=combobox]").length === 1 && !labelsOf(element).length) return parent; // it is only a caption
    // It may be only a blank face, with its tags laid beside it in the same room.
    return parent && !own(element, "textContent")?.trim() && encloses(boxOf(parent), boxOf(element)) && boxOf(parent).height < boxOf(element).height + 8 &&
      boxOf(parent).width < boxOf(element).width + 8 ? parent : element;
  }
  const around = closest(parent, "[role=combobox]");
  if (around) return around;
  if (isFramed(element)) return parent && isFramed(parent) && !query(parent, "label") && queryAll(parent, "input").length === 1 && boxOf(parent).height <= TALLEST.line * 2 ? parent : element;
  let display = element;
  for (const box of lineage(element).slice(1, 7)) {
    const others = queryAll(box, "input:not([type=hidden], [aria-hidden=true]), textarea").some((other) => other !== element && isShown(scopeOf(other)));
    if (others || box === document.body || boxOf(box).height > TALLEST.row * 1.5) break;
    if (isFramed(box)) return box;
    if (display === element || !query(box, "label")) display = boxOf(box).height < boxOf(display).height + 24 || display === element ? box : display;
  }
  return display;
}

/** @type {(element: Element) => boolean} such a one stands in for an input */
const isOneLineEditor = (element) => isEditor(element) && attribute(element, "aria-multiline") === "false";

/** @param {Element} box */
function isFramed(box) {
  const style = getComputedStyle(box);
  return (parseFloat(style.borderBottomWidth) > 0 && !!colourOf(style.borderBottomColor)?.[3]) || style.boxShadow !== "none";
}

/**
 * The pieces of text that a list shows as its value, each with the button that removes it, if it has one.
 * @param {Element} list
 * @returns {{text: string, remover?: number, chip?: boolean, look?: string, typed?: boolean}[]}
 */
export function piecesOf(list) {
  if (list.role === "listbox" && query(list, "[role=option]") && !attribute(list, "aria-expanded")) {
    return queryAll(list, "[role=option]").filter(isMarked).map((option) => ({ text: optionText(option) }));
  }
  // A plain field may have its tags beside it, where only their look tells them from other words.
  const beside = displayOf(list) === list && list instanceof HTMLInputElement && lineage(list).slice(1, 3).findLast((box) => queryAll(box, FIELDS).length === 1 && boxOf(box).height < TALLEST.row);
  const display = beside || displayOf(list);
  const pieces = [...textsIn(display, list)].map(([holder, text], _, all) => {
    const chip = lineage(holder).slice(0, 4).filter((box) => box !== display && !(beside && closest(box, "button, a")) && isWithin(box, display) &&
      !isWithin(list, box) && !query(box, "input") && all.every(([other]) => other === holder || !isWithin(other, box)));
    const remover = chip.length ? removerIn(chip[chip.length - 1], holder) : undefined;
    const look = `${tagOf(holder)} ${own(holder, "classList")[0]}`;
    return { text, look, remover: remover && enrol(remover), chip: chip.some((box) => !!colourOf(getComputedStyle(box).backgroundColor)?.[3]) };
  }).filter(({ chip, remover }) => !beside || (chip && (remover || !list.role)));
  const typed = list instanceof HTMLInputElement || list instanceof HTMLTextAreaElement ? list.value : isOneLineEditor(list) ? editorText(list) : "";
  return typed ? [...pieces, { text: typed, typed: true }] : pieces;
}

/**
 * The visible words in a field's box, by the element that holds each. Its label, prompt, hint and options are left out.
 * @param {Element} display
 * @param {Element} field
 */
export function textsIn(display, field) {
  /** @type {Map<Element, string>} */
  const texts = new Map();
  /** @type {Element[]} */
  const hints = [...labelsOf(field), ...referredBy(field, "aria-describedby")].filter((hint) => !isWithin(field, hint) && hint.role !== "listbox");
  /** @type {(element: Element, holder: Element) => void} */
  const visit = (element, holder) => {
    const scope = scopeOf(element);
    const aside = matches(element, "legend, label:not(:has(input)), [aria-live], [role=menu], [role=dialog]") || hints.includes(element) || element === field ||
      (matches(element, "[role=listbox]") && floatingAround(scope, 2)) || (PLACEHOLDER_CLASS.test(attribute(element, "class") ?? "") && !own(element, "childElementCount"));
    if (!scope || (element !== display && (aside || OPAQUE.has(scope.tag) || (floats(scope) && !overlaps(scope.box, boxOf(display), 4))))) return;
    for (const child of childrenOf(element)) {
      if (child instanceof Element) visit(child, matches(child, EMPHASIS) && !child.className ? holder : child);
      else if (child instanceof Text && readableLength(child, scope)) texts.set(holder, (texts.get(holder) ?? "") + child.data);
    }
  };
  visit(display, display);
  const isGlyph = (/** @type {Element} */ holder) => /^[^,]*(icon|symbol)/i.test(getComputedStyle(holder).fontFamily);
  return [...texts].filter(([holder, text]) => /[\p{L}\d]/u.test(text) && !/^\s*x\s*$/.test(text) && !isGlyph(holder))
    .map(([holder, text]) => /** @type {[Element, string]} */ ([holder, squeeze(withoutGlyphs(text)).replace(/^[×✕,]\s*|\s*[×✕,]$/g, "")]));
}

/**
 * All that the markup says of a part that has no words of its own.
 * @param {Element} element
 */
export function marksOf(element) {
  const names = ["class", "aria-label", "title", "data-icon", "data-testid", "data-action", "name", "part", "href", "xlink:href"];
  const parts = [element, ...queryAll(element, "*").slice(0, 4)];
  return `${parts.flatMap((part) => names.map((name) => attribute(part, name) ?? "")).join(" ")} ${own(element, "textContent")?.slice(0, 30)}`;
}

/**
 * @param {Element} chip
 * @param {Element} holder the element of its words
 */
function removerIn(chip, holder) {
  const parts = [...queryAll(chip, "*"), ...(rootOf(chip)?.querySelectorAll("*") ?? [])].filter((part) => !isWithin(holder, part) && isShown(scopeOf(part)));
  const last = parts.find((part) => matches(part, "button, [role=button], svg") && boxOf(part).left >= textBox(holder).right - 2);
  return parts.find((part) => REMOVE_WORDS.test(marksOf(part))) ?? (colourOf(getComputedStyle(chip).backgroundColor)?.[3] ? last : undefined);
}

/**
 * The box over the page that holds an element, if the call has added or shown it, and it does not hold the field too.
 * @param {Element} element
 * @param {Element} field
 */
export function popupAround(element, field) {
  const touched = (/** @type {Element} */ box) => !!currentWatch && (currentWatch.changed.has(box) || currentWatch.restyled.has(box));
  let [popup, shown, shared] = [/** @type {Element | null} */ (null), false, 0];
  // A class on a box around both may be what shows it.
  for (let scope = scopeOf(element); scope && scope.tag !== "body" && shared < 3; scope = scope.parent) {
    if (isWithin(field, scope.element)) shared++;
    else if (floats(scope) && scope.box.height > 0 && own(scope.element, "textContent")?.trim() && (!popup || scope.box.width * scope.box.height < (innerWidth * innerHeight) / 2)) popup = scope.element;
    shown ||= touched(scope.element);
  }
  return shown ? popup : null;
}

/**
 * The button with which a popup is accepted.
 * @param {Element | null} popup
 */
export function confirmerIn(popup) {
  const button = popup && queryAll(popup, "button, [role=button], a, [class*=button i], [class*=btn i]")
    .find((other) => isShown(scopeOf(other)) && !isDisabled(other) && CONFIRM_WORDS.test(visibleText(other, 20)));
  return button ? enrol(button) : undefined;
}

/**
 * A point near a field at which a click does nothing but close what the field has opened.
 * @param {number} id
 */
export function blankSpot(id) {
  const field = elementOf(id);
  if (!field) return null;
  const [display, widget] = [displayOf(field), widgetOf(field)];
  for (const box of lineage(display).slice(1)) {
    const area = intersect(boxOf(box), pageClip.view);
    const idle = !roleOf(box) && tagOf(box) !== "label" && getComputedStyle(box).cursor === "auto" && boxOf(box).height > boxOf(widget).height + 24;
    for (const at of idle ? [97, 80, 50, 3].flatMap((across) => [3, 25, 50, 75, 97].map((down) => [across, down])) : []) {
      const { left, top, width, height } = boxOf(box);
      const [x, y] = [left + (width * at[0]) / 100, top + (height * at[1]) / 100];
      if (x < area.right && y < area.bottom && elementAt(x, y) === box) return { id: enrol(box), at };
    }
    if (matches(box, DIALOGS) || /fixed|absolute/.test(getComputedStyle(box).position)) break; // beyond it a click would close it too
  }
  return null;
}
