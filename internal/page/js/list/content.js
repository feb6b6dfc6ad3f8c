// What a person sees in a cell, or in a part of a card.

import { attribute, closest, matches, parentOf, query, queryAll } from "../base/dom.js";
import { LONGEST_LINE } from "../base/limits.js";
import { FIELDS, checkedOf, isField } from "../base/roles.js";
import { squeeze, withoutGlyphs } from "../base/text.js";
import { gaugeText } from "../read/drawn.js";
import { ratingOf } from "../read/ratings.js";
import { visibleLines } from "../see/lines.js";
import { isShown, scopeOf } from "../see/scope.js";
import { CELLS, textIn } from "./markup.js";

/**
 * @typedef {object} Cell
 * @property {string} key its column's
 * @property {string} name its column's header, if that has one
 * @property {string} kind see ListColumn in snapshot/list.go
 * @property {string} text
 * @property {Element[]} fields
 * @property {HTMLAnchorElement[]} links
 */

const PRESSED = "a, button, [role=button], .btn, .button";
const TICKS = "input[type=checkbox], [role=checkbox], [role=switch]";

/** Words that are not on the screen are kept short. */
const LONGEST_UNSEEN = { picture: 32, tail: 100, painted: 100 };

/** @type {(nodes: Node[], selector: string) => Element[]} */
const within = (nodes, selector) =>
  nodes.flatMap((node) =>
    node instanceof Element ? [...(matches(node, selector) ? [node] : []), ...queryAll(node, selector)] : [],
  );

/**
 * What a box with no words shows: stars, a bar or a tick.
 * @param {Element} element
 */
export function drawnIn(element) {
  const scope = scopeOf(element);
  if (!scope) return "";
  if (matches(element, TICKS)) return isShown(scope) && checkedOf(element) === true ? "✓" : "";
  return ratingOf(scope) || gaugeText(scope);
}

/** @param {Element} cell one of the table that a canvas keeps for those who cannot see it */
export function paintedIn(cell) {
  if (!matches(cell, CELLS) || !isShown(scopeOf(closest(cell, "canvas") ?? cell))) return "";
  const text = squeeze(textIn(cell));
  return text.length > LONGEST_UNSEEN.painted ? "…" : text;
}

/** @param {Element} cell one with no words */
function pictureIn(cell) {
  const drawn = within([cell], "*").slice(0, 8).map(drawnIn).find(Boolean);
  const picture = drawn ? null : query(cell, "img[alt], [role=img][aria-label]");
  if (!picture || !isShown(scopeOf(picture))) return drawn ?? "";
  const name = attribute(picture, "alt") ?? attribute(picture, "aria-label") ?? "";
  return name.length <= LONGEST_UNSEEN.picture ? name : "";
}

/**
 * A page that cuts a name short often keeps it whole in the tooltip.
 * @param {string} text
 * @param {Node[]} nodes
 */
function uncut(text, nodes) {
  const start = /^(.{8,}?)\s?(…|\.\.\.)$/.exec(text)?.[1];
  if (!start) return text;
  const around = nodes[0] instanceof Element ? null : nodes[0].parentElement;
  const titles = within(around ? [around] : nodes, "[title]").map((box) => squeeze(attribute(box, "title") ?? ""));
  return titles.find((title) => title.startsWith(start) && title.length <= start.length + LONGEST_UNSEEN.tail) ?? text;
}

/**
 * @param {Node[]} nodes
 * @param {{key: string, name: string, kind?: string}} column
 * @returns {Cell}
 */
export function cellOf(nodes, { key, name, kind = "" }) {
  const [first] = nodes;
  const box = first instanceof Element ? first : first.parentElement;
  if (box && closest(parentOf(box), "canvas")) return { key, name, kind, text: paintedIn(box), fields: [], links: [] };
  const isSeen = (/** @type {Element} */ element) => isShown(scopeOf(element));
  const fields = within(nodes, FIELDS).filter((field) => isField(field) && isSeen(field));
  const words = withoutGlyphs(visibleLines(nodes, 2 * LONGEST_LINE).join(" "));
  const text = uncut(words, nodes) || (first instanceof Element && !fields.length ? pictureIn(first) : "");
  const outer = closest(box, PRESSED);
  const pressed = (outer ? [outer] : within(nodes, PRESSED)).filter(isSeen);
  const isControl = outer || (pressed.length && pressed.map(textIn).join("").trim().length >= words.length / 2);
  const links = pressed.filter((link) => link instanceof HTMLAnchorElement);
  return { key, name, kind: isControl && kind !== "title" ? "control" : kind, text, fields, links };
}
