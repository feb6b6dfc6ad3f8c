import assert from "node:assert/strict";
import { test } from "node:test";
import { KnownRows } from "./known.js";

/** The rows of a list from one on, as letters. A list that scrolls has the same few elements for them all. */
const sights = (from, letters, shift = 0) =>
  [...letters].map((text, i) => ({ element: i, text, offset: 30 * (from + i) + shift, height: 30, place: 0 }));

/** Reads each window in turn, and spells the rows by their numbers. */
function gather(...windows) {
  const [known, rows] = [new KnownRows(), []];
  for (const window of windows) for (const { number, text } of known.take(window)) rows[number] = text;
  return rows.join("") + (known.hasGaps() ? " with a gap" : "");
}

test("a row is known by its words and its place", () => {
  assert.equal(gather(sights(0, "abcd"), sights(2, "cdef")), "abcdef");
  assert.equal(gather(sights(0, "aaaa"), sights(3, "aaaa")), "aaaaaaa");
  assert.equal(gather(sights(0, "abcd"), sights(3, "defa")), "abcdefa");
  assert.equal(gather(sights(0, "abab"), sights(2, "abab")), "ababab");
});

test("a list that has moved as a whole has no new rows", () => {
  assert.equal(gather(sights(0, "abcc"), sights(0, "abccd", 200)), "abccd");
  assert.equal(gather(sights(0, "abcd"), sights(0, "cdef")), "abcdef");
});

test("a row that changes in its place is not another", () => {
  assert.equal(gather(sights(0, "abc"), sights(0, "aBcd")), "aBcd");
});

test("rows that were left for later keep their places", () => {
  const [known, first] = [new KnownRows(), sights(0, "abab")];
  for (const row of known.take(first).slice(2)) known.forget(row);
  assert.deepEqual(
    known.take(sights(0, "abab")).map(({ number }) => number),
    [3, 4],
  );
});

test("rows that were never drawn are a gap", () => {
  assert.equal(gather(sights(0, "ab"), sights(2, "cd")), "abcd");
  assert.equal(gather(sights(0, "ab"), sights(6, "gh")), "abgh with a gap");
});

test("a press brings another page, more of this one, or nothing", () => {
  const known = new KnownRows();
  known.take(sights(0, "abc"));
  assert.equal(known.isReplacedBy(sights(0, "abd"), "next"), true);
  assert.equal(known.isReplacedBy(sights(0, "abcd"), "next"), false);
  assert.equal(known.isReplacedBy(sights(0, "abc"), "next"), false);
  assert.equal(known.isReplacedBy(sights(0, "xyz"), "more"), true);
});
