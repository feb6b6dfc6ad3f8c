// Scrolls a list as far at a time as its rows have been read.

import { boxOf, closest, elementAt, isWithin, lineage } from "../base/dom.js";
import { centreOf } from "../base/geometry.js";
import { areaOf } from "../base/measure.js";
import { nextFrame, pause } from "../base/time.js";
import { DOWN, SIDEWAYS, boxAround, turnWheel } from "../act/scroll.js";
import { cellsOf } from "./header.js";

/** The share of a screen that stays in sight, so that two readings have some rows in common. */
const KEPT = 0.25;

export class Pane {
  /**
   * @param {Element[]} rows
   * @param {Element[]} blanks
   */
  constructor(rows, blanks) {
    this.rows = rows;
    this.blanks = blanks;
    /** The canvas that the rows are painted on. It is scrolled by an empty box that lies over it. */
    this.canvas = closest(rows[0], "canvas");
    const [x, y] = this.canvas ? centreOf(boxOf(this.canvas)) : [];
    const inside = (this.canvas && elementAt(x, y)) ?? rows[0];
    const page = document.scrollingElement ?? document.documentElement;
    /** The box that scrolls the rows, unless the page does. */
    this.box = boxAround(inside === rows[0] ? lineage(inside)[1] : inside, [DOWN]);
    this.down = this.box ?? page;
    this.across = boxAround(inside, [SIDEWAYS]);
  }

  get view() {
    const top = this.box ? boxOf(this.box).top : 0;
    const height = this.box ? this.box.clientHeight : innerHeight;
    return { top, bottom: top + height, height };
  }

  /** Where the start of the pane's content stands on the screen. */
  get origin() {
    return this.view.top - this.down.scrollTop;
  }

  get isScrolled() {
    return this.down.scrollTop > 1 || (this.across?.scrollLeft ?? 0) > 1;
  }

  /** Whether the list goes on below the screen, if only as the room that it keeps for its rows. */
  get hasMoreBelow() {
    const { down, box, view } = this;
    if (down.scrollTop + view.height >= down.scrollHeight - 2) return false;
    const holders = lineage(this.rows[this.rows.length - 1]).slice(0, 4);
    const inner = holders.filter((one) => one !== document.body && one !== document.documentElement);
    return !!box || inner.some((one) => areaOf(one).bottom > view.bottom + 2);
  }

  /**
   * Whether the rows are drawn all the way down to a control, or to the end of the pane that it stands outside.
   * @param {Element} control
   */
  isDrawnDownTo(control) {
    const { box, blanks, rows } = this;
    const last = areaOf(rows[rows.length - 1]);
    const end = box && !isWithin(control, box) ? this.origin + box.scrollHeight : areaOf(control).top;
    return !blanks.length && !this.canvas && end - last.bottom < last.height;
  }

  /** Whether it keeps room at its side for columns that it has not drawn. */
  get hasMoreBeside() {
    const { across, rows } = this;
    if (!across || across.scrollLeft + across.clientWidth >= across.scrollWidth - 2) return false;
    const end = boxOf(across).left - across.scrollLeft + across.scrollWidth;
    const cells = cellsOf(rows[0]);
    return !!this.canvas || (cells.length > 1 && cells.every((cell) => areaOf(cell).right < end - 60));
  }

  /** How far it is to where the rows that have been read end. */
  get unreadAt() {
    const { top, bottom, height } = this.view;
    if (this.canvas) return height * (1 - KEPT);
    let last = top;
    for (const box of this.rows.map(areaOf)) {
      if (box.top > Math.max(last, bottom) + height) break; // a list keeps a row with the focus, wherever that is
      last = Math.max(last, box.bottom);
    }
    const blank = this.blanks.map(areaOf).find((box) => box.top >= bottom - box.height && box.height < height);
    return Math.max(Math.min(last, blank?.top ?? last) - top - height * KEPT, height / 2);
  }

  /**
   * @param {string} way see ListWay in list.go
   * @returns {Promise<boolean>} whether it moved
   */
  async scroll(way) {
    const { down, across, view } = this;
    const place = () => `${down.scrollTop} ${across?.scrollLeft}`;
    const before = place();
    const by = (/** @type {number} */ top) => down.scrollBy({ top, behavior: "instant" });
    if (way === "below") by(this.unreadAt);
    else if (way === "end") await this.nudge();
    else by(-down.scrollHeight);
    if (way === "top") across?.scrollTo({ left: 0, behavior: "instant" });
    if (way === "beside") across?.scrollBy({ left: across.clientWidth * (1 - KEPT), behavior: "instant" });
    const moved = place() !== before;
    if (way === "end" && !moved) turnWheel(this.rows.at(-1), down, DOWN, view.height / 2);
    if (moved) await this.scrolled();
    return moved;
  }

  /** A page that loads more when its end comes into sight does nothing while the end stays there. */
  async nudge() {
    const { down, view } = this;
    if (down.scrollTop > 0 && down.scrollTop + view.height >= down.scrollHeight - 2) {
      down.scrollBy({ top: -view.height * KEPT, behavior: "instant" });
      await this.scrolled();
    }
    down.scrollBy({ top: down.scrollHeight, behavior: "instant" });
    await nextFrame();
  }

  /** Scroll listeners and intersection observers run with a frame, which on a busy computer comes late. */
  async scrolled() {
    const target = this.box ?? document;
    await pause(1000, (wake) => {
      for (const one of [target, this.across]) one?.addEventListener("scroll", wake, { once: true });
    });
    await nextFrame();
  }
}
