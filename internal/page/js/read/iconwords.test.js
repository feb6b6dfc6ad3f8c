import assert from "node:assert/strict";
import { test } from "node:test";
import { fileName, tellingWords } from "./iconwords.js";

test("keeps the words that say what an icon shows", () => {
  assert.equal(tellingWords("fa-shopping-cart"), "shopping cart");
  assert.equal(tellingWords("DeleteOutlinedIcon"), "delete");
  assert.equal(tellingWords("icon_close--active"), "close");
  assert.equal(tellingWords("css-1x2y3z btn-primary"), "");
});

test("takes a picture's name from its address", () => {
  assert.equal(fileName("/img/trash-bin.svg?v=3"), "trash-bin");
  assert.equal(fileName("/sprite.svg#search"), "search");
  assert.equal(fileName("data:image/png;base64,AAAA"), "");
});
