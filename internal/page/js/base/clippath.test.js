import assert from "node:assert/strict";
import { test } from "node:test";
import { isCutAway } from "./clippath.js";

const box = { width: 200, height: 40 };

test("clip hides only what is positioned", () => {
  const style = { clip: "rect(1px, 1px, 1px, 1px)", clipPath: "none" };
  assert.ok(isCutAway(style, "absolute", box));
  assert.ok(!isCutAway(style, "static", box));
  assert.ok(!isCutAway({ ...style, clip: "rect(0px, 100px, 20px, 0px)" }, "absolute", box));
});

test("a clip path hides when it leaves no area", () => {
  const hides = (clipPath) => isCutAway({ clip: "auto", clipPath }, "static", box);
  for (const path of [
    "inset(50%)",
    "inset(0px 100% 0px 0px)",
    "inset(20px 0px)",
    "circle(0px)",
    "polygon(0px 0px, 9px 0px, 5px 0px)",
  ]) {
    assert.ok(hides(path), path);
  }
  for (const path of [
    "none",
    "inset(10%)",
    "inset(0px round 50%)",
    "circle(50%)",
    "polygon(0% 0%, 100% 0%, 50% 100%)",
  ]) {
    assert.ok(!hides(path), path);
  }
});
