// The values that a custom list shows while it is closed, such as its chosen tags.

import {
  attribute,
  boxOf,
  closest,
  isWithin,
  lineage,
  matches,
  own,
  query,
  queryAll,
  rootOf,
  tagOf,
} from "../base/dom.js";
import { LONGEST_NAME, TALLEST } from "../base/limits.js";
import { textBox } from "../base/measure.js";
import { FIELDS, roleOf } from "../base/roles.js";
import { withoutGlyphs } from "../base/text.js";
import { REMOVE_WORDS } from "../base/vocabulary.js";
import { colourOf } from "../see/colours.js";
import { editorText } from "../see/editors.js";
import { visibleLines } from "../see/lines.js";
import { floatingAround, isShown, scopeOf } from "../see/scope.js";
import { displayOf, isOneLineEditor, markupOf, textsIn } from "../read/display.js";
import { idOf } from "../read/identity.js";
import { nameOf } from "../read/names.js";
import { isMarked } from "../read/states.js";

/** @param {Element} option */
export function optionText(option) {
  const skip = (/** @type {Element} */ part) =>
    part !== option && matches(part, "[role=group], [role=option], [role=treeitem], [role=menu], ul");
  const lines = visibleLines([option], LONGEST_NAME, { skip })
    .map(withoutGlyphs)
    .filter((line) => /[\p{L}\d]/u.test(line));
  return lines.join("\n") || (roleOf(option) && roleOf(option) !== "button" ? nameOf(option, roleOf(option)) : "");
}

/**
 * The pieces of text that a list shows as its value, each with the button that removes it, if it has one.
 * @param {Element} list
 * @returns {{text: string, remover?: number, chip?: boolean, look?: string, typed?: boolean}[]}
 */
export function piecesOf(list) {
  if (list.role === "listbox" && query(list, "[role=option]") && !attribute(list, "aria-expanded")) {
    return queryAll(list, "[role=option]")
      .filter(isMarked)
      .map((option) => ({ text: optionText(option) }));
  }
  // A plain field may have its tags beside it, where only their look tells them from other words.
  const beside =
    displayOf(list) === list &&
    list instanceof HTMLInputElement &&
    lineage(list)
      .slice(1, 3)
      .findLast((box) => queryAll(box, FIELDS).length === 1 && boxOf(box).height < TALLEST.row);
  const display = beside || displayOf(list);
  const isSuggestion = (/** @type {Element} */ holder) => {
    const box = beside && floatingAround(scopeOf(holder));
    return box && !isWithin(list, box);
  };
  const pieces = textsIn(display, list)
    .filter(([holder]) => !isSuggestion(holder))
    .map(([holder, text], _, all) => {
      const chip = lineage(holder)
        .slice(0, 4)
        .filter(
          (box) =>
            box !== display &&
            !(beside && closest(box, "button, a")) &&
            isWithin(box, display) &&
            !isWithin(list, box) &&
            !query(box, "input") &&
            all.every(([other]) => other === holder || !isWithin(other, box)),
        );
      const remover = chip.length ? removerIn(chip[chip.length - 1], holder) : undefined;
      const look = `${tagOf(holder)} ${own(holder, "classList")[0]}`;
      return {
        text,
        look,
        remover: remover && idOf(remover),
        chip: chip.some((box) => !!colourOf(getComputedStyle(box).backgroundColor)?.[3]),
      };
    })
    .filter(({ chip, remover }) => !beside || (chip && (remover || !list.role)));
  const typed =
    list instanceof HTMLInputElement || list instanceof HTMLTextAreaElement
      ? list.value
      : isOneLineEditor(list)
        ? editorText(list)
        : "";
  return typed ? [...pieces, { text: typed, typed: true }] : pieces;
}

/**
 * @param {Element} chip
 * @param {Element} holder the element of its words
 */
function removerIn(chip, holder) {
  const parts = [...queryAll(chip, "*"), ...(rootOf(chip)?.querySelectorAll("*") ?? [])].filter(
    (part) => !isWithin(holder, part) && isShown(scopeOf(part)),
  );
  const last = parts.find(
    (part) => matches(part, "button, [role=button], svg") && boxOf(part).left >= textBox(holder).right - 2,
  );
  return (
    parts.find((part) => REMOVE_WORDS.test(markupOf(part))) ??
    (colourOf(getComputedStyle(chip).backgroundColor)?.[3] ? last : undefined)
  );
}
