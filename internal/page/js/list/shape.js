// Finds a page's list, and finds it again on the next page. A list is the boxes that are reached from the root by one
// path of tags and classes, so its rows may be cousins: cards stand in lines, and letters under their days.

import { OPAQUE, attribute, childrenOf, closest, isDisplayed, isWithin, matches, own } from "../base/dom.js";
import { parentOf, query, tagOf } from "../base/dom.js";
import { areaOf } from "../base/measure.js";
import { DIALOGS, HEADINGS } from "../base/roles.js";
import { foldLetters } from "../base/text.js";
import { inDrawnOrder } from "../see/grids.js";
import { visibleText } from "../see/lines.js";
import { isShown, scopeOf } from "../see/scope.js";
import { looksLikeRow } from "../see/tables.js";
import { headerRowsOf } from "./header.js";
import { CELLS, TABLE_ROWS, boxesIn, classesOf, kindOf, likeness, makeOf, sampleOf, textIn } from "./markup.js";
/** @import { Scope } from "../see/scope.js" */
/** @import { Slot } from "./cards.js" */

/**
 * @typedef {object} Step
 * @property {string} kind
 * @property {string} mark a class, an id or a table's header, after a sign that tells which; or nothing
 * @property {boolean} [loose] the rows stand in several such boxes, so that any of the kind will do
 */

/**
 * What is known of a list. Go keeps it from page to page.
 * @typedef {object} Shape
 * @property {Step[]} path
 * @property {string[]} make the places that most of its rows have
 * @property {Slot[]} slots the parts of its cards
 * @property {string} [link] the column that holds each row's own link
 * @property {string} [next] the name of the control that has led on
 */

/**
 * @typedef {object} Group
 * @property {Element[]} boxes
 * @property {Step} step
 * @property {Group | null} parent
 * @property {number} characters
 * @property {number} pieces how many texts its boxes hold
 */

/** @typedef {Group & {make: Set<string>, evenness: number, score: number}} Candidate */

/** These say by themselves that they are rows, whatever their classes. */
const ROWS = `${TABLE_ROWS}, li, article, [role=listitem], [role=article], [role=option]`;
const MENUS = "nav, aside, header, footer, [role=navigation], [role=menu], [role=tablist], [role=banner]";

/** Rows are alike from this share of their places on. */
const ALIKE = 0.55;
const MAX_DEPTH = 200;

/**
 * @param {Element} element
 * @param {Map<Element, {characters: number, pieces: number}>} sizes is given how much text each box shows
 */
function measure(element, sizes, depth = 0) {
  const size = { characters: 0, pieces: 0 };
  const isPainted = tagOf(element) === "canvas";
  if (depth > MAX_DEPTH || (OPAQUE.has(tagOf(element)) && !isPainted)) return size;
  if (!isDisplayed(element) && getComputedStyle(element).display !== "contents" && !closest(element, "canvas"))
    return size;
  for (const child of childrenOf(element)) {
    const characters = child instanceof Text ? child.data.trim().length : 0;
    const inner = child instanceof Element ? measure(child, sizes, depth + 1) : { characters, pieces: +!!characters };
    size.characters += inner.characters;
    size.pieces += inner.pieces;
  }
  if (size.characters) sizes.set(element, size);
  return size;
}

/** @param {Element} table what is hidden in a header, such as how it is sorted, may change from page to page */
function headerMark(table) {
  const shown = headerRowsOf(table).map((row) => visibleText(row, 400));
  return `=${shown.join("").replace(/\P{L}/gu, "").slice(0, 200)}`;
}

/**
 * Parts some boxes by their kinds, and by the class that each shares with the most others.
 * @param {Element[]} boxes
 */
function sortByStep(boxes) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const name of boxes.flatMap(classesOf)) counts.set(name, (counts.get(name) ?? 0) + 1);
  const markOf = (/** @type {Element} */ box) => {
    if (matches(box, `${ROWS}, body, tbody`)) return "";
    if (tagOf(box) === "table" && headerMark(box) !== "=") return headerMark(box);
    const [name] = classesOf(box).sort((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0));
    const id = attribute(box, "id") ?? "";
    return name ? `.${name}` : /^\D+$/.test(id) && boxes.length < 8 ? `#${id}` : "";
  };
  return Map.groupBy(boxes, (box) => JSON.stringify({ kind: kindOf(box), mark: markOf(box) }));
}

/** @type {(box: Element, step: Step) => boolean} */
function bears(box, { mark }) {
  if (mark[0] === ".") return own(box, "classList").contains(mark.slice(1));
  if (mark[0] === "#") return attribute(box, "id") === mark.slice(1);
  if (mark[0] === "=") return headerMark(box) === mark;
  return matches(box, `${ROWS}, body, tbody`) || !classesOf(box).length;
}

/** @param {Element} box a row that holds a table only lays the page out */
function isDataRow(box) {
  return matches(box, TABLE_ROWS) && !query(box, "table th, ul li + li + li + li + li + li + li + li, tr + tr + tr");
}

/** @returns {Candidate[]} all that may be lists, the likeliest first */
function candidates() {
  const [root, sizes] = [document.documentElement, new Map()];
  /** @type {Group[]} */
  const groups = [{ boxes: [root], step: { kind: "", mark: "" }, parent: null, ...measure(root, sizes) }];
  for (const parent of groups) {
    if (parent.boxes.length > 2 && sampleOf(parent.boxes, 10).every(isDataRow)) continue;
    for (const [step, boxes] of sortByStep(parent.boxes.flatMap(boxesIn).filter((box) => sizes.has(box)))) {
      const sum = (/** @type {string} */ what) => boxes.reduce((total, box) => total + sizes.get(box)[what], 0);
      groups.push({ boxes, step: JSON.parse(step), parent, characters: sum("characters"), pieces: sum("pieces") });
    }
  }
  return groups
    .filter(mayBeList)
    .map(weigh)
    .sort((a, b) => b.score - a.score);
}

/** @param {Group} group */
function mayBeList({ boxes, parent }) {
  const [first] = boxes;
  if (!parent || matches(first, `${CELLS}, ${HEADINGS}, tbody, [role=rowgroup]`) || closest(first, "thead, tfoot"))
    return false;
  if (matches(first, TABLE_ROWS)) return boxes.some((row) => !query(row, "[role=columnheader]"));
  return new Set(boxes.map(parentOf)).size < boxes.length;
}

/**
 * The main list has the most text in the most even rows.
 * @param {Group} group
 * @returns {Candidate}
 */
function weigh(group) {
  const { boxes, characters, pieces } = group;
  const sample = sampleOf(boxes, 16);
  const makes = sample.map(makeOf);
  const places = Map.groupBy(
    makes.flatMap((make) => [...make]),
    (place) => place,
  );
  const make = new Set([...places.keys()].filter((place) => 2 * (places.get(place)?.length ?? 0) > makes.length));
  const isTable = sample.every(isDataRow);
  const evenness = isTable ? 1 : makes.reduce((sum, one) => sum + likeness(one, make), 0) / makes.length;
  const shows = sample.some((box) => isShown(scopeOf(closest(box, "canvas") ?? box)));
  /** @type {[boolean, number][]} */
  const factors = [
    [isTable, 3],
    [pieces < 2 * boxes.length, 0.4],
    [matches(boxes[0], "p, span, b, i, code"), 0.2], // prose
    [!!closest(boxes[0], MENUS), 0.05],
    [!!closest(boxes[0], DIALOGS), 5],
    [!shows, 0],
  ];
  const plain = characters * evenness ** 3 * (Math.min(boxes.length, 10) / 10);
  const score = factors.reduce((product, [holds, factor]) => (holds ? product * factor : product), plain);
  return { ...group, make, evenness, score };
}

/**
 * Whether the boxes of one group only hold the rows that another has, as the lines of a grid hold its cards.
 * @param {Candidate} outer
 * @param {Candidate} inner
 */
function onlyHolds(outer, inner) {
  let around = inner.parent;
  while (around && around.boxes !== outer.boxes) around = around.parent;
  const hasLink = (/** @type {Group} */ { boxes }) => sampleOf(boxes, 4).some((box) => query(box, "a[href]"));
  const scope = around && scopeOf(outer.boxes[0]);
  if (!scope || looksLikeRow(scope) || inner.characters < 0.8 * outer.characters || inner.evenness < 0.75) return false;
  const areRows = inner.pieces >= 2 * inner.boxes.length || matches(inner.boxes[0], ROWS);
  const areLinked = hasLink(inner) || matches(inner.boxes[0], "a[href]") || !hasLink(outer);
  return areRows && areLinked && inner.boxes.length >= 1.5 * outer.boxes.length;
}

/**
 * A page with no list still has a menu, and a pair of like words somewhere. Those must be asked for.
 * @param {Candidate} list
 */
function mayBeMain({ boxes, pieces, evenness }) {
  const isSlight = pieces < 2 * boxes.length && boxes.length < 5 && !matches(boxes[0], ROWS);
  const isBar = boxes.map(areaOf).every(({ top, height }, _, [first]) => height < 50 && top < first.bottom);
  if (isBar && !matches(boxes[0], TABLE_ROWS) && !closest(boxes[0], "canvas")) return false;
  return !isSlight && evenness >= ALIKE && !(closest(boxes[0], MENUS) && pieces < 2 * boxes.length);
}

/** @param {Candidate} list */
function pathOf(list) {
  /** @type {Step[]} */
  const path = [];
  let boxes = list.boxes;
  for (let group = /** @type {Group} */ (list); group.parent; group = group.parent) {
    path.unshift({ ...group.step, loose: group !== list && boxes.length > 1 && group.step.mark[0] !== "=" });
    boxes = /** @type {Element[]} */ ([...new Set(boxes.map(parentOf))]);
  }
  return path;
}

/** @param {string} text */
const bare = (text) => foldLetters(text).replace(/[\s|~]/g, "");

/**
 * The boxes that stand just before a list, such as its header and its heading.
 * @param {Element} row
 */
function boxesBefore(row) {
  const before = [];
  for (let at = parentOf(row), depth = 0; at && depth < 4; at = parentOf(at), depth++) {
    const other = own(at, "previousElementSibling");
    if (other && textIn(other).length < 400) before.push(other);
  }
  return before;
}

/**
 * @param {Element | undefined} element one in the list
 * @param {string} words some of its words, or of its heading's
 * @returns {{shape: Shape, score: number} | null}
 */
export function findShape(element, words) {
  const has = (/** @type {Element} */ box) =>
    element ? isWithin(element, box) : bare(textIn(box)).includes(bare(words));
  const all = candidates().filter(({ score }) => score > 0);
  const lists =
    element || words
      ? all.filter(({ boxes }) => boxes.some(has) || boxesBefore(boxes[0]).some(has))
      : all.filter(mayBeMain);
  let [best] = lists;
  if (!best) return null;
  const { score } = best;
  for (let inner; (inner = all.find((other) => onlyHolds(best, other)));) best = inner;
  return { shape: { path: pathOf(best), make: [...best.make], slots: [] }, score };
}

/**
 * The boxes that may be a list's rows, in the order in which they are drawn. If the page has put the list elsewhere,
 * the shape is given its new path.
 * @param {Shape} shape
 */
export function boxesOf(shape) {
  const [make, last] = [new Set(shape.make), shape.path[shape.path.length - 1]];
  const isAlike = (/** @type {Set<string>} */ other) => likeness(other, make) >= ALIKE;
  let boxes = /** @type {Element[]} */ ([document.documentElement]);
  for (const step of shape.path) {
    const fits = (/** @type {Element} */ box) =>
      kindOf(box) === step.kind && (step.loose || bears(box, step) || (step === last && isAlike(makeOf(box))));
    boxes = boxes
      .flatMap((element) => inDrawnOrder(/** @type {Scope} */ ({ element, tag: tagOf(element) })))
      .filter((node) => node instanceof Element)
      .filter(fits);
  }
  boxes = boxes.filter((box) => areaOf(box).height > 0 || closest(box, "canvas"));
  if (boxes.length) return boxes;

  const headerIn = (/** @type {Step[]} */ path) => path.findLast(({ mark }) => mark[0] === "=")?.mark;
  const moved = candidates().find(
    (list) =>
      list.step.kind === last.kind &&
      list.step.mark === last.mark &&
      headerIn(pathOf(list)) === headerIn(shape.path) &&
      (headerIn(shape.path) || (make.size > 1 && isAlike(list.make))),
  );
  if (moved) shape.path = pathOf(moved);
  return moved?.boxes ?? [];
}
