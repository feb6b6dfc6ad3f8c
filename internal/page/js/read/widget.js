// What a custom field shows while it is closed.

import {
  OPAQUE, attribute, boxOf, childrenOf, closest, isWithin, lineage, matches, own, parentOf, query, queryAll, referredBy,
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
export const isOneLineEditor = (element) => isEditor(element) && attribute(element, "aria-multiline") === "false";

/** @param {Element} box */
function isFramed(box) {
  const style = getComputedStyle(box);
  return (parseFloat(style.borderBottomWidth) > 0 && !!colourOf(style.borderBottomColor)?.[3]) || style.boxShadow !== "none";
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
