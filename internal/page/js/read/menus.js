// Finds the menus that no markup calls so: boxes that hold little but short links.

import { TALLEST } from "../base/limits.js";
import { sumsIn } from "../base/text.js";
/** @import { Scope } from "../see/scope.js" */
/** @import { Setting } from "./landmarks.js" */

/** Such a menu has more links than this, of at most so many characters on average, which are this share of its text. */
export const MENU = { links: 24, characters: 40, share: 0.75 };

/**
 * What a walk has met that is not yet known to be a menu's.
 * @typedef {object} LinkCounts
 * @property {number} links those of one line
 * @property {number} inLinks characters within links
 * @property {number} besides other characters
 */

export class MenuFinder {
  /** @type {LinkCounts} replaced and never changed, so that a box can keep the one that it started with */
  counts = { links: 0, inLinks: 0, besides: 0 };
  /** How many links there have been since the last other words. */
  run = 0;

  get isInLongRun() {
    return this.run >= MENU.links;
  }

  /** @param {Scope} link */
  noteLink({ box }) {
    const isCard = box.height > TALLEST.line;
    this.run = isCard ? 0 : this.run + 1;
    if (!isCard) this.add(1, 0, 0);
  }

  /**
   * @param {string} text
   * @param {number} size how many characters it counts for
   * @param {boolean} inLink
   */
  noteText(text, size, inLink) {
    if (!inLink) {
      this.add(0, 0, size);
      if (this.run && /\p{L}{2}|\d\d/u.test(text)) this.run = 0;
    } else if (sumsIn(text).length) {
      // a price makes a link a product's
      this.add(0, size, MENU.characters);
      this.run = 0;
    } else {
      this.add(0, size, 0);
    }
  }

  /** @type {(links: number, inLinks: number, besides: number) => void} */
  add(links, inLinks, besides) {
    const { counts } = this;
    this.counts = { links: counts.links + links, inLinks: counts.inLinks + inLinks, besides: counts.besides + besides };
  }

  /**
   * Whether a box that has just ended is a menu. If so, its links no longer count for the boxes around it.
   * @param {Setting} setting
   * @param {LinkCounts} start
   */
  endsMenu({ zone, layer, changed }, start) {
    const links = this.counts.links - start.links;
    if (links <= MENU.links || zone === "main" || changed || (layer && layer !== "floating")) return false;
    const inLinks = this.counts.inLinks - start.inLinks;
    const besides = this.counts.besides - start.besides;
    if (inLinks > links * MENU.characters || inLinks < (inLinks + besides) * MENU.share) return false;
    this.counts = start;
    this.run = 0;
    return true;
  }
}
