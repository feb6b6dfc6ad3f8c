import assert from "node:assert/strict";
import { test } from "node:test";
import { parseMonth } from "./months.js";

test("reads a caption or a date", () => {
  for (const text of ["Март 2026", "8 марта 2026 г.", "Mar 2026", "2026-03-08", "03.2026", "2026年3月"]) {
    assert.deepEqual(parseMonth(text, "ru"), { month: 3, year: 2026 }, text);
  }
});

test("reads a month in the page's own language", () => {
  assert.deepEqual(parseMonth("Dezember 2026", "de"), { month: 12, year: 2026 });
  assert.deepEqual(parseMonth("11月 2026", "ja"), { month: 11, year: 2026 });
  assert.deepEqual(parseMonth("červenec 2026", "cs"), { month: 7, year: 2026 });
});

test("gives 0 for what is not there", () => {
  assert.deepEqual(parseMonth("мая", "ru"), { month: 5, year: 0 });
  assert.deepEqual(parseMonth("2026", "ru"), { month: 0, year: 2026 });
  assert.deepEqual(parseMonth("Заказ 120265", "ru"), { month: 0, year: 0 });
});
