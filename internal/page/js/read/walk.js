// One walk of the page in the order in which it is drawn. Each line and control gets a rank, and once the budget is
// filled by better ones, boxes that are off screen are passed over.

import {
  OPAQUE, attribute, boxOf, childrenOf, closest, isWithin, matches, own, parentOf, query, queryAll, rootOf, tagOf,
} from "../base/dom.js";
import { areaOf, overlaps, textBox } from "../base/geometry.js";
import { TALLEST } from "../base/limits.js";
import { listening } from "../base/registry.js";
import { CONTROLS, TOGGLE_ROLES, VALUE_ROLES, roleOf, unmarkedLists } from "../base/roles.js";
import { MAX_ELEMENTS } from "../base/survey.js";
import { splitLong, sumsIn } from "../base/text.js";
import { currentWatch } from "../base/watch.js";
import { drawnEditorOf, isGutter } from "../see/editors.js";
import { inDrawnOrder, rowParts } from "../see/grids.js";
import { hoverRowOf, showsOnHover } from "../see/hover.js";
import { PICTURES, isHiddenWording } from "../see/legible.js";
import { LineWriter } from "../see/lines.js";
import { pass } from "../see/pass.js";
import { enter, isDrawnIn, isShown, scopeOf } from "../see/scope.js";
import { surfacesOf } from "../see/surfaces.js";
import { hasUndrawnColumns, hasUndrawnRows } from "../see/virtual.js";
import { isOwnControl, looksClickable, looksLikeList } from "./clickable.js";
import { isDraggable } from "./draggable.js";
import { gaugeText, hasParts, markText } from "./drawn.js";
import { Placeholders } from "./placeholders.js";
import {
  Landmarks, MENU, MENU_REST, MENU_SHARE, RANK, Tally, isOneOfCrowd, neverPassedOver, placeOf,
} from "./ranks.js";
/** @import { Line } from "../see/lines.js" */
/** @import { Scope } from "../see/scope.js" */
/** @import { Place, Setting } from "./ranks.js" */

/** Past these a walk gives up, and the inventory says that it is partial. */
const MAX_DEPTH = 600;
const MAX_WALK_MS = parent === window ? 12_000 : 2000;

/** After so many boxes in a row were passed over, only as many of the last ones are looked at: a banner may be fixed there. */
const LONG_RUN = 50;

/** @typedef {{characters: number, elements: number}} Amount */

/**
 * @typedef {object} Candidate
 * @property {Element} element
 * @property {string} role
 * @property {number} rank
 * @property {number} at the number of the line that it stands in
 * @property {Line | null} line that line, while its number is not known
 * @property {boolean} inMenu
 * @property {boolean} leads it has no words, and stands before those of its line
 * @property {boolean} draggable
 * @property {boolean} onHover it shows only under the pointer
 * @property {Element | null} heading the last heading before it
 */

/**
 * How far a walk has come. What a box holds is the difference between the counts at its end and at its start.
 * @typedef {object} Counts
 * @property {number} controls
 * @property {number} characters
 * @property {number} lines
 * @property {number} headings
 * @property {number} links those of one line that are not yet known to be a menu's
 * @property {number} linkCharacters
 * @property {number} otherCharacters
 * @property {number} gaps boxes that were passed over
 */

export class Walk {
  /** @type {(Line & {number: number})[]} */
  lines = [];
  /** @type {(Candidate | null)[]} */
  candidates = [];
  /** @type {{scope: Scope, rank: number, at: number}[]} */
  frames = [];
  /** @type {Scope[]} empty boxes that are laid over something */
  occluders = [];
  /** @type {Counts} */
  count = { controls: 0, characters: 0, lines: 0, headings: 0, links: 0, linkCharacters: 0, otherCharacters: 0, gaps: 0 };
  /** @type {Element | null} */
  lastHeading = null;
  /** @type {Scope[]} where each text, picture and control stood */
  drawn = [];
  /** @type {Set<Element>} the parts of rows that were read with their other parts */
  joined = new Set();
  /** @type {Candidate[]} the controls since the last text */
  unplaced = [];
  /** @type {Set<string>} */
  links = new Set();
  linkRun = 0;
  visited = 0;
  partial = false;
  /** Whether a list on screen has more than it draws. */
  virtual = false;
  /** Whether one has more columns than it draws, and whether a large canvas is on screen. */
  wide = false;
  canvas = false;
  /** @type {Set<string>} the tooltips that have been read as text */
  marks = new Set();
  deadline = performance.now() + MAX_WALK_MS;
  placeholders = new Placeholders();
  landmarks = new Landmarks();
  changed = this.landmarks.changed;
  restyled = this.landmarks.restyled;
  writer = new LineWriter((line) => {
    line.number = this.count.lines++;
    this.lines.push(line);
    this.text.byRank[line.rank] += line.text.length + 1;
  });

  /**
   * @param {Amount} need how much is wanted; Infinity for all
   * @param {Amount} budget how much of it a reply holds
   * @param {Iterable<Node>} wanted what is read however full that is
   */
  constructor(need, budget = need, wanted = []) {
    const hasMain = !!this.landmarks.main;
    this.text = new Tally(need.characters, { menu: MENU_SHARE.characters, changedAway: budget.characters / 2.5 }, hasMain);
    this.controls = new Tally(need.elements, { menu: MENU_SHARE.controls, changedAway: budget.elements / 2.5 }, hasMain);
    this.whole = need.characters === Infinity;
    this.wanted = new Set(this.whole ? [] : [...neverPassedOver(this.landmarks), ...wanted]);
  }

  run() {
    this.visit(document.documentElement, null, this.landmarks.outermost(), "on", 0);
    this.writer.flush();
    this.numberCandidates();
    return this;
  }

  /** Gives the controls their lines' numbers, which never go back. An icon among the words of a line is on that line. */
  numberCandidates() {
    const candidates = this.candidates.filter((candidate) => candidate !== null);
    let [last, next] = [0, Infinity];
    for (const candidate of candidates.toReversed()) {
      if (candidate.line && !candidate.leads) next = candidate.line.number;
      else if (candidate.at > next) Object.assign(candidate, { at: next, leads: false });
    }
    for (const candidate of candidates) last = candidate.at = Math.max(last, candidate.line?.number ?? candidate.at);
  }

  get exhausted() {
    if (++this.visited % 256 === 0 && performance.now() > this.deadline) this.visited = Infinity;
    return this.visited > MAX_ELEMENTS;
  }

  /**
   * @param {Element} element
   * @param {Scope | null} parent
   * @param {Setting} outer
   * @param {Place} parentPlace
   * @param {number} depth
   * @returns {boolean} whether it was passed over, and all that stands further down could be
   */
  visit(element, parent, outer, parentPlace, depth) {
    if (depth > MAX_DEPTH || this.exhausted) return (this.partial = true);
    if (this.joined.has(element)) return false;
    if (outer.zone === "menu" && this.isSpareItem(element, outer)) return this.passOver();
    const style = getComputedStyle(element);
    const { display } = style;
    const box = display === "none" ? null : areaOf(element);
    if (!this.whole && box?.height && parent && !this.writer.row && (display !== "inline" || isTall(parent))) {
      const place = placeOf(box, parent.inner.view);
      if (place !== "on" && this.isSurplus(element, outer, place) && style.position !== "fixed") {
        this.passOver();
        return box.top >= parent.inner.view.bottom && this.controls.isFullAt(this.controls.rank(outer, place));
      }
    }
    const scope = box && enter(element, parent, style, box, display);
    pass.scopes.set(element, scope);
    if (scope) this.read(scope, outer, scope.box.height && scope.box.width ? placeOf(scope.box, scope.outer.view) : parentPlace, depth);
    // The label of a styled checkbox stands for an input that is not displayed.
    else if (element instanceof HTMLInputElement && !outer.inert) this.offer(element, roleOf(element), outer, parentPlace);
    else if (!outer.inert && !OPAQUE.has(tagOf(element)) && showsOnHover(element)) {
      for (const control of matches(element, CONTROLS) ? [element] : queryAll(element, CONTROLS)) this.offer(control, roleOf(control), outer, parentPlace);
    }
    return false;
  }

  /**
   * Whether nothing in a box that is off screen could still fit.
   * @param {Element} element
   * @param {Setting} setting
   * @param {Place} place
   */
  isSurplus(element, setting, place) {
    if (!this.text.isFullAt(this.text.rank(setting, place)) || this.wanted.has(element)) return false;
    const mayHangIntoView = place === "above" && own(element, "scrollHeight") > own(element, "clientHeight") + TALLEST.line;
    if (mayHangIntoView) return false;
    if (this.controls.isFullAt(this.controls.rank(setting, place))) return true;
    return !listening.has(element) && !rootOf(element) && !matches(element, CONTROLS) && !query(element, CONTROLS);
  }

  /**
   * Whether a menu's item would not be shown wherever it stands, because of those before it.
   * @param {Element} element
   * @param {Setting} setting
   */
  isSpareItem(element, { layer, changed }) {
    if (this.whole || layer || changed || !this.controls.hasMenus(MENU_REST.controls) || !this.text.hasMenus(MENU_REST.characters)) return false;
    return !this.wanted.has(element) && matches(element, ":is(a, li):not(:hover)") && !query(element, ":is(button, input, select, textarea, [contenteditable], [role=searchbox], [role=combobox])");
  }

  passOver() {
    this.writer.flush();
    this.count.lines++;
    this.count.gaps++;
    return false;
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
    let guessed = !role && looksClickable(scope, outer);
    if (guessed && !outer.control && looksLikeList(scope)) {
      unmarkedLists.add(element);
      [role, guessed] = ["combobox", false];
    }
    const setting = this.landmarks.settingOf(scope, outer, role, place);
    if (setting.heading && !outer.heading) {
      this.lastHeading = element;
      this.count.headings++;
    }
    const partOfField = outer.field && outer.control !== "combobox" && (role === "link" || role === "spinbutton" || role === "textbox");
    const isChoice = outer.control === "combobox" && isDrawnChoice(scope, role);
    const slot = setting.inert || partOfField || isChoice ? -1 : this.offer(element, guessed ? "button" : role, setting, place);
    if (role === "link" && slot >= 0) this.countLink(scope);
    const start = { ...this.count };
    const firstLine = this.lines.length;
    const firstCandidate = this.candidates.length;
    const firstDrawn = this.drawn.length;
    this.placeholders.noteElement(scope, setting, place);
    if (role || PICTURES.has(tag)) this.drawn.push(scope);

    this.writer.open(scope);
    if (tag === "iframe" || tag === "frame") this.addFrame(scope, setting, place);
    else if (element instanceof HTMLTextAreaElement) this.addLongValue(element, slot);
    else if (scope.role === "row") this.readRow(scope, setting, place, depth);
    else if (!OPAQUE.has(tag) && !isGutter(element) && (tag !== "svg" || hasParts(scope))) this.readChildren(scope, setting, place, depth);
    const drawn = this.count.characters === start.characters && (gaugeText(scope) || (slot < 0 && !setting.control && markText(scope, this.marks)));
    if (drawn) this.addDrawn(drawn, scope, setting, place);
    if (tag === "canvas" && place === "on" && scope.box.width * scope.box.height > (innerWidth * innerHeight) / 8 && isShown(scope)) this.canvas ||= scope.position !== "fixed" && !scope.sunk;
    this.writer.close(scope);

    if (slot >= 0 && !this.staysListed(scope, role, setting, start, slot)) this.withdraw(slot);
    if (this.count.links - start.links > MENU.links) this.findMenu(setting, start, firstLine, firstCandidate);
    if (scope.inner !== scope.outer && place === "on") {
      const isListReadWhole = this.count.lines - start.lines >= 3 && this.count.gaps === start.gaps && tag !== "textarea";
      if (isListReadWhole) this.virtual ||= hasUndrawnRows(scope, this.drawn.slice(firstDrawn));
      if (this.count.characters > start.characters) this.wide ||= hasUndrawnColumns(scope);
    }
    if (scope.position === "absolute" && this.count.characters === start.characters && !role) this.occluders.push(scope);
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
    for (let i = 0, passed = 0; i < children.length; i++) {
      const child = children[i];
      if (folded && !isDrawnIn(child, scope)) continue;
      if (passed > LONG_RUN && i < children.length - LONG_RUN && !this.wanted.has(child)) continue;
      if (child instanceof Text) this.addText(child, scope, this.changed.has(child) ? { ...setting, changed: true } : setting, place);
      else if (child instanceof Element) passed = this.visit(child, scope, setting, place, depth + 1) ? passed + 1 : 0;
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
   * @param {string} text
   * @param {Scope} scope
   * @param {Setting} setting
   * @param {Place} place
   */
  addDrawn(text, scope, setting, place) {
    this.writer.moveTo(scope.box, text);
    this.writer.append(` ${text} `, scope.element, 0, { rank: this.text.rank(setting, place), heading: setting.heading, field: setting.field });
    this.count.characters += text.length;
  }

  /**
   * Lists a control, if a person could use it.
   * @param {Element} element
   * @param {string} role
   * @param {Setting} setting
   * @param {Place} place
   * @returns {number} its index among the candidates, or -1
   */
  offer(element, role, setting, place) {
    const shown = !!role && surfacesOf(element).length > 0;
    const row = !shown && role && roleOf(element) && hoverRowOf(element);
    // When an action has left the pointer on one row, that row's buttons are the ones that are meant.
    if (!shown && (!row || (currentWatch?.target && query(parentOf(row) ?? row, ":scope > :hover")))) return -1;
    const inMenu = setting.zone === "menu";
    // The search box is no part of the menu that it stands in.
    let rank = this.controls.rank(inMenu && place === "on" && VALUE_ROLES.has(role) ? { ...setting, zone: "other" } : setting, place);
    if (role === "link" && rank >= RANK.screen && this.isMinorLink(element, setting)) rank = RANK.menu;
    if (role === "button" && rank >= RANK.screen && isOneOfCrowd(element, this.unplaced)) rank = RANK.menu;
    // A form beside the main content is worth more than the links of the menus.
    if (rank === RANK.menu && !inMenu && role !== "link" && "form" in element && element.form) rank = RANK.above;
    if (rank >= RANK.screen && (!shown || (role === "link" && !this.controls.isFullAt(rank) && this.isRepeatedLink(element, inMenu)))) rank = Math.max(rank, RANK.above);
    if (element === currentWatch?.target) rank = Math.min(rank, RANK.changed);
    this.controls.byRank[rank]++;
    this.count.controls++;
    const scope = pass.scopes.get(element);
    const line = this.writer.goesOnAt(scope?.box) ? this.writer.line : null;
    const at = this.count.lines + Number(!!this.writer.line);
    const candidate = { element, role, rank, at, line, inMenu, leads: !line, onHover: !shown, draggable: !!scope && isDraggable(scope), heading: inMenu ? null : this.lastHeading };
    this.unplaced.push(candidate);
    return this.candidates.push(candidate) - 1;
  }

  /** @param {Text} node has just been written: its line is that of the controls around it */
  place(node) {
    if (!this.unplaced.length) return;
    for (const candidate of this.unplaced.splice(0)) {
      if (this.writer.line && isWithin(node, candidate.element)) Object.assign(candidate, { line: this.writer.line, leads: false });
    }
  }

  /**
   * A footnote's mark, or one of a long run of links that no box sets apart as a menu.
   * @param {Element} link
   * @param {Setting} setting
   */
  isMinorLink(link, { zone }) {
    return pass.scopes.get(link)?.parent?.tag === "sup" || (this.linkRun >= MENU.links && zone === "other");
  }

  /**
   * @param {Element} link such as an author's name in every row
   * @param {boolean} inMenu a menu's link takes nothing from the same link in the content
   */
  isRepeatedLink(link, inMenu) {
    const href = attribute(link, "href");
    if (!href || /#|^\s*(?!http)[a-z]+:/i.test(href)) return false;
    // A script may tell the links of one address apart by their data.
    const data = link.getAttributeNames().filter((name) => name.startsWith("data-")).map((name) => attribute(link, name));
    return this.links.size === this.links.add(`${inMenu} ${href} ${data} ${link.textContent?.trim()}`).size;
  }

  /** @param {Scope} scope */
  countLink({ box }) {
    const isCard = box.height > TALLEST.line;
    this.linkRun = isCard ? 0 : this.linkRun + 1;
    if (!isCard) this.count.links++;
  }

  /**
   * Judges a control again, now that its content is known.
   * @param {Scope} scope
   * @param {string} role "" if it only looked clickable
   * @param {Setting} setting
   * @param {Counts} start
   * @param {number} slot
   */
  staysListed(scope, role, setting, start, slot) {
    const { count } = this;
    const controls = count.controls - start.controls;
    const characters = count.characters - start.characters;
    if (role === "listbox") return !controls || scope.tag === "select" || setting.layer !== "popup";
    if (role === "combobox" && this.candidates.slice(slot + 1).some((inner) => inner?.role === role && inner.element.localName === "input")) return false;
    if (controls > 0 && TOGGLE_ROLES.has(role) && matches(scope.element, "[aria-checked]")) this.withdrawInputOf(slot);
    if (role && controls > 0 && (controls === 1 || role === "menuitem") && this.isWrapper(scope, role, slot)) return false;
    if (role) return characters > 0 || !isHiddenWording(scope);
    const inside = { controls, characters, lines: count.lines - start.lines, headed: count.headings > start.headings };
    return isOwnControl(scope, inside, this.candidates.slice(slot + 1, slot + 7));
  }

  /**
   * Of two controls that are one to a person, the one that tells more is kept: the outer, if it has a state or an address.
   * @param {Scope} scope
   * @param {string} role
   * @param {number} slot
   */
  isWrapper({ element }, role, slot) {
    const index = this.candidates.findLastIndex((candidate) => candidate !== null);
    const inner = /** @type {Candidate} */ (this.candidates[index]);
    const pressed = /^(button|link|menuitem|tab|option|treeitem)$/;
    if (index <= slot || !pressed.test(role) || !/^(button|link)$/.test(inner.role)) return false;
    if (role === "menuitem" && !matches(element, "[href], [aria-expanded], [aria-haspopup]") && !childrenOf(element).some((node) => node instanceof Text && node.data.trim()) &&
      queryAll(element, ":scope > *").every((child) => matches(child, CONTROLS) || query(child, CONTROLS))) return true;
    const [words, theirs] = [element, inner.element].map((box) => own(box, "textContent")?.trim());
    if (words !== theirs || (!words && boxOf(inner.element).width < boxOf(element).width / 2)) return false;
    if (!matches(element, "[href], [aria-selected], [aria-expanded], [aria-checked]")) return true;
    this.withdraw(index);
    return false;
  }

  /** @param {number} slot a toggle that states whether it is on; the input inside it is the same toggle over again */
  withdrawInputOf(slot) {
    const inputs = this.candidates.slice(slot + 1).filter((inner) => inner && TOGGLE_ROLES.has(inner.role) && inner.element.localName === "input");
    if (inputs.length === 1) this.withdraw(this.candidates.lastIndexOf(inputs[0]));
  }

  /** @param {number} slot */
  withdraw(slot) {
    this.controls.byRank[/** @type {Candidate} */ (this.candidates[slot]).rank]--;
    this.count.controls--;
    this.candidates[slot] = null;
  }

  /**
   * Ranks a box that has just ended as a menu, if it holds little but short links.
   * @param {Setting} setting
   * @param {Counts} start
   * @param {number} firstLine
   * @param {number} firstCandidate
   */
  findMenu({ zone, layer, changed }, start, firstLine, firstCandidate) {
    const { count } = this;
    const [inLinks, besides] = [count.linkCharacters - start.linkCharacters, count.otherCharacters - start.otherCharacters];
    if (zone === "main" || changed || (layer && layer !== "floating")) return;
    if (inLinks > (count.links - start.links) * MENU.characters || inLinks < (inLinks + besides) * MENU.share) return;
    Object.assign(count, { links: start.links, linkCharacters: start.linkCharacters, otherCharacters: start.otherCharacters });
    this.linkRun = 0;
    if (zone === "menu") return;
    if (this.writer.blockEnded) this.writer.flush();
    const isOrdinary = (/** @type {{rank: number}} */ { rank }) => rank >= RANK.screen || (!!layer && rank === RANK.changed);
    for (const line of this.lines.slice(firstLine)) if (isOrdinary(line)) this.text.demote(line, line.text.length + 1);
    for (const link of this.candidates.slice(firstCandidate)) if (link?.role === "link" && isOrdinary(link)) this.controls.demote(link, 1);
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
        const { left, right, y, height } = (drawn ??= textBox(node));
        const top = y + height * share;
        place = placeOf({ left, right, top, bottom: top + Math.min(height, TALLEST.row) }, scope.inner.view);
      }
      return { rank: this.text.rank(setting, place), heading: setting.heading, field: setting.field };
    });
    if (!written) return;
    this.place(node);
    const inLink = setting.control === "link";
    const size = Math.max(text.trim().length, 1);
    this.count.characters += size;
    this.count[inLink ? "linkCharacters" : "otherCharacters"] += size;
    this.drawn.push(scope);
    // A price makes a link a product's.
    if (inLink ? sumsIn(text).length : this.linkRun && /\p{L}{2}|\d\d/u.test(text)) {
      this.linkRun = 0;
      if (inLink) this.count.otherCharacters += MENU.characters;
    }
    this.placeholders.noteText(node, text, setting, place);
  }

  /**
   * A long text in a textarea is also given as lines, so that all of it can be read.
   * @param {HTMLTextAreaElement} element
   * @param {number} slot
   */
  addLongValue(element, slot) {
    const candidate = this.candidates[slot];
    if (!candidate || element.value.length <= 200 || drawnEditorOf(element)) return;
    element.value.split("\n").flatMap(splitLong).forEach((text, part) => {
      this.writer.flush();
      this.writer.append(text, element, part, { rank: Math.max(candidate.rank, RANK.below), heading: false, field: element });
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

/**
 * Whether a control within a custom list only shows what is chosen: a read-only box, or a list that has not dropped down.
 * @param {Scope} scope
 * @param {string} role
 */
function isDrawnChoice({ element, box }, role) {
  if (role === "textbox") return matches(element, "[aria-readonly=true]:not(input, textarea)");
  if (role !== "listbox" && role !== "option") return false;
  const list = closest(element, "[role=combobox]");
  return !!list && overlaps(boxOf(list), box, 8) && box.height <= boxOf(list).height;
}
