import assert from "node:assert/strict";
import { test } from "node:test";
import { RANK, Tally, best, screenPlaceOf } from "./ranks.js";

const shares = { menu: 2, changedAway: 1 };
const content = { zone: "main", layer: "", changed: false };

test("a box is on the screen, above it, or else below", () => {
  const view = { left: 0, top: 0, right: 100, bottom: 100 };
  const at = (left, top) => screenPlaceOf({ left, top, right: left + 10, bottom: top + 10 }, view);
  assert.deepEqual([at(0, 95), at(0, -10), at(0, 100), at(200, 50)], ["on", "above", "below", "below"]);
});

test("a list comes first, then a dialog, a change, the screen, and the content below and above", () => {
  const tally = new Tally(10, shares, true);
  const ranks = [
    tally.rank({ ...content, layer: "popup" }, "on"),
    tally.rank({ ...content, layer: "dialog" }, "on"),
    tally.rank({ ...content, changed: true }, "on"),
    tally.rank(content, "on"),
    tally.rank(content, "below"),
    tally.rank(content, "above"),
    tally.rank({ ...content, zone: "menu" }, "below"),
  ];
  assert.deepEqual(
    ranks,
    [...new Set(ranks)].sort((a, b) => a - b),
  );
});

test("what is off screen and outside the main content ranks with the menus, if there is a main content", () => {
  const aside = { ...content, zone: "other" };
  assert.equal(new Tally(10, shares, true).rank(aside, "below"), RANK.menu);
  assert.equal(new Tally(10, shares, false).rank(aside, "below"), RANK.below);
});

test("a menu on screen gets only its share", () => {
  const tally = new Tally(10, shares, true);
  const links = [1, 2, 3].map(() => ({ rank: RANK.screen }));
  tally.byRank[RANK.screen] = links.length;
  links.forEach((link) => tally.demote(link, 1));
  assert.deepEqual(
    links.map(({ rank }) => rank),
    [RANK.menuOnScreen, RANK.menuOnScreen, RANK.menu],
  );
  assert.equal(tally.byRank[RANK.screen], 0);
});

test("only what ranks as well or better fills a need", () => {
  const tally = new Tally(10, shares, true);
  tally.byRank[RANK.dialog] = 4;
  tally.byRank[RANK.below] = 6;
  assert.ok(tally.isFullAt(RANK.below) && !tally.isFullAt(RANK.screen));
});

test("the best items are the first of the best ranks", () => {
  const items = [{ rank: 7 }, { rank: 5 }, { rank: 7 }, { rank: 1 }];
  const kept = best(items, 3, () => 1);
  assert.deepEqual(
    items.map((item) => kept.has(item)),
    [true, true, false, true],
  );
});
