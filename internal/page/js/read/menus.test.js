import assert from "node:assert/strict";
import { test } from "node:test";
import { MENU, MenuFinder } from "./menus.js";

const outside = { zone: "other", layer: "", changed: false };

/** Walks a box of like links, and tells whether it was taken for a menu. */
function walk(finder, { links = MENU.links + 1, text = "Чайники", between = "", height = 20, setting = outside } = {}) {
  const start = finder.counts;
  for (let i = 0; i < links; i++) {
    finder.noteLink({ box: { height } });
    finder.noteText(text, text.length, true);
    if (between) finder.noteText(between, between.length, false);
  }
  return finder.endsMenu(setting, start);
}

test("many short links are a menu, and the box around it is not another", () => {
  const finder = new MenuFinder();
  const start = finder.counts;
  assert.ok(walk(finder, { between: "·" }));
  assert.ok(!finder.endsMenu(outside, start));
});

test("these are no menus", () => {
  for (const [what, box] of Object.entries({
    "a few links": { links: MENU.links },
    headlines: { text: "В городе открылся новый мост через реку, и вот как он выглядит" },
    prose: { between: "а также многое другое" },
    products: { text: "Чайник 990 ₸" },
    cards: { height: 200 },
    "the main content": { setting: { ...outside, zone: "main" } },
    "what an action brought up": { setting: { ...outside, changed: true } },
  }))
    assert.ok(!walk(new MenuFinder(), box), what);
});

test("words end a run of links, and a separator does not", () => {
  const finder = new MenuFinder();
  walk(finder, { links: MENU.links, between: "|" });
  assert.ok(finder.isInLongRun);
  finder.noteText("Новости", 7, false);
  assert.ok(!finder.isInLongRun);
});
