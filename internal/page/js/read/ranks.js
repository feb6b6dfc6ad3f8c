// What comes first when not everything fits.

import { overlaps } from "../base/geometry.js";
/** @import { Area } from "../base/geometry.js" */
/** @import { Setting } from "./landmarks.js" */

/** snapshot/inventory.go has the same numbers. */
export const RANK = {
  popup: 0,
  dialog: 1,
  changed: 2,
  restOfDialog: 3,
  changedAway: 4,
  screen: 5,
  menuOnScreen: 6,
  below: 7,
  above: 8,
  menu: 9,
};

/** How much of the menus that are on screen ranks above the rest of the content. */
export const MENU_SHARE = { elements: 16, characters: 300 };

/** @typedef {"on" | "above" | "below"} Place where something is, relative to the screen */

/** @type {(box: Area, view: Area) => Place} */
export const screenPlaceOf = (box, view) => (overlaps(box, view) ? "on" : box.bottom <= view.top ? "above" : "below");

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
    if (layer === "popup")
      return on || this.byRank[RANK.popup] < this.shares.changedAway ? RANK.popup : RANK.restOfDialog;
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

/**
 * The best-ranked items that fill a need, in their order on the page.
 * @template {{rank: number}} T
 * @param {T[]} items
 * @param {number} need
 * @param {(item: T) => number} size
 */
export function best(items, need, size) {
  const kept = new Set();
  for (const item of items.toSorted((a, b) => a.rank - b.rank)) {
    if (need <= 0) break;
    need -= size(item);
    kept.add(item);
  }
  return kept;
}
