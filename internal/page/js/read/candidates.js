// The controls that a walk has found, each with its rank and its line. listing.js has the rules that choose them.

import { decide } from "../base/decide.js";
import { attribute, isWithin } from "../base/dom.js";
import { VALUE_ROLES } from "../base/roles.js";
import { currentWatch } from "../base/watch.js";
import { pass } from "../see/pass.js";
import { isDraggable } from "./draggable.js";
import { ownInputOf, wrappedBy } from "./duplicates.js";
import { MARKED, RANKING, UNMARKED, USABLE } from "./listing.js";
import { RANK } from "./ranks.js";
/** @import { Line, LineWriter } from "../see/lines.js" */
/** @import { Scope } from "../see/scope.js" */
/** @import { Offered, Walked } from "./listing.js" */
/** @import { MenuFinder } from "./menus.js" */
/** @import { Place, Tally } from "./ranks.js" */

/**
 * @typedef {object} Candidate
 * @property {Element} element
 * @property {string} role
 * @property {number} rank
 * @property {number} at the number of the line that it stands in
 * @property {Line | null} line that line, while its number is not known
 * @property {Scope | undefined} rowScope the row of a table that it stands in
 * @property {boolean} inMenu
 * @property {boolean} leads it has no words, and stands before those of its line
 * @property {boolean} draggable
 * @property {boolean} onHover it shows only under the pointer
 * @property {Element | null} heading the last heading before it
 */

export class Candidates {
  /** @type {Candidate[]} in the order of the page */
  list = [];
  /** @type {Candidate[]} those since the last text */
  sinceText = [];
  /** @type {Element | null} */
  lastHeading = null;
  /** @type {Map<string, Element | Set<string>>} by address: its one link, or the wordings of all its links */
  links = new Map();

  /**
   * @param {Tally} tally
   * @param {LineWriter} writer
   * @param {MenuFinder} menus
   */
  constructor(tally, writer, menus) {
    this.tally = tally;
    this.writer = writer;
    this.menus = menus;
  }

  /**
   * Lists a control, if a person could use it.
   * @param {Offered} offered
   * @param {Place} place
   * @param {number} lines how many have been written
   */
  offer(offered, place, lines) {
    const verdict = decide(USABLE, offered) ?? "leftOut";
    if (verdict === "leftOut") return null;
    const { element, role, setting } = offered;
    const onHover = verdict === "listedOnHover";
    const inMenu = setting.zone === "menu";
    const scope = pass.scopes.get(element);
    const line = this.writer.goesOnAt(scope?.box) ? this.writer.line : null;
    /** @type {Candidate} */
    const candidate = {
      element,
      role,
      rank: this.rankOf(offered, place, onHover),
      at: this.writer.line ? lines + 1 : lines,
      line,
      rowScope: this.writer.row?.scope,
      inMenu,
      leads: !line,
      onHover,
      draggable: !!scope && isDraggable(scope),
      heading: inMenu ? null : this.lastHeading,
    };
    this.tally.byRank[candidate.rank]++;
    this.sinceText.push(candidate);
    this.list.push(candidate);
    return candidate;
  }

  /**
   * @param {Offered} offered
   * @param {Place} place
   * @param {boolean} onHover
   */
  rankOf({ element, role, setting }, place, onHover) {
    // The search box is no part of the menu that it stands in.
    const isMenusField = setting.zone === "menu" && place === "on" && VALUE_ROLES.has(role);
    const rank = this.tally.rank(isMenusField ? { ...setting, zone: "other" } : setting, place);
    const verdict = rank >= RANK.screen && decide(RANKING, { element, role, setting, rank, onHover, before: this });
    if (element === currentWatch?.target) return Math.min(rank, RANK.changed);
    if (verdict === "last") return RANK.menu;
    return verdict === "late" ? RANK.above : rank;
  }

  /**
   * Notes a link, and tells whether the same one came before it.
   * @param {Element} link
   * @param {boolean} inMenu a menu's link takes nothing from the same link in the content
   */
  repeatsLink(link, inMenu) {
    const href = attribute(link, "href");
    if (!href || /#|^\s*(?!http)[a-z]+:/i.test(href)) return false;
    const address = inMenu ? `menu ${href}` : href;
    const earlier = this.links.get(address);
    if (!earlier) {
      this.links.set(address, link);
      return false;
    }
    // Most addresses come once, so the words of a link are read only when its address comes again.
    const known = earlier instanceof Set ? earlier : new Set([wordingOf(earlier)]);
    const wording = wordingOf(link);
    const repeats = known.has(wording);
    this.links.set(address, known.add(wording));
    return repeats;
  }

  /**
   * Judges a control again, now that its content is known.
   * @param {Candidate} candidate
   * @param {Walked} walked
   */
  review(candidate, walked) {
    const verdict = walked.role ? (decide(MARKED, walked) ?? "listed") : (decide(UNMARKED, walked) ?? "leftOut");
    if (verdict === "leftOut") this.withdraw(candidate);
    if (verdict === "listedForInner") this.withdraw(/** @type {Candidate} */ (ownInputOf(walked) ?? wrappedBy(walked)));
  }

  /** @param {Candidate} candidate */
  withdraw(candidate) {
    this.tally.byRank[candidate.rank]--;
    this.list.splice(this.list.lastIndexOf(candidate), 1);
  }

  /** @param {Text} node has just been written: its line is that of the controls around it */
  noteText(node) {
    if (!this.sinceText.length) return;
    const { line, row } = this.writer;
    for (const candidate of this.sinceText) {
      const isInRow = !!row && candidate.rowScope === row.scope;
      if (!line || !(isInRow || isWithin(node, candidate.element))) continue;
      candidate.line = line;
      candidate.leads = false;
    }
    this.sinceText = [];
  }

  /**
   * Gives the controls their lines' numbers, which never go back. An icon among the words of a line is on that line.
   */
  number() {
    let next = Infinity;
    for (const candidate of this.list.toReversed()) {
      if (candidate.line && !candidate.leads) next = candidate.line.number;
      else if (candidate.at > next) Object.assign(candidate, { at: next, leads: false });
    }
    let last = 0;
    for (const candidate of this.list) {
      last = Math.max(last, candidate.line?.number ?? candidate.at);
      candidate.at = last;
    }
  }
}

/** @param {Element} link a script may tell the links of one address apart by their data */
function wordingOf(link) {
  const data = link
    .getAttributeNames()
    .filter((name) => name.startsWith("data-"))
    .map((name) => attribute(link, name));
  return `${data} ${link.textContent?.trim()}`;
}
