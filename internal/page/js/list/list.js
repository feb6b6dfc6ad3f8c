// Reads a list for Go, which gathers its pages into a table: see snapshot/list.go. Nothing here is redacted yet.

import { attribute, closest, originOf } from "../base/dom.js";
import { LONGEST_ADDRESS, LONGEST_NAME } from "../base/limits.js";
import { areaOf } from "../base/measure.js";
import { documentKey, elementsById } from "../base/registry.js";
import { describeFields } from "../read/fields.js";
import { idOf } from "../read/identity.js";
import { surroundingsOf } from "./around.js";
import { cellsIn, linkColumnOf, linksOf, rowsAmong } from "./cells.js";
import { GRIDS, headerOf } from "./header.js";
import { KnownRows } from "./known.js";
import { pagerOf, signatureOf } from "./pager.js";
import { Pane } from "./pane.js";
import { boxesOf, findShape } from "./shape.js";
/** @import { Row } from "./cells.js" */
/** @import { Cell } from "./content.js" */
/** @import { Header } from "./header.js" */
/** @import { Sight } from "./known.js" */
/** @import { Shape } from "./shape.js" */

/**
 * The gathering that is under way in this document. `mark` is how the page has told which of its pages this is.
 * @type {{token: string, known: KnownRows | null, mark: string, pane: Pane} | null}
 */
let current = null;

/** @param {{id: number, words: string}} sought */
export function findList({ id, words }) {
  const found = document.documentElement && findShape(elementsById.get(id), words);
  return { shape: found ? JSON.stringify(found.shape) : "", score: found ? found.score : 0 };
}

/** @param {string} way */
export async function scrollList(way) {
  return (await current?.pane.scroll(way)) ?? false;
}

/** @type {(element: Element | null, name: string) => number} */
const numberIn = (element, name) => Math.max(Math.trunc(Number(element && attribute(element, name))) || 0, 0);

/** @type {(row: Row, origin: number) => Row & Sight} */
function sightOf(row, origin) {
  const { top, height } = areaOf(row.element);
  const place = numberIn(row.element, "aria-rowindex") || numberIn(row.element, "aria-posinset");
  return { ...row, offset: top - origin, height, place };
}

/**
 * How many rows the markup says that there are. A grid counts its header among them.
 * @param {Element} row
 * @param {KnownRows} known
 */
function countOf(row, known) {
  const count = numberIn(closest(row, GRIDS), "aria-rowcount");
  const [first = 1] = known.places.keys();
  if (first > 4) return 0; // on a later page the header's rows cannot be told
  return count ? Math.max(count - (first - 1), 0) : numberIn(row, "aria-setsize");
}

/** One reading holds the page up for about this long. The rows that are left wait for the next. */
const READING_MS = 1000;

/**
 * @param {(Row & Sight)[]} fresh
 * @param {Header | null} header
 * @param {Shape} shape
 * @param {KnownRows} known
 * @param {Element[]} blanks is given the rows in which nothing shows yet
 */
function describeRows(fresh, header, shape, known, blanks) {
  const deadline = performance.now() + READING_MS;
  let unread = false;
  const read = fresh.flatMap((row, i) => {
    unread ||= i > 100 && performance.now() > deadline;
    if (unread) {
      known.forget(row);
      return [];
    }
    const cells = cellsIn(row, header, shape);
    if (cells?.length === 0) {
      known.forget(row);
      blanks.push(row.element);
    }
    return cells?.length ? [{ row, cells }] : [];
  });
  const cells = read.map((one) => one.cells);
  shape.link ??= linkColumnOf(cells);
  const links = linksOf(
    read.map(({ row }) => row.element),
    cells,
    shape.link,
  );
  const { fields, indexOf } = describeFields(new Set(cells.flat().flatMap((cell) => cell.fields)));
  const columns = columnsOf(cells);
  const places = new Map(columns.map(({ key }, i) => [key, i]));
  const hasTitle = !!header || columns.some(({ kind }) => kind === "title");
  return {
    unread,
    fields,
    columns: columns.map(({ key, name, kind }) => ({
      key,
      name,
      kind: !hasTitle && key === shape.link ? "title" : kind,
    })),
    rows: read.map(({ row }, i) => ({
      number: row.number,
      links: links[i],
      cells: cells[i].map((cell) => ({
        column: places.get(cell.key),
        text: cell.text,
        fields: cell.fields.length ? cell.fields.map((field) => indexOf.get(field)) : undefined,
      })),
    })),
  };
}

/**
 * The last cell of each column. A column that only some rows have stands after the one that it follows there.
 * @param {Cell[][]} rows
 */
function columnsOf(rows) {
  /** @type {string[]} */
  const keys = [];
  /** @type {Map<string, Cell>} */
  const latest = new Map();
  for (const cells of rows) {
    cells.forEach((cell, i) => {
      if (!latest.has(cell.key)) keys.splice(keys.indexOf(cells[i - 1]?.key) + 1, 0, cell.key);
      latest.set(cell.key, cell);
    });
  }
  return keys.flatMap((key) => latest.get(key) ?? []);
}

/** @param {{token: string, shape: string, pressed: string, anew: boolean, next: number}} request */
export function readList({ token, shape: kept, pressed, anew, next }) {
  const shape = /** @type {Shape} */ (JSON.parse(kept));
  const boxes = document.documentElement ? boxesOf(shape) : [];
  const header = boxes.length ? headerOf(boxes) : null;
  const { rows, blanks } = boxes.length ? rowsAmong(boxes, header) : { rows: [], blanks: [] };
  if (!rows.length) return { shape: "" };

  const elements = rows.map(({ element }) => element);
  const pane = new Pane(elements, blanks);
  const named = elementsById.get(next);
  if (named) shape.next = signatureOf(named);
  const around = surroundingsOf(pane.canvas ? [pane.canvas] : elements, header?.rows ?? [], pane.box);
  const pager = pagerOf(around.controls, around.lines, elements[0], shape);
  const { origin } = pane;
  const sights = rows.map((row) => sightOf(row, origin));

  let known = current?.token === token && !anew ? current.known : null;
  const isOtherPage = pressed === "next" && pager.mark !== current?.mark && sights.length <= (known?.last.length ?? 0);
  if (known && (pressed === "next" || pressed === "more") && (isOtherPage || known.isReplacedBy(sights, pressed)))
    known = null;
  const turned = !known;
  const scrolled = turned && pane.isScrolled && pressed !== "top";
  known ??= new KnownRows();
  current = { token, known: scrolled ? null : known, mark: pager.mark, pane };
  const fresh = /** @type {typeof sights} */ (scrolled ? [] : known.take(sights));
  const described = describeRows(fresh, header, shape, known, blanks);
  const below = pane.hasMoreBelow;
  const id = (/** @type {Element | undefined} */ control) => (control ? idOf(control) : 0);
  return {
    ...described,
    key: documentKey,
    origin: originOf(),
    url: location.href.slice(0, LONGEST_ADDRESS),
    title: document.title.slice(0, LONGEST_NAME),
    shape: JSON.stringify(shape),
    lead: around.lead,
    remarks: around.lines,
    cards: !header,
    turned,
    scrolled,
    below,
    drawn: !!pager.more && pane.isDrawnDownTo(pager.more),
    beside: pane.hasMoreBeside,
    skipped: !below && known.hasGaps(),
    numbered: known.places.size > 0,
    count: countOf(elements[0], known),
    page: pager.page,
    last: pager.last,
    next: id(pager.next ?? named),
    more: id(pager.more),
    back: id(pager.back),
    doubtful: id(pager.doubtful),
  };
}
