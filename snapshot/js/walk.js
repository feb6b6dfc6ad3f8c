// One walk of the page in the order in which it is drawn. Each line and control gets a rank, and once the budget is
// filled by better ones, boxes that are off screen are passed over.

/** What comes first when not everything fits. snapshot/inventory.go has the same numbers. */
const RANK = { popup: 0, dialog: 1, changed: 2, restOfDialog: 3, changedAway: 4, screen: 5, menuOnScreen: 6, below: 7, above: 8, menu: 9 };

/** How much of the menus that are on screen ranks above the rest of the content, and how many links in a row make a menu. */
const MENU = { controls: 16, characters: 300, run: 24 };

/** Past these a walk gives up, and the inventory says that it is partial. */
const MAX_DEPTH = 600;
const MAX_WALK_MS = 6000;

const DIALOGS = "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true], :popover-open";
const HEADINGS = "h1, h2, h3, h4, h5, h6, [role=heading]";

/**
 * What an element inherits from those around it.
 * @typedef {object} Setting
 * @property {"main" | "other" | "menu"} zone
 * @property {"" | "dialog" | "popup" | "floating"} layer
 * @property {boolean} changed by the last action
 * @property {boolean} inert
 * @property {boolean} heading
 * @property {string} control the role of the control that it is part of
 * @property {Element | null} field the field whose content it is
 */

/** @typedef {"on" | "above" | "below"} Place where something is, relative to the screen */

/**
 * @typedef {object} Candidate
 * @property {Element} element
 * @property {string} role
 * @property {number} rank
 * @property {number} at the number of the line that it stands in
 * @property {Element | null} heading the last heading before it
 */

/** @type {(box: DOMRect, view: Area) => Place} */
const placeOf = (box, view) => (overlaps(box, view) ? "on" : box.bottom <= view.top ? "above" : "below");

class Walk {
  /** @type {(Line & {number: number})[]} */
  lines = [];
  /** @type {(Candidate | null)[]} */
  candidates = [];
  /** @type {{element: Element, rank: number, at: number}[]} */
  frames = [];
  /** @type {Element | null} */
  lastHeading = null;
  /** How many characters and controls there are of each rank. */
  characters = Array(RANK.menu + 1).fill(0);
  controls = Array(RANK.menu + 1).fill(0);
  lineNumber = 0;
  written = 0;
  listed = 0;
  linkRun = 0;
  visited = 0;
  passedOver = false;
  partial = false;
  deadline = performance.now() + MAX_WALK_MS;
  placeholders = new Placeholders();
  writer = new LineWriter((line) => {
    this.lines.push(Object.assign(line, { number: this.lineNumber++ }));
    this.characters[line.rank] += line.text.length + 1;
  });

  /** @param {{characters: number, elements: number}} need how much is wanted; Infinity for all */
  constructor(need) {
    this.need = need;
    this.main = everywhere("main, [role=main]").find((element) => element.checkVisibility());
    this.modals = everywhere("dialog:modal");
    this.changed = currentWatch?.changed ?? new Set();
    this.restyled = currentWatch?.restyled ?? new Set();
    this.opened = new Set(everywhere("[aria-expanded=true][aria-haspopup], [aria-expanded=true][role=combobox]").flatMap((element) => [...referredBy(element, "aria-controls"), ...referredBy(element, "aria-owns")]));
    /** @type {Set<Node>} what is never passed over, with its ancestors */
    this.wanted = new Set();
    if (need.characters === Infinity) return;
    const outline = [...document.querySelectorAll("h1, h2, h3")].slice(0, 30);
    const inFront = [0.5, 0.95].map((share) => document.elementFromPoint(innerWidth / 2, innerHeight * share));
    for (const start of [this.main, focusedElement(), ...inFront, ...outline, ...everywhere(DIALOGS), ...this.opened, ...found.frames, ...this.changed, ...this.restyled]) {
      for (let node = start; node && !this.wanted.has(node); node = parentOf(node)) this.wanted.add(node);
    }
  }

  run() {
    this.visit(document.documentElement, null, { zone: "other", layer: "", changed: false, inert: this.modals.length > 0, heading: false, control: "", field: null }, "on", 0);
    this.writer.flush();
  }

  /**
   * @param {Setting} setting
   * @param {Place} place
   * @param {number[]} used how much there is of each rank, of lines or of controls
   * @param {"characters" | "controls"} what
   */
  rank({ zone, layer, changed, control }, place, used, what) {
    const on = place === "on";
    if (layer === "popup") return on ? RANK.popup : RANK.restOfDialog;
    if (layer === "dialog") return on ? RANK.dialog : RANK.restOfDialog;
    if (changed && on) return RANK.changed;
    if (changed && used[RANK.changedAway] < (what === "controls" ? this.need.elements : this.need.characters) / 3) return RANK.changedAway;
    if (zone === "menu") return on && used[RANK.menuOnScreen] < MENU[what] ? RANK.menuOnScreen : RANK.menu;
    if (control === "link" && this.linkRun > MENU.run && zone !== "main") return RANK.menu;
    if (on) return layer ? RANK.changed : RANK.screen;
    return this.main && zone !== "main" ? RANK.menu : RANK[place];
  }

  /**
   * Whether nothing in a box that is off screen could still fit.
   * @param {Element} element
   * @param {Setting} setting
   * @param {Place} place
   */
  isSurplus(element, setting, place) {
    /** @type {(used: number[], rank: number) => number} */
    const upTo = (used, rank) => used.reduce((sum, amount, r) => (r <= rank ? sum + amount : sum), 0);
    const { characters, controls, need } = this;
    if (this.wanted.has(element) || upTo(characters, this.rank(setting, place, characters, "characters")) < need.characters) return false;
    if (place === "above" && own(element, "scrollHeight") > own(element, "clientHeight") + TALLEST.line) return false; // its content may hang down into view
    if (upTo(controls, this.rank(setting, place, controls, "controls")) >= need.elements) return true;
    return !listening.has(element) && !rootOf(element) && !Element.prototype.matches.call(element, CONTROLS) && !Element.prototype.querySelector.call(element, CONTROLS);
  }

  /**
   * @param {Element} element
   * @param {Scope | null} parent
   * @param {Setting} outer
   * @param {Place} parentPlace
   * @param {number} depth
   */
  visit(element, parent, outer, parentPlace, depth) {
    if (depth > MAX_DEPTH || this.visited > MAX_ELEMENTS || (++this.visited % 256 === 0 && performance.now() > this.deadline)) {
      if (depth <= MAX_DEPTH) this.visited = Infinity;
      this.partial = true;
      return;
    }
    const style = getComputedStyle(element);
    const { display } = style;
    const box = display === "none" ? null : boxOf(element);
    if (box && parent && box.height && (display !== "inline" || parent.box.height > 2 * innerHeight) && !this.writer.row) {
      const place = placeOf(box, parent.inner.view);
      if (place !== "on" && this.isSurplus(element, outer, place) && style.position !== "fixed") {
        this.writer.flush();
        this.lineNumber++;
        this.passedOver = true;
        return;
      }
    }
    const scope = box && enter(element, parent, style, box, display);
    scopes.set(element, scope);
    // The label of a styled checkbox stands for an input that is not displayed.
    if (!scope) return void (element instanceof HTMLInputElement && !outer.inert && this.offer(element, roleOf(element), outer, parentPlace));

    const place = scope.box.height && scope.box.width ? placeOf(scope.box, scope.outer.view) : parentPlace;
    const role = roleOf(element);
    const guessed = !role && looksClickable(scope, outer.control);
    const setting = this.settingOf(scope, outer, role, place);
    const slot = setting.inert || (outer.field && /^(link|spinbutton|textbox)$/.test(role) && outer.control !== "combobox") ? -1 : this.offer(element, guessed ? "button" : role, setting, place);
    const before = guessed || role === "listbox" ? { listed: this.listed, written: this.written, lines: this.lineNumber, heading: this.lastHeading } : null;
    this.placeholders.noteElement(scope, setting, place);

    this.writer.open(scope);
    const tag = element.localName;
    if (tag === "iframe" || tag === "frame") this.addFrame(scope, setting, place);
    else if (element instanceof HTMLTextAreaElement) this.addLongValue(element, slot);
    else if (!OPAQUE.has(tag) && (tag !== "svg" || element.querySelector("text, a, foreignObject"))) this.visitChildren(scope, setting, place, depth);
    this.writer.close(scope);

    if (before && slot >= 0) {
      const inside = { controls: this.listed - before.listed, characters: this.written - before.written, lines: this.lineNumber - before.lines, headed: this.lastHeading !== before.heading };
      if (guessed ? !isOwnControl(scope, inside, this.candidates.slice(slot + 1, slot + 4)) : inside.controls && tag !== "select" && setting.layer === "popup") this.withdraw(slot);
    }
  }

  /**
   * @param {Scope} scope
   * @param {Setting} setting
   * @param {Place} place
   * @param {number} depth
   */
  visitChildren(scope, setting, place, depth) {
    const folded = scope.element instanceof HTMLDetailsElement && !scope.element.open;
    for (const child of childrenOf(scope.element)) {
      if (folded && !isDrawnIn(child, scope)) continue;
      if (child instanceof Text) this.addText(child, scope, this.changed.has(child) ? { ...setting, changed: true } : setting, place);
      else if (child instanceof Element) this.visit(child, scope, setting, place, depth + 1);
    }
  }

  /**
   * @param {Scope} scope
   * @param {Setting} outer
   * @param {string} role
   * @param {Place} place
   * @returns {Setting}
   */
  settingOf({ element, parent, position, box }, outer, role, place) {
    let { zone, layer, changed, inert, heading, control, field } = outer;
    const tag = String(own(element, "localName"));
    const landmark = attribute(element, "role") ?? tag;
    const floats = position === "fixed" || position === "absolute";
    if (landmark === "main") zone = "main";
    else if (/^(nav(igation)?|menubar|banner|contentinfo|aside|complementary)$/.test(landmark) && (zone !== "main" || Element.prototype.querySelectorAll.call(element, "a").length > MENU.run)) zone = "menu";
    else if ((tag === "header" || tag === "footer") && zone !== "main" && !element.closest("article, section") && !layer) zone = "menu";

    if (this.changed.has(element) || (this.restyled.has(element) && isSmallOrFloating(element, floats))) changed = true;
    else if (floats && zone === "menu" && place === "on" && parent && Element.prototype.matches.call(parent.element, ":hover, :focus-within") && parent.element !== document.body) changed = true;

    if (/^(alert)?dialog$/.test(landmark) || (floats && Element.prototype.matches.call(element, DIALOGS))) layer = "dialog";
    else if (this.opened.has(element) || ((landmark === "listbox" || landmark === "menu") && changed && isFloating(scopes.get(element)))) layer = "popup";
    else if (position === "fixed" && !layer && box.height && !(this.main && isWithin(this.main, element))) layer = "floating";

    if (own(element, "inert")) inert = true;
    else if (tag === "dialog" && element === this.modals[this.modals.length - 1]) inert = false;
    if (/^h[1-6]$|^heading$/.test(landmark)) {
      heading = true;
      this.lastHeading = element;
      if (tag === "h1" && zone === "menu") zone = "other";
    }
    if (role && role !== "listbox") control = role;
    if (role && VALUE_ROLES.has(role) && isField(element)) field = element;
    const same = zone === outer.zone && layer === outer.layer && changed === outer.changed && inert === outer.inert && heading === outer.heading && control === outer.control && field === outer.field;
    return same ? outer : { zone, layer, changed, inert, heading, control, field };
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
    if (!role || !surfacesOf(element).length) return -1;
    if (role === "link") this.linkRun++;
    // The search box is no part of the menu that it stands in.
    const plain = setting.zone === "menu" && place === "on" && VALUE_ROLES.has(role);
    const rank = element === actedOn && currentWatch ? Math.min(RANK.changed, this.rank(setting, place, this.controls, "controls")) : this.rank(plain ? { ...setting, zone: "other" } : setting, place, this.controls, "controls");
    this.controls[rank]++;
    this.listed++;
    const at = this.lineNumber + (this.writer.line && this.writer.blockEnded ? 1 : 0);
    return this.candidates.push({ element, role, rank, at, heading: setting.zone === "menu" ? null : this.lastHeading }) - 1;
  }

  /** @param {number} slot */
  withdraw(slot) {
    this.controls[/** @type {Candidate} */ (this.candidates[slot]).rank]--;
    this.listed--;
    this.candidates[slot] = null;
  }

  /**
   * @param {Text} node
   * @param {Scope} scope
   * @param {Setting} setting
   * @param {Place} place
   */
  addText(node, scope, setting, place) {
    /** @type {DOMRect | undefined} */
    let drawn;
    const written = this.writer.write(node, scope, (share) => {
      if (scope.box.height > 2 * innerHeight) {
        drawn ??= textBox(node);
        place = placeOf(new DOMRect(drawn.x, drawn.y + drawn.height * share, drawn.width, Math.min(drawn.height, TALLEST.row)), scope.inner.view);
      }
      return { rank: this.rank(setting, place, this.characters, "characters"), heading: setting.heading, field: setting.field };
    });
    if (!written) return;
    this.written += written;
    if (!setting.control && /\p{L}{2}|\d\d/u.test(node.data)) this.linkRun = 0;
    this.placeholders.noteText(node, setting, place);
  }

  /**
   * A long text in a textarea is also given as lines, so that all of it can be read.
   * @param {HTMLTextAreaElement} element
   * @param {number} slot
   */
  addLongValue(element, slot) {
    const candidate = this.candidates[slot];
    if (!candidate || element.value.length <= 200) return;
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
    this.frames.push({ element: scope.element, rank: this.rank(setting, place, this.characters, "characters"), at: this.lineNumber });
  }
}

/** @type {Element | null} the element of the action that is being watched */
let actedOn = null;

/**
 * A new class on a large box says nothing of what in it has changed.
 * @param {Element} element
 * @param {boolean} floats
 */
function isSmallOrFloating(element, floats) {
  return element !== document.body && element !== document.documentElement && !Element.prototype.getElementsByTagName.call(element, "*")[floats ? 600 : 100];
}

/** @param {Scope | null | undefined} scope */
function isFloating(scope) {
  for (let depth = 0; scope && depth < 6; scope = scope.parent, depth++) if (scope.position === "fixed" || scope.position === "absolute") return true;
  return false;
}
