import assert from "node:assert/strict";
import { test } from "node:test";
import { centreOf, encloses, intersect, overlaps } from "./geometry.js";

const area = (left, top, right, bottom) => ({ left, top, right, bottom });
const screen = area(0, 0, 100, 100);

test("areas that only touch do not overlap", () => {
  assert.ok(!overlaps(screen, area(100, 0, 200, 100)));
  assert.ok(overlaps(screen, area(97, 0, 200, 100)));
  assert.ok(!overlaps(screen, area(97, 0, 200, 100), 3));
});

test("the intersection of areas that are apart overlaps nothing", () => {
  assert.deepEqual(intersect(screen, area(50, -10, 150, 20)), area(50, 0, 100, 20));
  const none = intersect(screen, area(200, 200, 300, 300));
  assert.ok(!overlaps(none, none) && !overlaps(none, screen));
});

test("enclosing allows a pixel for rounding", () => {
  assert.ok(encloses(screen, area(-1, 0, 101, 100)));
  assert.ok(!encloses(screen, area(0, 0, 100, 102)));
});

test("a centre is in whole pixels", () => {
  assert.deepEqual(centreOf({ left: 10.2, top: 0, width: 20, height: 5 }), [20, 3]);
});
