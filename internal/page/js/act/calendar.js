// The calendar that a field has opened. It is known by what a person sees: a run
// of the numbers 1 to 28 or more, under the name of a month and a year.

import {
  attribute,
  boxOf,
  childrenOf,
  isDisplayed,
  isWithin,
  lineage,
  matches,
  parentOf,
  partsOf,
  query,
  queryAll,
} from "../base/dom.js";
import { centreOf } from "../base/geometry.js";
import { FAINTEST, TALLEST } from "../base/limits.js";
import { parseMonth } from "../base/months.js";
import { listening } from "../base/registry.js";
import { roleOf } from "../base/roles.js";
import { found } from "../base/survey.js";
import { ARROW_WORDS, REMOVE_WORDS, SELECTED_CLASS } from "../base/vocabulary.js";
import { visibleText } from "../see/lines.js";
import { isShown, scopeOf } from "../see/scope.js";
import { popupsOf } from "../see/surfaces.js";
import { displayOf, markupOf } from "../read/display.js";
import { valueOf } from "../read/fields.js";
import { elementOf, idOf } from "../read/identity.js";
import { looksDisabled } from "../read/states.js";
import { confirmerIn, popupAround } from "./popups.js";

/**
 * The days of each month that is drawn in a popup near a field.
 * @param {Element} field
 */
function monthGrids(field) {
  /** @type {Map<Element, Element[][]>} by popup */
  const grids = new Map();
  const tied = popupsOf(field);
  /** @type {Element[]} */
  let run = [];
  const close = () => {
    // the window's edge may cut some off
    const inSight = run.length >= 28 && run.filter((day) => isShown(scopeOf(day))).length > 10;
    const popup = inSight && (popupAround(run[0], field) ?? tied.find((box) => isWithin(run[0], box)));
    if (popup) grids.set(popup, [...(grids.get(popup) ?? []), run]);
    run = [];
  };
  for (const root of found.roots) {
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node; (node = /** @type {Text | null} */ (texts.nextNode()));) {
      const day = node.length < 200 && /^\s*\d\d?\s*$/.test(node.data) ? Number(node.data) : 0;
      const holder = day && (day === 1 || day === run.length + 1 || day === run.length) && parentOf(node);
      if (!holder || !isDisplayed(holder) || (scopeOf(holder)?.opacity ?? 0) < FAINTEST.opacity) continue;
      if (day === 1) close();
      // Where a week's number is that of its first day, the day comes second.
      run[day - 1] = holder;
    }
    close();
  }
  const distance = (/** @type {Element} */ popup) =>
    Math.hypot(...centreOf(boxOf(popup)).map((at, axis) => at - centreOf(boxOf(field))[axis]));
  return [...grids].sort(([a], [b]) => distance(a) - distance(b))[0];
}

/**
 * An element that holds a day's number, and the few boxes around it that hold no other day.
 * @param {Element[]} days
 * @param {number} n
 */
function cellOf(days, n) {
  return lineage(days[n])
    .slice(0, 4)
    .filter(
      (box) =>
        !isWithin(days[n + 1] ?? days[n - 1], box) &&
        !isWithin(days[n - 1] ?? days[n + 1], box) &&
        boxOf(box).width < TALLEST.line * 2,
    );
}

/** @param {string} text */
function monthIn(text) {
  return parseMonth(text, /^[a-z]{2,3}(?![a-z])/i.exec(document.documentElement.lang)?.[0] ?? "en");
}

/**
 * Which month some days belong to: their own markup may say, and otherwise the nearest words above them do.
 * @param {Element[]} days
 * @param {Element} popup
 */
function monthOfGrid(days, popup) {
  const marks = cellOf(days, 19).flatMap((box) =>
    ["aria-label", "title", "data-date", "data-day", "data-value", "datetime"].map(
      (name) => attribute(box, name) ?? "",
    ),
  );
  const stated = marks
    .map((mark) => monthIn(mark.replace(/^20[./](?=\d\d?[./])/, "")))
    .find(({ month, year }) => month && month <= 12 && year);
  if (stated) return stated;
  const [top, middle] = [
    boxOf(days[0]).top,
    days.slice(7, 14).reduce((sum, day) => sum + centreOf(boxOf(day))[0], 0) / 7,
  ];
  const distance = (/** @type {Element} */ part) =>
    Math.abs(centreOf(boxOf(part))[0] - middle) + top - boxOf(part).bottom;
  const above = partsOf(popup)
    .filter((part) => ownWords(part).trim() && boxOf(part).bottom <= top + 2 && isShown(scopeOf(part)))
    .sort((a, b) => distance(a) - distance(b));
  const captions = above.map((part) => monthIn(ownWords(part)));
  // Where no month is named, its number follows the year.
  const year = captions.some(({ month }) => month) ? null : above[captions.findIndex((caption) => caption.year)];
  const inDigits =
    year && /^(\d{4})\s*[-./年]?\s*(0?[1-9]|1[0-2])\s*月?$/.exec(visibleText(parentOf(year) ?? year, 20));
  if (inDigits) return { month: Number(inDigits[2]), year: Number(inDigits[1]) };
  return { month: captions.find(({ month }) => month)?.month ?? 0, year: captions.find(({ year }) => year)?.year ?? 0 };
}

/** @param {Element} part */
function ownWords(part) {
  return matches(part, "select, input")
    ? valueOf(part)
    : childrenOf(part)
        .map((node) => (node instanceof Text ? node.data : ""))
        .join("");
}

/**
 * The controls above a calendar's cells that turn the pages, each with the months that it probably moves by.
 * @param {Element} popup
 * @param {Element} firstCell
 */
function arrowsOf(popup, firstCell) {
  const { top } = boxOf(firstCell);
  const isControl = (/** @type {Element} */ part) =>
    roleOf(part) === "button" ||
    roleOf(part) === "link" ||
    listening.has(part) ||
    getComputedStyle(part).cursor === "pointer";
  const wordless = partsOf(popup)
    .filter((part) => {
      const { bottom, width, height } = boxOf(part);
      return (
        bottom <= top + 2 &&
        width < TALLEST.line * 1.5 &&
        height > 9 &&
        isControl(part) &&
        isShown(scopeOf(part)) &&
        !query(part, "input, select")
      );
    })
    .filter((part) => !monthIn(visibleText(part, 30)).month && !/\d/.test(visibleText(part, 30)));
  const arrows = wordless
    .filter((part) => !wordless.some((other) => other !== part && isWithin(part, other)))
    .sort((a, b) => boxOf(a).left - boxOf(b).left);
  const hinted = arrows
    .map((arrow) => {
      const marks = markupOf(arrow);
      const way = Number(ARROW_WORDS.on.test(marks)) - Number(ARROW_WORDS.back.test(marks));
      return { arrow, months: way * (ARROW_WORDS.far.test(marks) && !/month|месяц/i.test(marks) ? 12 : 1) };
    })
    .filter(({ months }) => months);
  const placed =
    { 2: [-1, 1], 4: [-12, -1, 1, 12] }[arrows.length]?.map((months, i) => ({ arrow: arrows[i], months })) ?? [];
  return (hinted.length ? hinted : placed)
    .filter(({ arrow }) => !looksDisabled(arrow))
    .map(({ arrow, months }) => ({ id: idOf(arrow), months }));
}

/** @param {{id: number, year: number, month: number, day: number}} request the field, and the day that is wanted */
export function readCalendar({ id, year, month, day }) {
  const field = elementOf(id);
  const [popup, grids] = (field && monthGrids(field)) ?? [];
  if (!popup || !grids) return { open: false };
  const months = grids.map((days) => monthOfGrid(days, popup));
  const days = grids[months.findIndex((shown) => shown.year === year && shown.month === month)];
  const isPicked = (/** @type {number} */ n) =>
    cellOf(days, n).some(
      (box) =>
        box.ariaSelected === "true" ||
        box.ariaPressed === "true" ||
        box.hasAttribute("data-selected") ||
        SELECTED_CLASS.test(attribute(box, "class") ?? ""),
    );
  const cell = days?.[day - 1] ? cellOf(days, day - 1) : [];
  const years = partsOf(popup).find(
    (part) => matches(part, "select, input") && isShown(scopeOf(part)) && /^(19|20)\d\d$/.test(valueOf(part)),
  );
  return {
    open: true,
    ...months[0],
    popup: idOf(popup),
    firstDay: idOf(grids[0][0]),
    arrows: arrowsOf(popup, grids[0][0]),
    confirmer: confirmerIn(popup),
    years: years && idOf(years),
    day: cell.length
      ? {
          id: idOf(cell.find((box) => roleOf(box)) ?? cell[0]),
          disabled: cell.some(looksDisabled),
          marked: isPicked(day - 1) && days.filter((_, n) => isPicked(n)).length === 1,
        }
      : undefined,
  };
}

/**
 * The button beside a field that opens its calendar.
 * @param {number} id
 */
export function findCalendarButton(id) {
  const field = elementOf(id);
  const buttons = field ? queryAll(parentOf(displayOf(field)) ?? field, "button, [role=button]") : [];
  const button = buttons.find(
    (other) =>
      isShown(scopeOf(other)) &&
      /calendar|date|календар|дат/i.test(markupOf(other)) &&
      !REMOVE_WORDS.test(markupOf(other)),
  );
  return button && idOf(button);
}

/**
 * The next click on the way to a distant month, through the pages of months and of years that a calendar's caption
 * leads to.
 * @param {{id: number, year: number, month: number}} request the calendar's popup, and the month that is wanted
 * @returns {number | undefined}
 */
export function findZoomStep({ id, year, month }) {
  const popup = elementOf(id);
  if (!popup) return undefined;
  const parts = partsOf(popup).filter(
    (part) => ownWords(part).trim() && !matches(part, "select, input") && isShown(scopeOf(part)),
  );
  const said = (/** @type {Element} */ part) => monthIn(ownWords(part));
  const years = parts.filter((part) => /^\s*\d{4}\s*$/.test(ownWords(part)));
  const months = parts.filter((part) => said(part).month && !said(part).year);
  const caption = parts.find((part) => said(part).year);
  /** @type {(cell: Element, way: number) => number | undefined} */
  const arrow = (cell, way) => arrowsOf(popup, cell).find(({ months }) => months * way > 0)?.id;
  if (years.length >= 8) {
    const cell = years.findLast((part) => said(part).year === year && !looksDisabled(part));
    return cell ? idOf(cell) : arrow(years[years.length >> 1], year - said(years[years.length >> 1]).year);
  }
  if (!caption) return undefined;
  if (months.length < 12) return idOf(caption);
  const yearsAway = year - said(caption).year;
  if (!yearsAway) {
    const cell = months.findLast((part) => said(part).month === month);
    return cell && idOf(cell);
  }
  const nearArrow = Math.abs(yearsAway) < 3 ? arrow(months[months.length - 1], yearsAway) : undefined;
  return nearArrow ?? idOf(caption);
}
