// Turns visible text into lines, as it stands on the screen: a block is a line, and so is a table's row.

/**
 * @typedef {object} Line
 * @property {string} text
 * @property {Node} node its first text node
 * @property {number} part which of that node's lines it starts with
 * @property {number} rank
 * @property {boolean} heading
 * @property {Element[] | null} fields the fields whose content it shows
 */

/** @typedef {{rank: number, heading: boolean, field: Element | null}} TextTraits */

/** Elements whose children are never drawn as text. */
const OPAQUE = new Set(["script", "style", "noscript", "noframes", "template", "head", "title", "desc", "defs", "symbol", "metadata", "datalist",
  "select", "textarea", "iframe", "frame", "object", "embed", "canvas", "video", "audio", "progress", "meter", "img"]);

/** A longer line is ended at the next text node, so that no line is much more than a budget needs. */
const LONGEST_LINE = 2000;

/** The tallest box that is taken for one line of text, and the tallest row that is taken for data rather than layout. */
const TALLEST = { line: 64, row: 240 };

class LineWriter {
  /** @type {Line | null} */
  line = null;
  /** @type {Scope | null} where the last text stood */
  last = null;
  /** What stands between the last text and the next, if they turn out to be on one line. */
  gap = "";
  blockEnded = false;
  /** @type {{element: Element, cells: number} | null} */
  row = null;

  /** @param {(line: Line) => void} emit */
  constructor(emit) {
    this.emit = emit;
  }

  /** @param {Scope} scope */
  open({ element, display, box }) {
    if (display === "inline") {
      if (element.localName === "br") this.row ? (this.gap ||= " ") : this.flush();
    } else if (display === "table-row") {
      this.flush();
      this.row = box.height <= TALLEST.row && !element.querySelector("table") ? { element, cells: 0 } : null;
    } else if (display === "table-cell" && this.row) {
      if (this.row.cells) this.gap = `${this.gap.trimEnd()} | `;
      this.row.cells++;
      for (let span = Math.min(/** @type {HTMLTableCellElement} */ (element).colSpan, 8); span > 1 && this.line; span--) this.gap += "| ";
    } else {
      this.boundary(display);
      if (display !== "contents" && /cell$|header$/.test(own(element, "role") ?? "")) this.gap = `${this.gap.trimEnd()} | `;
    }
  }

  /** @param {Scope} scope */
  close({ element, display }) {
    if (this.row?.element === element) {
      this.flush();
      this.row = null;
    } else if (display !== "inline") {
      this.boundary(display);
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
   * @param {(share: number) => TextTraits} traitsAt is told how far down the node a line stands, from 0 to 1
   * @returns {number} how many characters were written
   */
  write(node, scope, traitsAt, text = node.data) {
    if (!/\S/.test(text)) {
      if (text.includes("\n") && keepsBreaks(scope) && !this.row) this.flush();
      else if (text) this.gap ||= " ";
      return 0;
    }
    if (!isReadable(node, scope)) return 0;
    if (scope.style.getPropertyValue("-webkit-text-security") !== "none") text = "•••";
    else if (text.length < 24 && /\d/.test(text) && isStruckOut(scope)) text = ` ~~${text.trim()}~~ `;

    if (this.last && this.last !== scope) {
      const [before, now] = [this.last.box, scope.box];
      const beside = now.left >= before.right - 1 && Math.min(now.bottom, before.bottom) - Math.max(now.top, before.top) > Math.min(now.height, before.height) / 2;
      if (this.blockEnded && !(beside && Math.max(now.height, before.height) <= TALLEST.line)) this.flush();
      else if (beside && now.left > before.right + 2) this.gap ||= " ";
    } else if (this.blockEnded) {
      this.flush();
    }
    this.blockEnded = false;
    this.last = scope;

    const broken = text.includes("\n") && !this.row && keepsBreaks(scope);
    const parts = broken ? text.split("\n") : [text];
    parts.flatMap(splitLong).forEach((part, n, all) => {
      if (n || (this.line && this.line.text.length > LONGEST_LINE && (this.gap || /^\s/.test(part)))) this.flush();
      this.append(part, node, n, traitsAt(n / all.length));
    });
    return text.length;
  }

  /**
   * @param {string} text
   * @param {Node} node
   * @param {number} part
   * @param {TextTraits} traits
   */
  append(text, node, part, { rank, heading, field }) {
    if (this.line && this.line.heading !== heading && !this.row && this.gap) this.flush();
    const gap = this.line || this.row ? this.gap : "";
    const line = (this.line ??= { text: "", node, part, rank, heading, fields: null });
    line.text += gap + text;
    line.rank = Math.min(line.rank, rank);
    if (field) (line.fields ??= []).push(field);
    this.gap = "";
  }

  flush() {
    const { line } = this;
    this.line = this.last = null;
    this.blockEnded = false;
    if (line || !this.row) this.gap = "";
    if (line && (line.text = squeeze(line.text))) this.emit(line);
  }
}

/** @param {string} text */
function squeeze(text) {
  return text.replace(/\s+/g, " ").trim();
}

/** @param {Scope} scope */
function keepsBreaks({ style }) {
  return style.whiteSpace.startsWith("pre") || style.whiteSpace === "break-spaces";
}

/**
 * A crossed-out price must not read as the price.
 * @param {Scope} scope
 */
function isStruckOut({ style, parent }) {
  return style.textDecorationLine.includes("line-through") || !!parent?.style.textDecorationLine.includes("line-through");
}

/**
 * Cuts a very long text at spaces.
 * @param {string} text
 */
function splitLong(text) {
  const parts = [];
  let start = 0;
  for (let end; (end = text.indexOf(" ", start + LONGEST_LINE)) >= 0; start = end) parts.push(text.slice(start, end));
  return [...parts, text.slice(start)];
}

/**
 * The lines that a person sees in some nodes. The content of fields is never among them.
 * @param {Node[]} nodes
 * @param {number} limit about how many characters are wanted
 * @param {{skip?: (element: Element) => boolean, range?: Range}} [options] range keeps only what lies within it
 */
function visibleLines(nodes, limit, { skip, range } = {}) {
  /** @type {string[]} */
  const lines = [];
  const writer = new LineWriter((line) => lines.push(line.text));
  const traits = () => ({ rank: 0, heading: false, field: null });
  let budget = 5000;
  /** @type {(node: Node, parent: Scope | null) => void} */
  const visit = (node, parent) => {
    if (limit <= 0 || budget-- <= 0 || !parent || !isDrawnIn(node, parent) || (range && !range.intersectsNode(node))) return;
    if (node instanceof Text) {
      const text = node.data.slice(range?.startContainer === node ? range.startOffset : 0, range?.endContainer === node ? range.endOffset : undefined);
      limit -= writer.write(node, parent, traits, text);
    } else if (node instanceof Element && !OPAQUE.has(node.localName) && !isEditor(node) && !skip?.(node)) {
      const scope = scopeOf(node);
      if (!scope) return;
      writer.open(scope);
      for (const child of childrenOf(node)) visit(child, scope);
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
function visibleText(element, limit) {
  return visibleLines([element], limit).join(" ");
}
