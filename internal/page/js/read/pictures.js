// Pictures that carry data: an icon that is all of a cell, a chart's bars, a painted table and an embedded document.

import { areAlike, attribute, matches, neighboursOf, own, query, queryAll } from "../base/dom.js";
import { FAINTEST, TALLEST } from "../base/limits.js";
import { colourWord } from "../base/palette.js";
import { squeeze } from "../base/text.js";
import { backdropOf, colourOf } from "../see/colours.js";
import { isBlank } from "../see/legible.js";
import { isShown, scopeOf } from "../see/scope.js";
import { iconHint } from "./icons.js";
/** @import { Scope } from "../see/scope.js" */

/** These words are not on the screen, so they are kept few and short. */
const MOST = { icons: 24, iconName: 32, label: 100, rows: 500 };

const SHAPES = "path, polyline, polygon, line, circle, ellipse, rect, use";

/** Names the icons of one page, so that two which look different never read the same. */
export class CellIcons {
  /** @type {Map<string, string>} by what is drawn */
  names = new Map();

  /** @param {Scope} cell one with no text and no control */
  textOf(cell) {
    const icon = iconIn(cell);
    if (!icon) return "";
    const colour = inkOf(icon);
    const drawing = `${colour} ${drawingOf(icon)}`;
    if (!this.names.has(drawing)) {
      if (this.names.size >= MOST.icons) return "[icon]";
      const hint = iconHint(icon.element);
      const name = `${colour} ${hint && hint.length <= MOST.iconName ? hint : "icon"}`.trim();
      const taken = [...this.names.values()].includes(name);
      this.names.set(drawing, taken ? `${name} #${this.names.size + 1}` : name);
    }
    return `[${this.names.get(drawing)}]`;
  }
}

/** @param {Element} element the style of its ::before or ::after, if one draws a sign or a picture */
function glyphOf(element) {
  const draws = (/** @type {CSSStyleDeclaration} */ { content, backgroundImage, maskImage, display }) =>
    content !== "none" &&
    display !== "none" &&
    /^"[^\s\p{L}\u200b]"|url\(/u.test(content + backgroundImage + maskImage);
  return ["::before", "::after"].map((name) => getComputedStyle(element, name)).find(draws);
}

/** @param {Scope} cell */
function iconIn(cell) {
  const behind = (cell.parent && backdropOf(cell.parent)) ?? [0, 0, 0, 0];
  const isSmall = (/** @type {Scope} */ { box, display }) =>
    display !== "table-cell" &&
    Math.max(box.width, box.height) <= TALLEST.line / 2 &&
    Math.min(box.width, box.height) > FAINTEST.pixels;
  const inner = queryAll(cell.element, "*:not(svg *)").slice(0, 6).reverse().map(scopeOf);
  const icon = [...inner, cell].filter(isShown).find((part) => isSmall(part) && !isBlank(part, behind));
  if (icon || !own(cell.element, "className")) return icon;
  return isShown(cell) && (glyphOf(cell.element) || cell.style.backgroundImage.includes("url(")) ? cell : undefined;
}

/** @param {Scope} icon the word for its colour, unless that is black or cannot be told */
export function inkOf({ element, tag, style }) {
  const shape = tag === "svg" && query(element, SHAPES);
  const { stroke, fill } = shape ? getComputedStyle(shape) : style;
  const plain = glyphOf(element)?.color ?? style.backgroundColor;
  const colour = colourOf(shape ? (stroke === "none" ? fill : stroke) : plain);
  const word = colour && colour[3] > 0.2 ? colourWord(colour) : "";
  return word === "black" ? "" : (word ?? "");
}

/** @param {Scope} icon a text that is the same for icons that look the same */
export function drawingOf({ element, style }) {
  const outlines = [element, ...queryAll(element, SHAPES).slice(0, 6)].flatMap((part) =>
    ["d", "points", "href", "xlink:href", "src"].map((name) => attribute(part, name)),
  );
  const pictures = [style, glyphOf(element) ?? style].map(
    (drawn) => drawn.content + drawn.backgroundImage + drawn.backgroundPosition + drawn.maskImage,
  );
  return `${outlines} ${pictures} ${attribute(element, "class")} ${style.opacity} ${style.transform}`;
}

/**
 * The value that a bar, a slice or a point of a chart gives as its label or its tooltip.
 * @param {Scope} scope one with no text
 */
export function chartLabel(scope) {
  const { element, tag, parent } = scope;
  if (tag === "svg" || tag === "img" || tag === "iframe") return "";
  const isShape = element instanceof SVGElement;
  const title = isShape ? query(element, ":scope > title")?.textContent : attribute(element, "title");
  const label = squeeze(attribute(element, "aria-label") ?? title ?? "");
  if (!/\d/.test(label) || label.length > MOST.label || !parent || !isShown(scope)) return "";
  if (isShape) return `[${label}]`;
  const hasTwin = (/** @type {Element} */ box) => neighboursOf(box).some((other) => areAlike(box, other));
  const isBar = !own(element, "firstElementChild") && (hasTwin(element) || hasTwin(parent.element));
  return isBar && !isBlank(scope, backdropOf(parent) ?? [0, 0, 0, 0]) ? `[${label}]` : "";
}

/**
 * The rows of the table or the list that a canvas keeps for those who cannot see it. Its other words are left out:
 * they are addressed to old browsers.
 * @param {Scope} canvas
 */
export function paintedRows(canvas) {
  if (canvas.box.height <= TALLEST.line || !isShown(canvas)) return { rows: [], hasMore: false };
  const rows = queryAll(canvas.element, "tr, [role=row], li");
  const lines = rows.slice(0, MOST.rows).map((row) => {
    const cells = (matches(row, "li") ? [row] : [...row.children]).map((cell) => squeeze(cell.textContent ?? ""));
    return cells.map((text) => (text.length > MOST.label ? "…" : text)).join(" | ");
  });
  // A grid keeps only the rows that it has painted, and says how many it has. -1 is more than it knows of.
  const count = Number(query(canvas.element, "[aria-rowcount]")?.ariaRowCount);
  const hasMore = count > rows.length || count === -1;
  const endsEarly = rows.length > MOST.rows || (hasMore && Number(rows.at(-1)?.ariaRowIndex) !== count);
  return { rows: endsEarly ? [...lines, "…"] : lines, hasMore };
}

/** The host puts the file's text after it. */
export const PDF_MARK = "[PDF]";

/**
 * The mark that stands for a document which a plug-in shows.
 * @param {Scope} scope an embed, an object or a frame
 */
export function embeddedMark(scope) {
  const { element, tag, box } = scope;
  if (box.height <= TALLEST.line || !isShown(scope)) return "";
  const type = attribute(element, "type") ?? "";
  const address = attribute(element, tag === "object" ? "data" : "src") ?? "";
  if (type === "application/pdf" || /^[^?#]*\.pdf($|[?#])|^data:application\/pdf/i.test(address)) return PDF_MARK;
  return tag === "iframe" ? "" : "[embedded content, not read]";
}
