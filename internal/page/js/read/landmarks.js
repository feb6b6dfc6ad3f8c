// What part of the page an element belongs to: the main content or a menu, the page or a dialog over it.

import {
  areAlike,
  closest,
  holds,
  isDisplayed,
  isWithin,
  matches,
  neighboursOf,
  own,
  parentOf,
  query,
} from "../base/dom.js";
import { overlaps } from "../base/geometry.js";
import { TALLEST } from "../base/limits.js";
import { listening } from "../base/registry.js";
import { DIALOGS, VALUE_ROLES, isField } from "../base/roles.js";
import { everywhere } from "../base/survey.js";
import { currentWatch } from "../base/watch.js";
import { colourOf } from "../see/colours.js";
import { pass } from "../see/pass.js";
import { floatingAround, floats, isShown, scopeOf } from "../see/scope.js";
import { popupsOf } from "../see/surfaces.js";
import { MENU } from "./menus.js";
import { redrawnItems } from "./redrawn.js";
/** @import { Scope } from "../see/scope.js" */
/** @import { Place } from "./ranks.js" */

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

/** The parts of the page that a walk must know of before it meets them. */
export class Landmarks {
  main = everywhere("main, [role=main]").find(isDisplayed);
  modal = everywhere("dialog:modal").pop();
  changed = currentWatch?.changed ?? new Set();
  restyled = currentWatch?.restyled ?? new Set();
  redrawn = redrawnItems(currentWatch);
  opened = new Set(
    everywhere("[aria-expanded=true]")
      .filter((element) => matches(element, "[aria-haspopup], [role=combobox]"))
      .flatMap(popupsOf),
  );

  /** @returns {Setting} */
  outermost() {
    const delegated = listening.has(document);
    return {
      zone: "other",
      layer: "",
      changed: false,
      inert: !!this.modal,
      heading: false,
      delegated,
      control: "",
      field: null,
    };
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
    const changed = !this.redrawn.has(element) && (outer.changed || this.hasChanged(scope, outer, place));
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
    const hangs =
      outer.zone === "menu" && place === "on" && floats(scope) && !!parent && parent.element !== document.body;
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
    if (this.opened.has(element) || ((kind === "listbox" || kind === "menu") && changed && floatingAround(scope)))
      return "popup";
    if (position !== "fixed" || !box.height || (this.main && isWithin(this.main, element))) return undefined;
    if (standsOnOverlay(scope)) return "dialog";
    const alreadyLayered =
      closest(parentOf(element), DIALOGS) || [...this.opened].some((popup) => isWithin(element, popup));
    return alreadyLayered ? undefined : "floating";
  }
}

/** @type {(scope: Scope) => boolean} a list's options may hang from it without being part of its face */
const hangsFrom = (scope) =>
  floats(scope) && !!scope.parent && scope.box.height > 0 && !overlaps(scope.box, scope.parent.box, 4);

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
  const isEdge = tag === "header" || tag === "footer";
  return isEdge && zone !== "main" && !layer && !isPartOfContent(element) ? "menu" : zone;
}

/** @param {Element} edge a header or a footer. A card may have its own, with the title and the price. */
function isPartOfContent(edge) {
  const box = parentOf(edge);
  const isLikeCard = (/** @type {Element} */ other) =>
    !!box && areAlike(box, other) && !!query(other, `:scope > ${edge.localName}`);
  return !!edge.closest("article, section, li") || (!!box && neighboursOf(box).some(isLikeCard));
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
  if (box.left > view.right / 2 || box.right < view.right / 2)
    return isOverlay(own(element, "previousElementSibling")) && box.height > view.bottom / 2;
  const middle = box.top < view.bottom / 2 && box.bottom > view.bottom / 4;
  const neighbours = middle ? neighboursOf(element) : [];
  return [element, own(element, "firstElementChild"), ...neighbours].some(isOverlay);
}

/** @param {Element | null} element */
function isOverlay(element) {
  const scope = element && scopeOf(element);
  if (!isShown(scope) || !floats(scope) || scope.style.pointerEvents === "none") return false;
  const cover = (colourOf(scope.style.backgroundColor)?.[3] ?? 0) * scope.opacity;
  const large = scope.box.width * scope.box.height > 0.9 * pass.pageClip.view.right * pass.pageClip.view.bottom;
  return (
    large &&
    overlaps(scope.box, pass.pageClip.view, TALLEST.line) &&
    cover < 1 &&
    (cover > 0.1 || scope.style.backdropFilter !== "none")
  );
}
