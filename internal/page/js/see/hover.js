// The buttons that a row shows only while the pointer is over it. They are known from the style sheets.

import { areAlike, boxOf, closest, lineage, matches, neighboursOf, queryAll } from "../base/dom.js";
import { TALLEST } from "../base/limits.js";
import { CONTROLS } from "../base/roles.js";
import { pass } from "./pass.js";
import { isShown, scopeOf } from "./scope.js";

/** A row has no more such buttons than this: more are a menu. */
const MOST_ON_HOVER = 8;

/** What a rule on `:hover` shows, with that condition taken off; kept while the sheets stay as many. */
let rules = { sheets: -1, shown: "", rows: "", hands: "" };

/** @type {(list: CSSRuleList) => CSSStyleRule[]} */
const hoverRulesIn = (list) =>
  [...list].flatMap((rule) => {
    if (!(rule instanceof CSSStyleRule)) return rule instanceof CSSGroupingRule ? hoverRulesIn(rule.cssRules) : [];
    return rule.selectorText.includes(":hover") ? [rule] : [];
  });

/** @param {CSSStyleRule} rule */
const selectorsOf = (rule) =>
  rule.selectorText.split(/,(?![^(]*\))/).filter((one) => one.includes(":hover") && !/::|:not\([^)]*:hover/.test(one));

/** @param {CSSStyleRule} rule */
function reveals({ style: { opacity, visibility, display, position, left } }) {
  return (
    parseFloat(opacity) > 0.3 ||
    position === "static" ||
    left === "auto" ||
    left === "0px" ||
    visibility === "visible" ||
    (display && display !== "none")
  );
}

function hoverRules() {
  if (rules.sheets === document.styleSheets.length) return rules;
  const all = [...document.styleSheets].flatMap((sheet) => {
    try {
      return hoverRulesIn(sheet.cssRules);
    } catch {
      return []; // another site's sheet cannot be read
    }
  });
  const selectors = all
    .filter(reveals)
    .flatMap(selectorsOf)
    .filter((one) => /:hover[^ ]*[ >]|:hover \*\)/.test(one));
  // A hand over each cell of a hovered row is the row's.
  const hands = all
    .filter((rule) => rule.style.cursor === "pointer")
    .flatMap(selectorsOf)
    .map((one) => one.replace(/:hover[ >]+(td|\*)$/, ":hover"));
  const any = (/** @type {string[]} */ some) =>
    some.length ? `:is(${some.map((one) => one.replaceAll(":hover", ":not(:root)")).join()})` : "";
  const rows = selectors.map(
    (one) => /^[^(]*:hover/.exec(one)?.[0] ?? /:where\(([^)]*)\):hover/.exec(one)?.[1] ?? ":root",
  );
  return (rules = { sheets: document.styleSheets.length, shown: any(selectors), rows: any(rows), hands: any(hands) });
}

/**
 * Whether a style sheet gives an element a hand only once the pointer is over it.
 * @param {Element} element
 */
export function showsHandOnHover(element) {
  pass.handsOnHover ??= new Set(hoverRules().hands ? document.querySelectorAll(rules.hands) : []);
  return pass.handsOnHover.has(element);
}

/**
 * Whether a box that is not displayed may hold such buttons.
 * @param {Element} element
 */
export const showsOnHover = (element) => !!hoverRules().shown && matches(element, rules.shown);

/**
 * The row under whose hover a control that is hidden now would show.
 * @param {Element} control
 */
export function hoverRowOf(control) {
  const line = lineage(control).slice(0, 9);
  const box = line.slice(0, 5).find((around) => showsOnHover(around) && !isShown(scopeOf(around)));
  const row = box && line.slice(line.indexOf(box) + 1).find((around) => matches(around, rules.rows));
  if (
    !box ||
    !row ||
    !isShown(scopeOf(row)) ||
    boxOf(row).height > 2 * TALLEST.row ||
    queryAll(box, CONTROLS).length > MOST_ON_HOVER
  )
    return null;
  const dropsDown =
    closest(row, "nav, header, [role=navigation], [role=menubar]") ||
    matches(box, "ul, menu, [role=menu], [role=tooltip]");
  const isRow =
    matches(row, "tr, td, li, article, [role=row]") || neighboursOf(row).some((other) => areAlike(row, other));
  return isRow && !dropsDown ? row : null;
}
