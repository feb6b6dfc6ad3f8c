import assert from "node:assert/strict";
import { test } from "node:test";
import cases from "../../../text/testdata/sums.json" with { type: "json" };
import { LONGEST_LINE } from "./limits.js";
import { foldLetters, splitLong, squeeze, startsWithCurrency, sumsIn, withoutGlyphs } from "./text.js";

test("finds the sums that Go finds", () => {
  for (const { text, sums } of cases) assert.deepEqual(sumsIn(text), sums, text);
});

test("knows a currency after a number from a word that starts like one", () => {
  for (const text of ["₽", " тенге", "руб. за штуку", " USD"]) assert.ok(startsWithCurrency(text), text);
  for (const text of [" рубашки", " раза", " сумки", "за ₽"]) assert.ok(!startsWithCurrency(text), text);
});

test("folds letters as Go does", () => {
  assert.equal(foldLetters("Ёлка и ЁЖ, ΟΔΟΣ"), "елка и еж, οδοσ");
});

test("squeezes every kind of space, and drops the glyphs of icon fonts", () => {
  assert.equal(squeeze("\n a\u00A0b  c\t"), "a b c");
  assert.equal(withoutGlyphs("\uF07A Корзина"), "Корзина");
});

test("splits a long text before a space, and loses nothing", () => {
  const text = "слово ".repeat(2000);
  const parts = splitLong(text);
  assert.equal(parts.join(""), text);
  assert.ok(parts.length > 1 && parts.every((part) => part.length <= 2 * LONGEST_LINE));
  assert.ok(parts.slice(1).every((part) => part.startsWith(" слово")));
});

test("splits no character in two", () => {
  const parts = splitLong(`x${"😀".repeat(3 * LONGEST_LINE)}`);
  assert.ok(parts.length > 1 && parts.every((part) => part.isWellFormed()));
});
