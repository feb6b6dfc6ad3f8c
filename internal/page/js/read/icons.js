// What the markup of a bare icon says that it shows.

import { attribute, boxOf, matches, own, query, queryAll } from "../base/dom.js";
import { TALLEST } from "../base/limits.js";
import { pointsOfLine } from "../base/measure.js";
import { squeeze } from "../base/text.js";
import { ACTION_CLASS, GLYPH_CLASS, ICON_CLASS } from "../base/vocabulary.js";
import { fileName, tellingWords } from "./iconwords.js";

/**
 * What the markup of a bare icon says that it shows.
 * @param {Element} element
 */
export function iconHint(element) {
  const parts = [element, ...queryAll(element, "*").slice(0, 7)];
  const marks = (/** @type {string[]} */ ...names) =>
    parts.flatMap((part) => names.map((name) => attribute(part, name) ?? ""));
  const spoken =
    marks("aria-label", "title", "alt", "data-tooltip", "data-title", "data-tip", "data-original-title").find(
      Boolean,
    ) ?? query(element, "svg title")?.textContent;
  if (spoken) return squeeze(spoken);
  if (pointsOfLine(element)) return "line";
  const classes = marks("class").flatMap((names) => names.split(/\s+/));
  const holder =
    element instanceof SVGElement && element.parentElement?.childElementCount === 1 && element.parentElement;
  // A long class starts with its program's prefix, and ends with what it is.
  const ownNames = [...(holder ? holder.classList : []), ...classes]
    .slice(0, 3)
    .filter((name) => /^[a-z]{2,}([-_]+[a-z]{2,})*$/.test(name))
    .map((name) => name.split(/[-_]+/).filter(tellingWords).slice(-2).join(" "));
  const hints = [
    ...marks("data-icon", "icon", "data-lucide"),
    ...classes.filter((name) => GLYPH_CLASS.test(name)),
    ...classes.filter((name) => ICON_CLASS.test(name)),
    ...parts.filter((part) => matches(part, "use, img")).map(pictureName),
    ...marks("data-testid", "data-action", "name", "id"),
    ...classes.filter((name) => ACTION_CLASS.test(name)),
    ...parts.slice(0, 2).flatMap(backgroundsOf).map(fileName),
    ...(own(element, "textContent")?.trim() || (boxOf(element).width > TALLEST.line && !(element instanceof SVGElement))
      ? []
      : ownNames),
  ];
  return hints.map(tellingWords).find(Boolean) ?? "";
}

/** @param {Element} picture */
function pictureName(picture) {
  return fileName(attribute(picture, "href") ?? attribute(picture, "xlink:href") ?? attribute(picture, "src") ?? "");
}

/** @param {Element} part the addresses of the pictures that CSS draws in it */
function backgroundsOf(part) {
  return [null, "::before", "::after"]
    .map((pseudo) => getComputedStyle(part, pseudo))
    .flatMap(({ backgroundImage, maskImage, content }) => [backgroundImage, maskImage, content])
    .flatMap((image) => /^url\("(.*?)"\)/.exec(image)?.[1] ?? [])
    .filter((address) => !/sprite/i.test(address));
}
