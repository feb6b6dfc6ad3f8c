// What part of the page an element belongs to, and so what comes first when not everything fits.

import {
  attribute, closest, focusedElement, holds, isDisplayed, isWithin, matches, own, parentOf,
} from "../base/dom.js";
import { overlaps } from "../base/geometry.js";
import { TALLEST } from "../base/limits.js";
import { listening } from "../base/registry.js";
import { DIALOGS, VALUE_ROLES, isField } from "../base/roles.js";
import { everywhere, found } from "../base/survey.js";
import { currentWatch } from "../base/watch.js";
import { colourOf } from "../see/colours.js";
import { pass } from "../see/pass.js";
import { floatingAround, floats, isShown, scopeOf } from "../see/scope.js";
import { popupsOf } from "../see/surfaces.js";
/** @import { Area } from "../base/geometry.js" */
/** @import { Scope } from "../see/scope.js" */

/** snapshot/inventory.go has the same numbers. */
export const RANK = { popup: 0, dialog: 1, changed: 2, restOfDialog: 3, changedAway: 4, screen: 5, menuOnScreen: 6, below: 7, above: 8, menu: 9 };

/** How much of the menus that are on screen ranks above the rest of the content. */
export const MENU_SHARE = { controls: 16, characters: 300 };

/** How much more of the menus is read, which is more than snapshot/fit.go shows of them after the content. */
export const MENU_REST = { controls: 32, characters: 400 };

/** An unmarked menu is more than this many links, of this many characters at most on average, that are this share of its text. */
export const MENU = { links: 24, characters: 40, share: 0.75 };

const MENUS = new Set(["nav", "navigation", "menubar", "banner", "contentinfo", "aside", "complementary"]);

/**
 * What an element inherits from those around it.
 * @typedef {object} Setting
 * @property {"main" | "other" | "menu"} zone
 * @property {"" | "dialog" | "popup" | "floating"} layer
 * @property {boolean} changed by the last action
 * @property {boolean} inert
 * @property {boolean} heading
 * @property {boolean} delegated something around it listens for clicks
 * @property {string} control the role of the control that it is part of
 * @property {Element | null} field the field whose content it is
 */

/** @typedef {"on" | "above" | "below"} Place where something is, relative to the screen */

/** @type {(box: Area, view: Area) => Place} */
export const placeOf = (box, view) => (overlaps(box, view) ? "on" : box.bottom <= view.top ? "above" : "below");

/** How much there is of each rank, of text or of controls. */
export class Tally {
  byRank = Array(RANK.menu + 1).fill(0);

  /**
   * @param {number} need how much is wanted
   * @param {{menu: number, changedAway: number}} shares how much of those ranks comes before the rest of the content
   * @param {boolean} hasMain
   */
  constructor(need, shares, hasMain) {
    this.need = need;
    this.shares = shares;
    this.hasMain = hasMain;
  }

  /**
   * The rank of the next thing that stands there.
   * @param {Setting} setting
   * @param {Place} place
   */
  rank({ zone, layer, changed }, place) {
    const on = place === "on";
    if (layer === "popup") return on || this.byRank[RANK.popup] < this.shares.changedAway ? RANK.popup : RANK.restOfDialog;
    if (layer === "dialog") return on ? RANK.dialog : RANK.restOfDialog;
    if (changed && on) return RANK.changed;
    if (changed && this.byRank[RANK.changedAway] < this.shares.changedAway) return RANK.changedAway;
    if (zone === "menu") return this.menuRank(on);
    if (on) return layer ? RANK.changed : RANK.screen;
    return this.hasMain && zone !== "main" ? RANK.menu : RANK[place];
  }

  /** @param {boolean} onScreen */
  menuRank(onScreen) {
    return onScreen && this.byRank[RANK.menuOnScreen] < this.shares.menu ? RANK.menuOnScreen : RANK.menu;
  }

  /** @param {number} rest whether the menus have their share on screen, and that much besides */
  hasMenus(rest) {
    return this.byRank[RANK.menuOnScreen] >= this.shares.menu && this.byRank[RANK.menu] >= rest;
  }

  /**
   * Moves something that turned out to be part of a menu.
   * @param {{rank: number}} item
   * @param {number} size
   */
  demote(item, size) {
    this.byRank[item.rank] -= size;
    item.rank = this.menuRank(item.rank <= RANK.menuOnScreen);
    this.byRank[item.rank] += size;
  }

  /** @param {number} rank */
  isFullAt(rank) {
    let sum = 0;
    for (; rank >= 0; rank--) sum += this.byRank[rank];
    return sum >= this.need;
  }
}

/** The parts of the page that a walk must know of before it meets them. */
export class Landmarks {
  main = everywhere("main, [role=main]").find(isDisplayed);
  modal = everywhere("dialog:modal").pop();
  changed = currentWatch?.changed ?? new Set();
  restyled = currentWatch?.restyled ?? new Set();
  opened = new Set(everywhere("[aria-expanded=true]").filter((element) => matches(element, "[aria-haspopup], [role=combobox]")).flatMap(popupsOf));

  /** @returns {Setting} */
  outermost() {
    const delegated = listening.has(document);
    return { zone: "other", layer: "", changed: false, inert: !!this.modal, heading: false, delegated, control: "", field: null };
  }

  /**
   * @param {Scope} scope
   * @param {Setting} outer
   * @param {string} role
   * @param {Place} place
   * @returns {Setting}
   */
  settingOf(scope, outer, role, place) {
    const { element, tag } = scope;
    const kind = scope.role || tag;
    const changed = outer.changed || this.hasChanged(scope, outer, place);
    const dropsDown = outer.control === "combobox" && hangsFrom(scope);
    return {
      zone: zoneOf(scope, kind, outer),
      layer: this.layerOf(scope, kind, changed) || outer.layer,
      changed,
      inert: element !== this.modal && (outer.inert || /** @type {HTMLElement} */ (element).inert === true),
      heading: outer.heading || isHeading(kind),
      delegated: outer.delegated || listening.has(element),
      control: role && role !== "listbox" ? role : dropsDown ? "" : outer.control,
      field: role && VALUE_ROLES.has(role) && isField(element) ? element : dropsDown ? null : outer.field,
    };
  }

  /**
   * @param {Scope} scope
   * @param {Setting} outer
   * @param {Place} place
   */
  hasChanged(scope, outer, place) {
    const { element, parent } = scope;
    if (this.changed.has(element) || (this.restyled.has(element) && isSmallOrFloating(scope))) return true;
    // A menu that drops down under the pointer changes nothing in the markup.
    const hangs = outer.zone === "menu" && place === "on" && floats(scope) && !!parent && parent.element !== document.body;
    return hangs && matches(parent.element, ":hover, :focus-within");
  }

  /**
   * @param {Scope} scope
   * @param {string} kind its role, or else its tag
   * @param {boolean} changed
   * @returns {Setting["layer"] | undefined}
   */
  layerOf(scope, kind, changed) {
    const { element, position, box } = scope;
    if (kind === "dialog" || kind === "alertdialog" || (floats(scope) && matches(element, DIALOGS))) return "dialog";
    if (this.opened.has(element) || ((kind === "listbox" || kind === "menu") && changed && floatingAround(scope))) return "popup";
    if (position !== "fixed" || !box.height || (this.main && isWithin(this.main, element))) return undefined;
    if (standsOnOverlay(scope)) return "dialog";
    const alreadyLayered = closest(parentOf(element), DIALOGS) || [...this.opened].some((popup) => isWithin(element, popup));
    return alreadyLayered ? undefined : "floating";
  }
}

/** So many empty controls in a row are listed before their likes give way to the rest of the page. */
const CROWD = 12;

/** What the name of an empty element can come from. */
const TELLING_ATTRIBUTES = ["class", "id", "aria-label", "aria-labelledby", "title", "alt", "value", "src"];

/**
 * Whether a control is one more of many that nothing tells apart, as the cells of a heat map and the points of a chart are.
 * @param {Element} element
 * @param {{element: Element}[]} run the controls since the last text
 */
export function isOneOfCrowd(element, run) {
  if (run.length < CROWD || own(element, "firstChild")) return false;
  const others = run.slice(-CROWD).map((other) => other.element);
  const isAlike = (/** @type {Element} */ other) => TELLING_ATTRIBUTES.every((name) => attribute(other, name) === attribute(element, name));
  return others.every((other) => !own(other, "firstChild")) && others.some(isAlike);
}

/** Where on the screen dialogs and banners float, as shares of its width and height. */
const FLOATING_SPOTS = [[0.5, 0.5], [0.5, 0.95], [0.1, 0.93], [0.9, 0.93]];

/**
 * The nodes that a walk visits however full its budget is, with their ancestors.
 * @param {Landmarks} landmarks
 */
export function neverPassedOver({ main, opened, changed, restyled }) {
  const headings = document.querySelectorAll("h1, h2, h3");
  const outline = Array.from({ length: 30 }, (_, i) => headings[i]);
  const inFront = FLOATING_SPOTS.map(([across, down]) => document.elementFromPoint(innerWidth * across, innerHeight * down));
  /** @type {Set<Node>} */
  const wanted = new Set();
  for (const start of [main, focusedElement(), ...inFront, ...outline, ...everywhere(DIALOGS), ...opened, ...found.frames, ...changed, ...restyled]) {
    for (let node = start; node && !wanted.has(node); node = parentOf(node)) wanted.add(node);
  }
  return wanted;
}

/** @type {(scope: Scope) => boolean} a list's options may hang from it without being part of its face */
const hangsFrom = (scope) => floats(scope) && !!scope.parent && scope.box.height > 0 && !overlaps(scope.box, scope.parent.box, 4);

/** @param {string} kind */
function isHeading(kind) {
  return kind.length === 2 ? kind >= "h1" && kind <= "h6" : kind === "heading";
}

/**
 * @param {Scope} scope
 * @param {string} kind its role, or else its tag
 * @param {Setting} outer
 * @returns {Setting["zone"]}
 */
function zoneOf({ element, tag }, kind, { zone, layer }) {
  if (kind === "main") return "main";
  if (tag === "h1" && zone === "menu") return "other";
  if (zone === "menu") return zone;
  if (MENUS.has(kind)) return zone === "main" && !holds(element, MENU.links, "a") ? zone : "menu";
  return (tag === "header" || tag === "footer") && zone !== "main" && !layer && !element.closest("article, section") ? "menu" : zone;
}

/**
 * A new class on a large box says nothing of what in it has changed.
 * @param {Scope} scope
 */
function isSmallOrFloating(scope) {
  return scope.element !== document.body && !!scope.parent && !holds(scope.element, floats(scope) ? 600 : 100);
}

/**
 * A dialog with no role is known by the overlay that dims the page under it: itself, its first child or its neighbour.
 * @param {Scope} scope
 */
function standsOnOverlay({ element, box }) {
  const { view } = pass.pageClip;
  if (box.left > view.right / 2 || box.right < view.right / 2) return isOverlay(own(element, "previousElementSibling")) && box.height > view.bottom / 2;
  const middle = box.top < view.bottom / 2 && box.bottom > view.bottom / 4;
  const neighbours = middle ? [own(element, "previousElementSibling"), own(element, "nextElementSibling")] : [];
  return [element, own(element, "firstElementChild"), ...neighbours].some(isOverlay);
}

/** @param {Element | null} element */
function isOverlay(element) {
  const scope = element && scopeOf(element);
  if (!isShown(scope) || !floats(scope) || scope.style.pointerEvents === "none") return false;
  const cover = (colourOf(scope.style.backgroundColor)?.[3] ?? 0) * scope.opacity;
  const large = scope.box.width * scope.box.height > 0.9 * pass.pageClip.view.right * pass.pageClip.view.bottom;
  return large && overlaps(scope.box, pass.pageClip.view, TALLEST.line) && cover < 1 && (cover > 0.1 || scope.style.backdropFilter !== "none");
}
