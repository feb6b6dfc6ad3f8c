// One walk of the page in the order in which it is drawn. It writes the text as lines and offers the controls, each
// with a rank.

import { decide } from "../base/decide.js";
import { OPAQUE, matches, neighboursOf, queryAll, tagOf } from "../base/dom.js";
import { overlaps } from "../base/geometry.js";
import { TALLEST } from "../base/limits.js";
import { areaOf, textBox } from "../base/measure.js";
import { CONTROLS, roleOf, unmarkedLists } from "../base/roles.js";
import { MAX_ELEMENTS } from "../base/survey.js";
import { splitLong } from "../base/text.js";
import { drawnEditorOf, isGutter } from "../see/editors.js";
import { inDrawnOrder, rowParts } from "../see/grids.js";
import { showsOnHover } from "../see/hover.js";
import { PICTURES } from "../see/legible.js";
import { LineWriter } from "../see/lines.js";
import { numberOf } from "../see/numbering.js";
import { pass } from "../see/pass.js";
import { enter, isDrawnIn, isShown, scopeOf } from "../see/scope.js";
import { hasUndrawnColumns, hasUndrawnRows } from "../see/virtual.js";
import { Candidates } from "./candidates.js";
import { TALLEST_CARD } from "./cards.js";
import { looksLikeList } from "./clickable.js";
import { badgeText, gaugeText, hasParts } from "./drawn.js";
import { Landmarks } from "./landmarks.js";
import { CLICKABLE } from "./listing.js";
import { MenuFinder } from "./menus.js";
import { CellIcons, PDF_MARK, chartLabel, embeddedMark, paintedRows } from "./pictures.js";
import { Placeholders } from "./placeholders.js";
import { MENU_SHARE, RANK, Tally, screenPlaceOf } from "./ranks.js";
import { ratingOf } from "./ratings.js";
import { Skipping } from "./skipping.js";
/** @import { Line, TextTraits } from "../see/lines.js" */
/** @import { Scope } from "../see/scope.js" */
/** @import { Candidate } from "./candidates.js" */
/** @import { Setting } from "./landmarks.js" */
/** @import { Place } from "./ranks.js" */

/** Past these a walk gives up, and the inventory says that it is partial. */
const MAX_DEPTH = 600;
const MAX_WALK_MS = parent === window ? 12_000 : 2000;

/**
 * After so many boxes in a row were skipped, only as many of the last ones are looked at: a banner may be fixed there.
 */
const LONG_RUN = 50;

/** This share of a reply may go to what the action has changed off screen. */
const CHANGED_AWAY_SHARE = 0.4;

/** A textarea's value of more characters than this is also given as lines. */
const LONG_VALUE = 200;

/** A chart's further values give way to the rest of the screen. */
const FIRST_CHART_LABELS = 31;

/** @typedef {{characters: number, elements: number}} Amount */
/** @typedef {Amount & {readsOn?: boolean}} Need */

/**
 * How far a walk has come. What a box holds is the difference between the counts at its end and at its start.
 * @typedef {object} Counts
 * @property {number} characters
 * @property {number} lines a box that was skipped counts as one
 * @property {number} headings
 * @property {number} gaps boxes that were skipped
 */

export class Walk {
  /** @type {Line[]} */
  lines = [];
  /** @type {{scope: Scope, rank: number, at: number}[]} */
  frames = [];
  /** @type {Scope[]} empty boxes that are laid over something */
  occluders = [];
  /** @type {Counts} */
  count = { characters: 0, lines: 0, headings: 0, gaps: 0 };
  /** @type {Scope[]} where each text, picture and control stood */
  drawn = [];
  /** @type {Set<Element>} the parts of rows that were read with their other parts */
  joined = new Set();
  /** @type {Set<string>} the tooltips that have been read as text */
  tooltips = new Set();
  cellIcons = new CellIcons();
  chartLabels = 0;
  visited = 0;
  partial = false;
  /** Whether a list on screen has more rows than it draws. */
  virtual = false;
  /** Whether one has more columns than it draws. */
  wide = false;
  /** Whether a large canvas is on screen. */
  canvas = false;
  deadline = performance.now() + MAX_WALK_MS;
  placeholders = new Placeholders();
  landmarks = new Landmarks();
  menus = new MenuFinder();
  writer = new LineWriter((line) => {
    line.number = this.count.lines++;
    this.lines.push(line);
    this.text.byRank[line.rank] += line.text.length + 1;
  }, "all");

  /**
   * @param {Need} need how much is wanted; Infinity for all
   * @param {Amount} budget how much of it a reply holds
   * @param {Iterable<Node>} sought what is read however full that is
   */
  constructor(need, budget = need, sought = []) {
    const tallyOf = (/** @type {keyof Amount} */ kind) => {
      const shares = { menu: MENU_SHARE[kind], changedAway: budget[kind] * CHANGED_AWAY_SHARE };
      return new Tally(need[kind], shares, !!this.landmarks.main);
    };
    this.text = tallyOf("characters");
    this.controls = new Candidates(tallyOf("elements"), this.writer, this.menus);
    const whole = need.characters === Infinity;
    this.skipping = whole ? null : new Skipping(this.text, this.controls.tally, this.landmarks, sought, !!need.readsOn);
  }

  run() {
    this.visit(document.documentElement, null, this.landmarks.outermost(), "on", 0);
    this.writer.flush();
    this.controls.number();
    return this;
  }

  /** Counts one more element, and tells whether the walk has had all its time or all its elements. */
  isExhausted() {
    this.visited++;
    if (this.visited % 256 === 0 && performance.now() > this.deadline) this.visited = Infinity;
    return this.visited > MAX_ELEMENTS;
  }

  /**
   * @param {Element} element
   * @param {Scope | null} parent
   * @param {Setting} outer
   * @param {Place} parentPlace
   * @param {number} depth
   * @returns {boolean} whether it was skipped, and all that stands further down could be
   */
  visit(element, parent, outer, parentPlace, depth) {
    if (depth > MAX_DEPTH || this.isExhausted()) {
      this.partial = true;
      return true;
    }
    if (this.joined.has(element)) return false;
    const { skipping } = this;
    if (skipping?.isSpareItem(element, outer)) {
      this.skip();
      return false;
    }
    const style = getComputedStyle(element);
    const { display } = style;
    const box = display === "none" ? null : areaOf(element);
    if (skipping && box?.height && parent && !this.writer.row && (display !== "inline" || isTall(parent))) {
      const place = screenPlaceOf(box, parent.inner.view);
      const mayBeCardsTop = place === "above" && box.bottom > parent.inner.view.top - TALLEST_CARD;
      if (place !== "on" && !mayBeCardsTop && skipping.isSurplus(element, outer, place) && style.position !== "fixed") {
        this.skip();
        return box.top >= parent.inner.view.bottom && skipping.hasEnoughControls(outer, place);
      }
    }
    const scope = box && enter(element, parent, style, box, display);
    pass.scopes.set(element, scope);
    if (scope)
      this.read(scope, outer, box.height && box.width ? screenPlaceOf(box, scope.outer.view) : parentPlace, depth);
    else this.offerUndisplayed(element, outer, parentPlace);
    return false;
  }

  skip() {
    this.writer.flush();
    this.count.lines++;
    this.count.gaps++;
  }

  /**
   * A label may stand for an input that is not displayed, and a row may display its buttons under the pointer.
   * @param {Element} box
   * @param {Setting} outer
   * @param {Place} place
   */
  offerUndisplayed(box, outer, place) {
    const mayShow = box instanceof HTMLInputElement || (!OPAQUE.has(tagOf(box)) && showsOnHover(box));
    if (!mayShow) return;
    for (const element of matches(box, CONTROLS) ? [box] : queryAll(box, CONTROLS)) {
      const role = roleOf(element);
      if (role) this.controls.offer({ element, role, outer, setting: outer }, place, this.count.lines);
    }
  }

  /**
   * @param {Scope} scope
   * @param {Setting} outer
   * @param {Place} place
   * @param {number} depth
   */
  read(scope, outer, place, depth) {
    const { element, tag } = scope;
    let role = roleOf(element, tag, scope.role);
    const looksClickable = !role && decide(CLICKABLE, { scope, outer }) === "clickable";
    if (looksClickable && !outer.control && looksLikeList(scope)) {
      unmarkedLists.add(element);
      role = "combobox";
    }
    const setting = this.landmarks.settingOf(scope, outer, role, place);
    if (setting.heading && !outer.heading) {
      this.controls.lastHeading = element;
      this.count.headings++;
    }
    const offered = role || looksClickable ? { element, role: role || "button", outer, setting } : null;
    const control = offered && this.controls.offer(offered, place, this.count.lines);
    if (control?.role === "link") this.menus.noteLink(scope);

    const { characters: charactersBefore, lines: linesBefore, headings: headingsBefore, gaps: gapsBefore } = this.count;
    const linksAtStart = this.menus.counts;
    const firstLine = this.lines.length;
    const firstControl = this.controls.list.length;
    const firstDrawn = this.drawn.length;
    this.placeholders.noteElement(scope, setting, place);
    if (role || PICTURES.has(tag)) this.drawn.push(scope);
    this.readContent(scope, setting, place, depth, control);
    const characters = this.count.characters - charactersBefore;
    const lines = this.count.lines - linesBefore;

    // A menu is ranked first, while the controls within it are still where they were counted.
    const isMenu = this.menus.endsMenu(setting, linksAtStart) && setting.zone !== "menu";
    if (isMenu) this.rankAsMenu(setting, firstLine, firstControl);
    const isPlain = role && characters && this.controls.list.length === firstControl; // most are: see MARKED
    if (control && !isPlain) {
      const inner = this.controls.list.slice(firstControl);
      const headed = this.count.headings > headingsBefore;
      this.controls.review(control, { scope, role, setting, inner, characters, lines, headed });
    }
    if (scope.inner !== scope.outer && place === "on") {
      const isListReadWhole = lines >= 3 && this.count.gaps === gapsBefore && tag !== "textarea";
      if (isListReadWhole) this.virtual ||= hasUndrawnRows(scope, this.drawn.slice(firstDrawn));
      if (characters) this.wide ||= hasUndrawnColumns(scope);
    }
    if (tag === "canvas" && place === "on") this.canvas ||= isProminent(scope);
    if (scope.position === "absolute" && !characters && !role) this.occluders.push(scope);
  }

  /**
   * @param {Scope} scope
   * @param {Setting} setting
   * @param {Place} place
   * @param {number} depth
   * @param {Candidate | null} control the element, if it is listed
   */
  readContent(scope, setting, place, depth, control) {
    const { element, tag } = scope;
    const before = this.count.characters;
    const controlsBefore = this.controls.list.length;
    this.writer.open(scope);
    if (tag === "canvas") {
      const { rows, hasMore } = paintedRows(scope);
      this.addLines(rows, scope, setting, place);
      this.virtual ||= hasMore && place === "on";
    }
    const mark = tag === "embed" || tag === "object" || tag === "iframe" ? embeddedMark(scope) : "";
    if (mark) this.addLines([mark], scope, setting, place);
    const rating = ratingOf(scope);
    if (rating) this.addDrawn(rating, scope, setting, place);
    else if (tag === "iframe" || tag === "frame" || mark === PDF_MARK) this.addFrame(scope, setting, place);
    else if (element instanceof HTMLTextAreaElement) this.addLongValue(element, control);
    else if (scope.role === "row") this.readRow(scope, setting, place, depth);
    else if (hasReadableChildren(scope)) this.readChildren(scope, setting, place, depth);
    if (this.count.characters === before) {
      const isNamed = control || setting.control; // then its name says what its icon shows
      const text = gaugeText(scope) || (!isNamed && badgeText(scope, this.tooltips));
      if (text) this.addDrawn(text, scope, setting, place);
      else if (scope.display === "table-cell" && numberOf(scope)) this.addDrawn("", scope, setting, place);
      else if (!isNamed && this.controls.list.length === controlsBefore) this.addPicture(scope, setting, place);
    }
    this.writer.close(scope);
  }

  /**
   * @param {Scope} scope one that holds no text and no control
   * @param {Setting} setting
   * @param {Place} place
   */
  addPicture(scope, setting, place) {
    const label = chartLabel(scope);
    const { row } = this.writer;
    // In a row that is only laid out as one, the icons at the two ends are ornaments.
    const isDataCell =
      row?.cell === scope && (scope.display === "table-cell" || scope.role || neighboursOf(scope.element).length > 1);
    const text = label || (isDataCell && this.cellIcons.textOf(scope));
    if (text && row) this.addDrawn(text, scope, setting, place);
    else if (text) this.addLines([text], scope, setting, this.chartLabels++ < FIRST_CHART_LABELS ? place : "below");
  }

  /**
   * @param {string[]} lines what an element shows, though it holds no text
   * @param {Scope} scope
   * @param {Setting} setting
   * @param {Place} place
   */
  addLines(lines, scope, setting, place) {
    lines.filter(Boolean).forEach((text, part) => {
      this.writer.flush();
      this.writer.append(text, scope.element, part, this.traitsOf(setting, place));
      this.writer.flush();
      this.count.characters += text.length;
    });
  }

  /**
   * @param {Scope} scope
   * @param {Setting} setting
   * @param {Place} place
   * @param {number} depth
   */
  readChildren(scope, setting, place, depth) {
    const folded = scope.tag === "details" && !(/** @type {HTMLDetailsElement} */ (scope.element).open);
    const children = inDrawnOrder(scope);
    let skipped = 0;
    for (let i = 0; i < children.length; i++) {
      const child = children[i];
      if (folded && !isDrawnIn(child, scope)) continue;
      if (skipped > LONG_RUN && i < children.length - LONG_RUN && !this.skipping?.wanted.has(child)) continue;
      if (child instanceof Text) {
        this.addText(child, scope, this.landmarks.changed.has(child) ? { ...setting, changed: true } : setting, place);
      } else if (child instanceof Element) {
        skipped = this.visit(child, scope, setting, place, depth + 1) ? skipped + 1 : 0;
      }
    }
  }

  /**
   * @param {Scope} scope
   * @param {Setting} setting
   * @param {Place} place
   * @param {number} depth
   */
  readRow(scope, setting, place, depth) {
    for (const part of rowParts(scope.element)) {
      this.joined.add(part);
      const drawn = scopeOf(part);
      if (drawn) this.readChildren(drawn, setting, place, depth);
    }
  }

  /**
   * Ranks the text and the links of a box that has just ended with the menus.
   * @param {Setting} setting
   * @param {number} firstLine
   * @param {number} firstControl
   */
  rankAsMenu({ layer }, firstLine, firstControl) {
    if (this.writer.blockEnded) this.writer.flush();
    const isOrdinary = (/** @type {{rank: number}} */ { rank }) =>
      rank >= RANK.screen || (!!layer && rank === RANK.changed);
    for (const line of this.lines.slice(firstLine)) {
      if (isOrdinary(line)) this.text.demote(line, line.text.length + 1);
    }
    for (const link of this.controls.list.slice(firstControl)) {
      if (link.role === "link" && isOrdinary(link)) this.controls.tally.demote(link, 1);
    }
  }

  /**
   * @param {Setting} setting
   * @param {Place} place
   * @returns {TextTraits}
   */
  traitsOf(setting, place) {
    return { rank: this.text.rank(setting, place), heading: setting.heading, field: setting.field };
  }

  /**
   * @param {string} text
   * @param {Scope} scope
   * @param {Setting} setting
   * @param {Place} place
   */
  addDrawn(text, scope, setting, place) {
    this.writer.moveTo(scope.box, text);
    this.writer.append(` ${text} `, scope.element, 0, this.traitsOf(setting, place));
    this.count.characters += text.length;
  }

  /**
   * @param {Text} node
   * @param {Scope} scope
   * @param {Setting} setting
   * @param {Place} place
   */
  addText(node, scope, setting, place) {
    const text = node.data;
    /** @type {DOMRect | undefined} */
    let drawn;
    const written = this.writer.write(node, scope, text, (share) => {
      if (isTall(scope)) {
        // each line of such a text has a place of its own
        drawn ??= textBox(node);
        const top = drawn.y + drawn.height * share;
        const bottom = top + Math.min(drawn.height, TALLEST.row);
        place = screenPlaceOf({ left: drawn.left, right: drawn.right, top, bottom }, scope.inner.view);
      }
      return this.traitsOf(setting, place);
    });
    if (!written) return;
    const size = Math.max(text.trim().length, 1);
    this.count.characters += size;
    this.drawn.push(scope);
    this.controls.noteText(node);
    this.menus.noteText(text, size, setting.control === "link");
    this.placeholders.noteText(node, text, setting, place);
  }

  /**
   * A long text in a textarea is also given as lines, so that all of it can be read.
   * @param {HTMLTextAreaElement} element
   * @param {Candidate | null} control
   */
  addLongValue(element, control) {
    if (!control || element.value.length <= LONG_VALUE || drawnEditorOf(element)) return;
    const traits = { rank: Math.max(control.rank, RANK.below), heading: false, field: element };
    element.value
      .split("\n")
      .flatMap(splitLong)
      .forEach((text, part) => {
        this.writer.flush();
        this.writer.append(text, element, part, traits);
      });
    this.writer.flush();
  }

  /**
   * @param {Scope} scope
   * @param {Setting} setting
   * @param {Place} place
   */
  addFrame(scope, setting, place) {
    if (setting.inert || !isShown(scope) || !overlaps(scope.box, scope.outer.reach, 8)) return;
    this.writer.flush();
    this.frames.push({ scope, rank: this.text.rank(setting, place), at: this.count.lines });
  }
}

/** @param {Scope} scope */
function isTall({ box }) {
  return box.height > 2 * pass.pageClip.view.bottom;
}

/** @param {Scope} scope */
function hasReadableChildren(scope) {
  return !OPAQUE.has(scope.tag) && !isGutter(scope.element) && (scope.tag !== "svg" || hasParts(scope));
}

/**
 * Whether a canvas is content, and not an icon or a backdrop.
 * @param {Scope} canvas
 */
function isProminent(canvas) {
  const isLarge = canvas.box.width * canvas.box.height > (innerWidth * innerHeight) / 8;
  return isLarge && isShown(canvas) && canvas.position !== "fixed" && !canvas.sentBack;
}
