// Finds the controls that lead to a list's other pages.

import { attribute, boxOf, closest, isWithin, lineage, matches, own, parentOf, query, queryAll } from "../base/dom.js";
import { squeeze, withoutGlyphs } from "../base/text.js";
import { CURRENT_CLASS, PAGER_CLASSES, PAGER_WORDS } from "../base/vocabulary.js";
import { looksDisabled } from "../read/states.js";
import { scopeOf } from "../see/scope.js";
import { textIn } from "./markup.js";
/** @import { Neighbour } from "./around.js" */
/** @import { Shape } from "./shape.js" */

/** @typedef {"next" | "previous" | "first" | "last" | "more"} Way */
/** @typedef {Neighbour & {way: Way, rank: number, disabled: boolean}} Control */

const WAYS = /** @type {Way[]} */ (["first", "last", "more", "next", "previous"]);

/** @type {[RegExp, Way][]} */
const ARROWS = [
  [/^[›>→▶►▸❯⟩]$/, "next"],
  [/^[‹<←◀◄◂❮⟨]$/, "previous"],
  [/^(»|>>|››|>\||⇥)$/, "last"],
  [/^(«|<<|‹‹|\|<|⇤)$/, "first"],
];

/** How a line says which part of a list shows, as in «21–40 из 66» and "Page 2". */
const POSITION = /\d+\s?([-–—]|to|по)\s?\d+(?=\s?(из|of|\/)\s?\d)|(страница|стр\.|page) \d+/i;

/** @param {Element} element and the box around it, if that holds nothing else */
function withHolder(element) {
  const parent = parentOf(element);
  return parent && own(parent, "childElementCount") === 1 ? [element, parent] : [element];
}

/** @param {Element} element */
function namesOf(element) {
  const picture = query(element, "img[alt], [aria-label], [title]");
  const boxes = [...withHolder(element), ...(picture ? [picture] : [])];
  const given = boxes.flatMap((box) => ["aria-label", "title", "alt"].map((name) => attribute(box, name)));
  const shown = matches(element, "input") ? attribute(element, "value") : textIn(element);
  return [shown, ...given].map((name) => squeeze(withoutGlyphs(name ?? "")).toLowerCase()).filter(Boolean);
}

/** @param {Element} element what it is known by on the next page */
export function signatureOf(element) {
  return `${namesOf(element)[0]?.replace(/\d/g, "") || attribute(element, "class")}`;
}

/** @type {(element: Element, pattern: RegExp) => boolean} */
const standsIn = (element, pattern) =>
  lineage(element)
    .slice(0, 6)
    .some(
      (box) =>
        !matches(box, "body, html") && pattern.test(`${attribute(box, "class")} ${attribute(box, "aria-label")}`),
    );

/**
 * Where a control leads. Its words tell that best, then its arrow, and last its classes.
 * @param {Element} element
 * @returns {{way: Way, rank: number} | null}
 */
function wayOf(element) {
  const names = namesOf(element);
  const words = names.map((name) => name.replace(/\(.*\)|[^\p{L}\d .]/gu, " ").replace(/\.{2,}/g, " ")).map(squeeze);
  const said = WAYS.find((way) => words.some((name) => PAGER_WORDS[way].test(name)));
  if (said) return { way: said, rank: 0 };
  const arrow = ARROWS.find(([pattern]) => pattern.test(names[0] ?? ""));
  if (arrow) return { way: arrow[1], rank: 1 };
  // With words of its own, a link of the class "next" may lead to the next article.
  if (/\d/.test(textIn(element)) || (/\p{L}/u.test(textIn(element)) && !standsIn(element, PAGER_CLASSES.pager)))
    return null;
  const marks = [...withHolder(element), ...queryAll(element, "*").slice(0, 3)]
    .flatMap((box) => ["class", "rel", "id", "data-testid"].map((name) => attribute(box, name) ?? ""))
    .join(" ");
  const marked = WAYS.find((way) => PAGER_CLASSES[way].test(marks));
  return marked ? { way: marked, rank: 2 } : null;
}

/** @param {Element} element */
function isDead(element) {
  const isBareLink = matches(element, "a:not([href])") && scopeOf(element)?.style.cursor !== "pointer";
  return withHolder(element).some(looksDisabled) || scopeOf(element)?.style.pointerEvents === "none" || isBareLink;
}

/** @param {Neighbour} number */
function isMarked({ element }) {
  return withHolder(element).some(
    (box) =>
      matches(box, "[aria-current]:not([aria-current=false]), [aria-selected=true], [aria-pressed=true]") ||
      CURRENT_CLASS.test(attribute(box, "class") ?? ""),
  );
}

/**
 * The numbers of pages: they rise along one line, and some follow one another, as a choice of 25, 50 or 100 rows does
 * not. The present one is marked, or is the only one that cannot be pressed.
 * @param {Neighbour[]} neighbours
 */
function pageNumbers(neighbours) {
  const all = neighbours.filter(({ text }) => /^\d{1,6}$/.test(text)).slice(0, 200);
  const holderOf = (/** @type {Neighbour} */ one) =>
    lineage(one.element)
      .slice(1, 5)
      .find((box) => all.some((other) => other !== one && isWithin(other.element, box)));
  const runs = [...Map.groupBy(all, holderOf)].flatMap(([holder, numbers]) => {
    const values = numbers.map(({ text }) => Number(text));
    const rises = values.every((value, i) => !i || value > values[i - 1]);
    const follows = values.some((value, i) => value === values[i - 1] + 1);
    const tops = numbers.map(({ element }) => boxOf(element).top);
    const isLine = Math.max(...tops) - Math.min(...tops) < 60 || standsIn(numbers[0].element, PAGER_CLASSES.pager);
    const dead = numbers.filter(({ element, pressable }) => !pressable || isDead(element));
    const current = numbers.find(isMarked) ?? (dead.length === 1 ? dead[0] : undefined);
    return holder && rises && follows && isLine && current && dead.length < 2 ? [{ numbers, current }] : [];
  });
  return runs.sort((a, b) => a.current.level - b.current.level)[0];
}

/**
 * "Next" under a cart's table may be a step of the checkout. These signs show that it only turns a page.
 * @param {Control} next
 * @param {Control[]} controls
 * @param {string[]} lines
 */
function onlyTurnsPages({ element, rank }, controls, lines) {
  const isPlainLink =
    element instanceof HTMLAnchorElement && !/^(#|javascript:|$)/.test(attribute(element, "href") ?? "");
  const stem = (/** @type {string} */ path) => path.replace(/(page)?[-_/]?\d+|\/|\.html?$/g, "");
  return (
    ARROWS.some(([arrow]) => arrow.test(namesOf(element)[0] ?? "")) || // a form's steps are named in words
    matches(element, "[rel~=next]") ||
    (isPlainLink && stem(element.pathname) === stem(location.pathname)) ||
    namesOf(element).some((name) => /страниц|page|\d/.test(name)) ||
    standsIn(element, PAGER_CLASSES.pager) ||
    lines.some((line) => POSITION.test(line)) ||
    (!closest(element, "form") && (rank > 0 || controls.some(({ way, disabled }) => way === "previous" && disabled)))
  );
}

/**
 * @param {Neighbour[]} neighbours
 * @param {string[]} lines
 * @param {Element} row one of the list
 * @param {Shape} shape is told which control leads on
 */
export function pagerOf(neighbours, lines, row, shape) {
  const isForeign = (/** @type {Neighbour} */ { element }) =>
    (element instanceof HTMLAnchorElement && /^http/.test(element.href) && element.origin !== location.origin) ||
    lineage(element).some((box) => PAGER_CLASSES.other.test(attribute(box, "class") ?? "") && !isWithin(row, box));
  /** @type {Control[]} */
  let controls = neighbours.flatMap((one) => {
    const isKnown = one.pressable && !/^\d+$/.test(one.text) && signatureOf(one.element) === shape.next;
    const found = one.pressable && (isKnown ? { way: /** @type {Way} */ ("next"), rank: -1 } : wayOf(one.element));
    return found && !isForeign(one) ? [{ ...one, ...found, disabled: isDead(one.element) }] : [];
  });
  const opensMenu = (/** @type {Control} */ { element, text }) =>
    !text.includes(" ") && matches(element, "[aria-haspopup], [aria-expanded]");
  const more = controls
    .filter((one) => one.way === "more" && one.below && !one.disabled && !opensMenu(one))
    .sort((a, b) => a.distance - b.distance)[0];

  // Another list on the page may have a pager too, which stands further off in the document.
  controls = controls.filter(({ way }) => way !== "more");
  const run = pageNumbers(neighbours.filter((one) => !/^\d+$/.test(one.text) || !isForeign(one)));
  const sure = controls.filter(({ rank }) => rank < 2).map(({ level }) => level);
  const level = Math.min(...sure, run?.current.level ?? Infinity);
  controls = controls.filter((one) => one.level <= level).sort((a, b) => a.rank - b.rank || a.distance - b.distance);
  const pages = run && run.current.level <= level ? run : undefined;
  const page = Number(pages?.current.text ?? 0);
  const numbered = (/** @type {number} */ n) =>
    pages?.numbers.find(({ text, pressable }) => pressable && Number(text) === n && n !== page)?.element;
  const to = (/** @type {Way} */ way) => controls.find((one) => one.way === way);
  const live = (/** @type {Control | undefined} */ one) => (one?.disabled ? undefined : one?.element);

  // A double arrow leads to the last page only beside a single one.
  const isLoneArrow = !to("next") && !to("previous") && to("last")?.rank === 1;
  const next = isLoneArrow ? to("last") : to("next");
  const isSure = !!next && (next.rank < 0 || !!pages || onlyTurnsPages(next, controls, lines));
  const goesBack = !!pages || [to("first"), to("previous")].some((one) => one && onlyTurnsPages(one, controls, lines));
  const onward = isSure && !isLoneArrow ? live(next) : (numbered(page + 1) ?? (isSure ? live(next) : undefined));
  if (onward && onward === next?.element) shape.next = signatureOf(onward);
  const isHighest = !!pages && pages.numbers.at(-1) === pages.current;
  return {
    page,
    mark: `${page} ${lines.map((line) => POSITION.exec(line)?.[0]).find(Boolean)}`,
    next: onward,
    more: more?.element,
    back: goesBack ? (numbered(1) ?? live(to("first")) ?? live(to("previous")) ?? numbered(page - 1)) : undefined,
    doubtful: !onward && !isSure && next && next.rank < 2 ? live(next) : undefined,
    last: !more && (isHighest || (!onward && (goesBack || isSure))),
  };
}
