import assert from "node:assert/strict";
import { test } from "node:test";
import { colourWord, contrasts } from "./palette.js";

const WHITE = [255, 255, 255, 1];

test("ink must differ from its background, by its colour and its opacity together", () => {
  assert.ok(contrasts([200, 200, 200, 1], WHITE));
  assert.ok(!contrasts([250, 250, 250, 1], WHITE));
  assert.ok(!contrasts([0, 0, 0, 0.04], WHITE));
  assert.ok(!contrasts([200, 200, 200, 1], WHITE, 0.2));
});

test("any opaque ink may show on a picture", () => {
  assert.ok(contrasts(WHITE, null));
  assert.ok(!contrasts([0, 0, 0, 0], null));
});

test("CSS's own colours get their usual words", () => {
  const colours = {
    black: [0, 0, 0],
    white: [255, 255, 255],
    grey: [128, 128, 128],
    red: [255, 0, 0],
    orange: [255, 165, 0],
    yellow: [255, 255, 0],
    green: [0, 128, 0],
    cyan: [0, 255, 255],
    blue: [0, 0, 255],
    purple: [102, 51, 153],
    pink: [255, 192, 203],
    brown: [139, 69, 19],
    beige: [245, 245, 220],
  };
  for (const [word, colour] of Object.entries(colours)) assert.equal(colourWord(colour), word);
});
