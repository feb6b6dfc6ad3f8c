// A calendar's day is named by a bare number, and its row holds only other numbers. Its date tells it apart instead.

import { attribute, boxOf, closest, matches, own, parentOf, queryAll } from "../base/dom.js";
import { everywhere } from "../base/survey.js";
import { visibleLines } from "../see/lines.js";

/** Nothing but digits, so that an attribute cannot bring in unseen words. */
const PLAIN_DATE = /^(\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4})$/;

const GRIDS = "table, [role=grid]";

/**
 * @param {Element} element
 * @param {string} name
 * @returns {string | undefined} the date of a day, or else its month; nothing if the element is no day
 */
export function dayOf(element, name) {
  if (name.length > 2 || !/^\d+$/.test(name)) return undefined;
  const cell = closest(element, "td, [role=gridcell]") ?? element;
  const week = parentOf(cell);
  // In a row with words, such as a room's in a booking grid, the row matters as much as the date.
  if (!week || /\p{L}/u.test(own(week, "textContent") ?? "")) return undefined;
  const marks = [element, cell].flatMap((box) =>
    ["title", "data-date", "data-day"].map((mark) => attribute(box, mark) ?? ""),
  );
  const inWeek = [7, 8].includes(own(week, "childElementCount"));
  return marks.find((mark) => PLAIN_DATE.test(mark)) ?? (inWeek ? monthOf(closest(week, GRIDS)) : undefined);
}

/**
 * The caption with a year that stands over a grid of days, and over no other.
 * @param {Element | null} grid
 */
function monthOf(grid) {
  for (let box = grid, depth = 0; box && depth < 4 && queryAll(box, GRIDS).length < 2; box = parentOf(box), depth++) {
    const caption = visibleLines([box], 60).find((line) => /\b(19|20)\d\d\b/.test(line));
    if (caption) return caption;
  }
  return undefined;
}

/**
 * The day under which an event stands in a timetable.
 * @param {Element} element
 * @param {string} name
 */
export function dateAround(element, name) {
  const cell = /\p{L}/u.test(name) ? Element.prototype.closest.call(element, "[data-date]") : null;
  const date = cell && cell !== element && !matches(cell, "th, [role=columnheader]") && attribute(cell, "data-date");
  return date && PLAIN_DATE.test(date)
    ? [`${date} ${/\d:\d\d/.test(name) ? "" : hourAt(boxOf(element))}`.trim()]
    : undefined;
}

/** @param {DOMRect} box of an event, which starts level with a slot of its timetable */
function hourAt({ top }) {
  const slot = everywhere("[data-time]")
    .slice(0, 200)
    .find((row) => boxOf(row).top <= top + 2 && boxOf(row).bottom > top + 2);
  return /^\d\d:\d\d/.exec((slot && attribute(slot, "data-time")) ?? "")?.[0] ?? "";
}
