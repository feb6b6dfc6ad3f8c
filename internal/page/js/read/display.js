// What a custom field shows while it is closed.

import {
  OPAQUE,
  attribute,
  boxOf,
  childrenOf,
  closest,
  isWithin,
  lineage,
  matches,
  own,
  parentOf,
  query,
  queryAll,
  referredBy,
} from "../base/dom.js";
import { encloses, overlaps } from "../base/geometry.js";
import { TALLEST } from "../base/limits.js";
import { isEditor } from "../base/roles.js";
import { squeeze, withoutGlyphs } from "../base/text.js";
import { PLACEHOLDER_CLASS } from "../base/vocabulary.js";
import { colourOf } from "../see/colours.js";
import { readableLength } from "../see/legible.js";
import { visibleText } from "../see/lines.js";
import { floatingAround, floats, isShown, scopeOf } from "../see/scope.js";
import { labelsOf } from "../see/surfaces.js";

/** Tags that only style a part of some text, such as the letters that matched a search. */
const EMPHASIS = "b, strong, em, i, u, mark";

/**
 * The box in which a custom field draws what it holds.
 * @param {Element} element
 */
export function displayOf(element) {
  const takesKeys = matches(element, "input, textarea") || isOneLineEditor(element);
  return takesKeys ? displayOfInput(element) : displayOfButton(element);
}

/** @param {Element} button a list that takes no text */
function displayOfButton(button) {
  const parent = parentOf(button);
  if (!parent) return button;
  const title = query(button, "strong, b");
  const startsWithTitle = title?.textContent?.trim() && visibleText(button, 60).startsWith(visibleText(title, 60));
  const isLabelled =
    labelsOf(button).length || referredBy(button, "aria-labelledby").some((by) => !isWithin(by, button));
  const isOnlyCaption = startsWithTitle && queryAll(parent, "[role=combobox]").length === 1 && !isLabelled;
  if (isOnlyCaption) return parent;
  // It may be only a blank face, with its tags laid beside it in the same room.
  if (own(button, "textContent")?.trim()) return button;
  const [outer, inner] = [boxOf(parent), boxOf(button)];
  return encloses(outer, inner) && outer.height < inner.height + 8 && outer.width < inner.width + 8 ? parent : button;
}

/** @param {Element} input */
function displayOfInput(input) {
  const parent = parentOf(input);
  const around = closest(parent, "[role=combobox]");
  if (around) return around;
  if (isFramed(input) && isShown(scopeOf(input))) {
    const framedTwice = parent && isFramed(parent) && !query(parent, "label") && queryAll(parent, "input").length === 1;
    return framedTwice && boxOf(parent).height <= TALLEST.line * 2 ? parent : input;
  }
  let display = input;
  for (const box of lineage(input).slice(1, 7)) {
    const fields = queryAll(box, "input:not([type=hidden], [aria-hidden=true]), textarea");
    const holdsOthers = fields.some((other) => other !== input && isShown(scopeOf(other)));
    if (holdsOthers || box === document.body || boxOf(box).height > TALLEST.row * 1.5) break;
    if (isFramed(box)) return box;
    const isSnug = !query(box, "label") && boxOf(box).height < boxOf(display).height + 24;
    if (display === input || isSnug) display = box;
  }
  return display;
}

/** @type {(element: Element) => boolean} such a one stands in for an input */
export const isOneLineEditor = (element) => isEditor(element) && attribute(element, "aria-multiline") === "false";

/** @param {Element} box */
function isFramed(box) {
  const style = getComputedStyle(box);
  return (
    (parseFloat(style.borderBottomWidth) > 0 && !!colourOf(style.borderBottomColor)?.[3]) || style.boxShadow !== "none"
  );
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
  const hints = [...labelsOf(field), ...referredBy(field, "aria-describedby")].filter(
    (hint) => !isWithin(field, hint) && hint.role !== "listbox",
  );
  /** @type {(element: Element, holder: Element) => void} */
  const visit = (element, holder) => {
    const scope = scopeOf(element);
    const aside =
      matches(element, "legend, label:not(:has(input)), [aria-live], [role=menu], [role=dialog]") ||
      hints.includes(element) ||
      element === field ||
      (matches(element, "[role=listbox]") && floatingAround(scope, 2)) ||
      (PLACEHOLDER_CLASS.test(attribute(element, "class") ?? "") && !own(element, "childElementCount"));
    if (
      !scope ||
      (element !== display &&
        (aside || OPAQUE.has(scope.tag) || (floats(scope) && !overlaps(scope.box, boxOf(display), 4))))
    )
      return;
    for (const child of childrenOf(element)) {
      if (child instanceof Element) visit(child, matches(child, EMPHASIS) && !child.className ? holder : child);
      else if (child instanceof Text && readableLength(child, scope))
        texts.set(holder, (texts.get(holder) ?? "") + child.data);
    }
  };
  visit(display, display);
  const isGlyph = (/** @type {Element} */ holder) => /^[^,]*(icon|symbol)/i.test(getComputedStyle(holder).fontFamily);
  return [...texts]
    .filter(([holder, text]) => /[\p{L}\d]/u.test(text) && !/^\s*x\s*$/.test(text) && !isGlyph(holder))
    .map(
      ([holder, text]) =>
        /** @type {[Element, string]} */ ([holder, squeeze(withoutGlyphs(text)).replace(/^[×✕,]\s*|\s*[×✕,]$/g, "")]),
    );
}

/**
 * All that the markup says of a part that has no words of its own.
 * @param {Element} element
 */
export function markupOf(element) {
  const names = [
    "class",
    "aria-label",
    "title",
    "data-icon",
    "data-testid",
    "data-action",
    "name",
    "part",
    "href",
    "xlink:href",
  ];
  const parts = [element, ...queryAll(element, "*").slice(0, 4)];
  const values = parts.flatMap((part) => names.map((name) => attribute(part, name) ?? ""));
  return `${values.join(" ")} ${own(element, "textContent")?.slice(0, 30)}`;
}
