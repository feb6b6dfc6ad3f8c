// Turns visible text into lines, as it stands on the screen: a block is a line, and so is a table's row.

import { OPAQUE, boxOf, isMonospace, own, parentOf, query } from "../base/dom.js";
import { LONGEST_LINE, TALLEST } from "../base/limits.js";
import { textBox } from "../base/measure.js";
import { isEditor } from "../base/roles.js";
import { splitLong, squeeze } from "../base/text.js";
import { inDrawnOrder } from "./grids.js";
import { readableLength } from "./legible.js";
import { isStruckOut, signBetween } from "./marks.js";
import { numberOf } from "./numbering.js";
import { isDrawnIn, scopeOf } from "./scope.js";
import { cellsReaching, isCellOf, isLooseCell, looksLikeRow } from "./tables.js";
/** @import { Box } from "../base/geometry.js" */
/** @import { Scope } from "./scope.js" */

/**
 * @typedef {object} Line
 * @property {string} text
 * @property {Node} node its first text node
 * @property {number} part which of that node's lines it starts with
 * @property {number} number its place among the lines of a walk
 * @property {number} rank
 * @property {boolean} heading
 * @property {string[] | undefined} items the numbers of list items that were written into it
 * @property {Element[] | null} fields the fields whose content it shows
 */

/** @typedef {{rank: number, heading: boolean, field: Element | null}} TextTraits */

/** A merged cell of more characters than this is not repeated in the rows below. */
const LONGEST_REPEATED = 60;

export class LineWriter {
  /** @type {Line | null} */
  line = null;
  /** @type {Box | null} where the last text stood */
  last = null;
  /** What stands between the last text and the next, if they turn out to be on one line. */
  gap = "";
  blockEnded = false;
  /** The space that a line of code starts with. */
  indent = "";
  /** @type {Text | null} */
  lastNode = null;
  /** Whether the line ends within crossed-out words. */
  struck = false;
  /** @type {Scope[]} the blocks whose first words are still to come: a number may be drawn before them */
  opened = [];
  /**
   * Spanned counts the further columns of the last cell. Merged are the cells from above that are still to come.
   * @type {{scope: Scope, cell: Scope | null, spanned: number, merged: Element[]} | null}
   */
  row = null;

  /**
   * @param {(line: Line) => void} emit
   * @param {"all" | "numbers" | "none"} marks which looks are written down. A name or a value gets only those that
   *   change a number, so that it stays the same when its item is ticked off or moved.
   */
  constructor(emit, marks) {
    this.marks = marks;
    this.raw = marks === "none";
    this.emit = emit;
  }

  /** @param {Scope} scope */
  open(scope) {
    const { display } = scope;
    if (this.marks === "all" && display !== "inline") this.opened.push(scope);
    if (display === "inline") {
      if (scope.tag !== "br") return;
      if (this.row || this.line?.heading) this.gap ||= " ";
      else this.flush();
    } else if (display === "table-row" || (!this.row && looksLikeRow(scope))) {
      this.flush();
      this.gap = "";
      const isData = scope.box.height <= TALLEST.row && !query(scope.element, "table");
      this.row = isData ? { scope, cell: null, spanned: 0, merged: this.raw ? [] : cellsReaching(scope) } : null;
    } else if (this.row && isCellOf(this.row.scope, scope)) {
      this.startCell(this.row, scope);
    } else {
      this.boundary(display);
      if (!this.row && isLooseCell(scope)) this.gap = `${this.gap.trimEnd()} | `;
    }
  }

  /**
   * Keeps each cell under its column, whatever the cells before and above it span.
   * @param {NonNullable<LineWriter["row"]>} row
   * @param {Scope} cell
   */
  startCell(row, cell) {
    const { element, box } = cell;
    if (row.cell) this.endCell(row);
    while (row.merged.length && boxOf(row.merged[0]).left < box.left)
      this.gap += `${repeated(/** @type {Element} */ (row.merged.shift()))} | `;
    row.cell = cell;
    row.spanned = element instanceof HTMLTableCellElement ? Math.min(element.colSpan, 8) - 1 : 0;
  }

  /** @param {NonNullable<LineWriter["row"]>} row */
  endCell({ cell, spanned }) {
    this.endStruck();
    // A header over several columns is the header of each.
    const header = spanned && cell?.tag === "th" && this.line?.text.split(" | ").pop()?.trim().slice(0, 40);
    this.gap = `${this.gap.trimEnd()} | ${(header ? `${header} | ` : "| ").repeat(spanned)}`;
  }

  endStruck() {
    if (this.struck && this.line) this.line.text = `${this.line.text.trimEnd()}~~ `;
    this.struck = false;
  }

  /** @param {Scope} scope */
  close(scope) {
    if (this.opened.at(-1) === scope) this.opened.pop();
    if (this.row?.scope === scope) {
      if (this.line && this.row.merged.length) {
        this.endCell(this.row);
        this.line.text += this.gap + this.row.merged.map(repeated).join(" | ");
      }
      this.flush();
      this.row = null;
    } else if (scope.display !== "inline") {
      this.boundary(scope.display);
    }
  }

  /** @param {string} display */
  boundary(display) {
    if (display === "contents") return;
    this.gap ||= " ";
    if (!this.row && !display.startsWith("inline")) this.blockEnded = true;
  }

  /**
   * @param {Text} node
   * @param {Scope} scope
   * @param {string} text the node's text, or a part of it
   * @param {(share: number) => TextTraits} traitsAt is told how far down the node a line stands, from 0 to 1
   * @param {number} from where in the node the text starts
   * @returns {number} how many characters were written
   */
  write(node, scope, text, traitsAt, from = 0) {
    if (!/\S/.test(text)) {
      const [before, indent] = [this.line ? "" : this.indent, text.slice(text.lastIndexOf("\n") + 1)];
      const starts = !this.line || this.blockEnded || (text.includes("\n") && !this.row);
      if (starts && isCode(scope, text)) {
        this.flush();
        this.indent = text.includes("\n") ? indent : before + indent;
      } else if (this.line && !this.row && text.includes("\n") && keepsBreaks(scope)) this.flush();
      else if (text) this.gap ||= " ";
      return 0;
    }
    const readable = readableLength(node, scope) - from;
    if (readable <= 0) return 0;
    if (readable < text.length) text = `${text.slice(0, readable)}…`;
    if ((scope.masked ??= isMasked(scope.style))) text = "•••";
    const isMarked = this.marks === "all" || (this.marks === "numbers" && text.length < 24 && /\d/.test(text));
    const struck = isMarked && isStruckOut(scope);
    const sign = this.raw || !this.line || struck !== this.struck ? "" : signBetween(this.lastNode, node);
    this.lastNode = node;
    // Bare text in a flexible box is an item of its own, beside the elements there.
    this.moveTo(
      scope.display.endsWith("flex") && own(scope.element, "firstElementChild") ? textBox(node) : scope.box,
      text,
    );
    if (sign && this.line && !(this.row && this.gap.includes("|"))) {
      this.line.text = this.line.text.trimEnd();
      this.gap = sign;
      text = text.trimStart();
    }

    const lines = !this.row && text.includes("\n") && keepsBreaks(scope) ? text.split("\n") : [text];
    const parts = text.length > LONGEST_LINE && !this.raw ? lines.flatMap(splitLong) : lines;
    for (let n = 0; n < parts.length; n++) {
      if (n || (!this.raw && this.line && this.line.text.length > LONGEST_LINE && (this.gap || /^\s/.test(parts[n]))))
        this.flush();
      if (!this.line?.text.trim() && !this.row && /^\s/.test(parts[n]) && isCode(scope, parts[n]))
        this.indent += /^\s*/.exec(parts[n])?.[0];
      this.append(parts[n], node, n, traitsAt(n / parts.length), struck);
    }
    return text.length;
  }

  /** @param {Box | undefined} box whether something there would be on the line that is being written */
  goesOnAt(box) {
    return !this.blockEnded || (!!box && !!this.last && isBeside(this.last, box));
  }

  /**
   * Ends the line or leaves a gap in it, by where the next text stands from the last. Two numbers must not read as one.
   * @param {Box} now
   * @param {string} text
   */
  moveTo(now, text) {
    const before = this.last;
    const beside = !!before && before !== now && isBeside(before, now);
    if (this.blockEnded && !(beside && Math.max(now.height, before.height) <= TALLEST.line)) this.flush();
    else if (this.blockEnded && this.gap === " " && areTwoNumbers(this.line?.text.slice(-8) ?? "", text))
      this.gap = " | ";
    else if (beside && now.left > before.right + 2) this.gap ||= " ";
    this.blockEnded = false;
    this.last = now;
  }

  /**
   * @param {string} text
   * @param {Node} node
   * @param {number} part
   * @param {TextTraits} traits
   */
  append(text, node, part, { rank, heading, field }, struck = false) {
    if (this.line && this.line.heading !== heading && !this.row && this.gap) this.flush();
    if (!struck) this.endStruck();
    else if (!this.struck && text.trim()) [text, this.struck] = [` ~~${text.trimStart()}`, true];
    const gap = this.line || this.row ? this.gap : "";
    const line = (this.line ??= { text: "", node, part, number: 0, rank, heading, items: undefined, fields: null });
    const number = this.opened.length ? this.takeNumber() : "";
    if (number) {
      (line.items ??= []).push(number);
      text = ` ${number} ${text}`;
    }
    line.text += gap + text;
    line.rank = Math.min(line.rank, rank);
    if (field) (line.fields ??= []).push(field);
    this.gap = "";
  }

  /** The numbers that are drawn before the blocks which have just begun. A list in a cell keeps its bullets. */
  takeNumber() {
    const runsOn = (/** @type {Scope} */ { display, element }) =>
      !!this.row && !this.gap.includes("|") && display === "list-item" && !!own(element, "previousElementSibling");
    const signs = this.opened.splice(0).map((block) => numberOf(block) || (this.line && runsOn(block) ? "•" : ""));
    return signs.filter(Boolean).join(" ");
  }

  flush() {
    this.endStruck();
    const { line, indent } = this;
    this.indent = "";
    this.line = this.last = null;
    this.blockEnded = false;
    if (line || !this.row) this.gap = "";
    if (!line) return;
    line.text = squeeze(line.text);
    if (!line.text) return;
    if (indent) line.text = indent.replaceAll("\t", "    ").replace(/\s/g, " ").slice(0, 80) + line.text;
    this.emit(line);
  }
}

/** @type {(left: Box, right: Box) => boolean} */
const isBeside = (left, right) =>
  right.left >= left.right - 1 &&
  Math.min(left.bottom, right.bottom) - Math.max(left.top, right.top) > Math.min(left.height, right.height) / 2;

/** @param {CSSStyleDeclaration} style */
export function isMasked(style) {
  const dots = /** @type {CSSStyleDeclaration & {webkitTextSecurity: string}} */ (style).webkitTextSecurity;
  return !!dots && dots !== "none";
}

/** @param {Scope} scope */
function keepsBreaks({ style }) {
  const { whiteSpace } = style;
  return whiteSpace.startsWith("pre") || whiteSpace === "break-spaces";
}

/**
 * Whether space at the start of a line is indentation that means something.
 * @param {Scope} scope
 * @param {string} text
 */
function isCode(scope, text) {
  return text !== "" && (text[0] === "\u00A0" || keepsBreaks(scope)) && isMonospace(scope.element);
}

/** @param {Element} cell a merged one, as it is read in each further row that it spans */
function repeated(cell) {
  const text = visibleText(cell, LONGEST_REPEATED + 1);
  const shown = text.length > LONGEST_REPEATED || (!text && cell.firstElementChild) ? "↑" : text;
  const columns = cell instanceof HTMLTableCellElement ? Math.min(cell.colSpan, 8) : 1;
  return shown + " |".repeat(columns - 1);
}

/**
 * The lines that a person sees in some nodes. The content of fields is never among them.
 * @param {Node[]} nodes
 * @param {number} limit about how many characters are wanted
 * @param {{skip?: (element: Element) => boolean, range?: Range, budget?: number, raw?: boolean}} [options]
 * range keeps only what lies within it, budget bounds the nodes, and raw adds no mark to the text
 */
export function visibleLines(nodes, limit, { skip, range, budget = 5000, raw = false } = {}) {
  /** @type {string[]} */
  const lines = [];
  const writer = new LineWriter((line) => lines.push(line.text), raw ? "none" : "numbers");
  const traits = () => ({ rank: 0, heading: false, field: null });
  /** @type {(node: Node, parent: Scope | null) => void} */
  const visit = (node, parent) => {
    if (limit <= 0 || budget-- <= 0 || !parent || !isDrawnIn(node, parent) || (range && !range.intersectsNode(node)))
      return;
    if (node instanceof Text) {
      const from = range?.startContainer === node ? range.startOffset : 0;
      const to = Math.min(range?.endContainer === node ? range.endOffset : Infinity, from + limit + LONGEST_LINE);
      limit -= writer.write(node, parent, node.data.slice(from, to), traits, from);
    } else if (node instanceof Element && !OPAQUE.has(node.localName) && !isEditor(node) && !skip?.(node)) {
      const scope = scopeOf(node);
      if (!scope) return;
      writer.open(scope);
      for (const child of inDrawnOrder(scope)) visit(child, scope);
      writer.close(scope);
    }
  };
  for (const node of nodes) {
    const parent = parentOf(node);
    visit(node, parent && scopeOf(parent));
  }
  writer.flush();
  return lines;
}

/**
 * @param {Element} element
 * @param {number} limit
 */
export function visibleText(element, limit) {
  return visibleLines([element], limit).join(" ");
}

/**
 * Groups of four digits are left as they are: they may be a card's number.
 * @type {(before: string, after: string) => boolean}
 */
const areTwoNumbers = (before, after) =>
  /\d\s*$/.test(before) && /^\s*\d/.test(after) && !(/(^|\s)\d{4}\s*$/.test(before) && /^\s*\d{3,4}\s*$/.test(after));
