// Collects one document for Go: see `document` in snapshot/collect.go. Nothing here is redacted yet.

import { originOf } from "../base/dom.js";
import { LONGEST_ADDRESS, LONGEST_NAME } from "../base/limits.js";
import { documentKey, elementsById, frameIds, serialOf } from "../base/registry.js";
import { LARGE, found } from "../base/survey.js";
import { squeeze } from "../base/text.js";
import { backdropOf, canvas } from "../see/colours.js";
import { findOccluded } from "../see/occlusion.js";
import { audienceOf } from "./audience.js";
import { joinCards } from "./cards.js";
import { closersOf, lastButtons } from "./closers.js";
import { describeControls } from "./controls.js";
import { findEmptyColumns } from "./draggable.js";
import { describeFields } from "./fields.js";
import { fewFields, keepForms } from "./forms.js";
import { sweep, takeRetired } from "./identity.js";
import { PLACEHOLDER_LIFE } from "./placeholders.js";
import { RANK, best } from "./ranks.js";
import { selectionOf } from "./selection.js";
import { isCaptchaFrame, signsOf } from "./signs.js";
import { skim } from "./skim.js";
import { forgetWhole, rememberWhole } from "./version.js";
import { Walk } from "./walk.js";
/** @import { Colour } from "../base/palette.js" */
/** @import { Line } from "../see/lines.js" */
/** @import { Amount, Need } from "./walk.js" */

/** The most that a whole reading holds; past that it is partial. */
const MOST = { characters: 4_000_000, elements: 80_000, options: 20_000 };

/** How much of a page is read besides the places where a text may stand. */
const SAMPLE = { characters: 20_000, elements: 400 };

/** How many options of a list are sent within a budget, and how many headings beyond it. */
const FEW = { options: 150, headings: 25 };

/** @type {(lines: Line[]) => number} */
const sizeOf = (lines) => lines.reduce((sum, line) => sum + line.text.length + 1, 0);

/** @type {(need: Need, budget: Amount | undefined, wanted: Iterable<Node>) => Walk} */
function walkPage(need, budget, wanted) {
  const walk = new Walk(need, budget, wanted).run();
  const draggables = walk.controls.list.filter(({ draggable }) => draggable).map(({ element }) => element);
  return [findOccluded(walk.occluders), findEmptyColumns(draggables)].includes(true)
    ? new Walk(need, budget, wanted).run()
    : walk;
}

/**
 * About how much the document holds, for when a walk has skipped some of it. What is hidden is counted too: that is
 * quicker.
 */
function estimate() {
  const all = (/** @type {string} */ tag) => (document.body ?? document.documentElement).getElementsByTagName(tag);
  const text = document.body?.textContent ?? "";
  const sample = Array.from({ length: 20 }, (_, i) => (text.length * i) / 20)
    .map((from) => text.slice(from, from + 200))
    .join("");
  const code = [...all("script"), ...all("style")].reduce((sum, element) => sum + element.textContent.length, 0);
  return {
    characters: Math.round(((text.length - code) * (squeeze(sample).length + 1)) / (sample.length + 1)),
    elements: ["a", "button", "input", "select"].reduce((sum, tag) => sum + all(tag).length, 0),
  };
}

/** An application's frame has at most so many buttons, and nothing in it is taller than this. */
const BARE_FRAME = { buttons: 3, height: 64 };

/** @param {Walk} walk whether it has met only a few icons, and no word */
function isBareFrame({ count, controls: { list }, drawn }) {
  const isFew = list.length <= BARE_FRAME.buttons && list.every(({ role }) => role === "button");
  return !count.characters && isFew && drawn.every(({ box }) => box.height <= BARE_FRAME.height);
}

/**
 * An application that has drawn nothing yet, or only its frame, is waiting for its script, a timer or a socket.
 * @param {Walk} walk
 */
function isStarting(walk) {
  const empty = !walk.lines.length && !walk.frames.length && (!walk.controls.list.length || isBareFrame(walk));
  return empty && document.scripts.length > 0 && parent === window && performance.now() < PLACEHOLDER_LIFE;
}

/** @param {Walk} walk */
function describeFrames(walk) {
  const readable = walk.frames.filter(({ scope }) => frameIds.has(scope.element) && !isCaptchaFrame(scope.element));
  return readable.map(({ scope, rank, at }) => ({
    id: frameIds.get(scope.element),
    rank,
    at,
    backdrop: backdropOf(scope) ?? [],
  }));
}

/**
 * @param {Need & {budget?: Amount, backdrop?: Colour, sought?: string, firstWillDo?: boolean}} request see `request`
 *   in snapshot/collect.go
 */
export function collect({ characters, elements, budget, backdrop, sought, firstWillDo, readsOn }) {
  const page = {
    key: documentKey,
    origin: originOf(),
    url: location.href.slice(0, LONGEST_ADDRESS),
    title: document.title.slice(0, LONGEST_NAME),
  };
  if (!document.documentElement) return { ...page, busy: document.readyState === "loading" };
  if (backdrop) canvas.colour = backdrop.length ? backdrop : null;
  if (readsOn && found.size < LARGE) characters = 0;
  // More than the budget is sent, so that the cut is Go's and comes after redaction.
  const places = sought ? skim(sought, !!firstWillDo) : null;
  const whole = !characters && !places;
  const need = characters ? { characters: characters * 1.1 + 400, elements: elements + 12, readsOn } : MOST;
  const walk = walkPage(
    whole ? { characters: Infinity, elements: Infinity } : places ? SAMPLE : need,
    budget,
    places?.wanted ?? (whole ? [] : [...lastButtons(), ...fewFields()]),
  );

  const candidates = walk.controls.list;
  const isFirstPart = !!characters && !readsOn;
  const joined = isFirstPart ? joinCards(walk.lines, candidates) : new Set();
  const keptControls = best(candidates, need.elements, () => 1);
  const forms = keepForms(candidates, keptControls, budget?.elements ?? elements);
  const closers = isFirstPart ? closersOf(candidates, budget?.elements ?? elements) : new Set();
  const closing = new Set([...closers].map(({ element }) => element));
  const controls = candidates.filter((candidate) => keptControls.has(candidate) || closers.has(candidate));
  const keptLines = best(walk.lines, need.characters, (line) => line.text.length + 1);
  let headings = 0;
  const lines = walk.lines.filter(
    (line) => (line.heading && line.rank < RANK.menu && headings++ < FEW.headings) || keptLines.has(line),
  );
  if (whole && (lines.length < walk.lines.length || controls.length < candidates.length)) walk.partial = true;

  sweep();
  const selection = selectionOf();
  const shown = [
    ...controls.map(({ element }) => element),
    ...lines.flatMap((line) => line.fields ?? []),
    selection.field,
  ];
  const { fields, indexOf } = describeFields(new Set(shown.filter((element) => element !== null)));
  const all = walk.count.gaps ? estimate() : { characters: 0, elements: 0 };
  forgetWhole();
  if (whole || readsOn) rememberWhole();
  return {
    ...page,
    audience: audienceOf(),
    fields,
    busy: walk.placeholders.busy || isStarting(walk),
    signs: { ...signsOf(walk, candidates), only_first: places?.onlyFirst },
    selection: selection.text,
    selectionField: selection.field ? indexOf.get(selection.field) : undefined,
    lines: lines.map(({ text, node, part, rank, number, heading, items, fields: within }, i) => ({
      text,
      joined: joined.has(lines[i]) || undefined,
      rank,
      at: number,
      id: serialOf(node),
      part: part || undefined,
      heading: heading || undefined,
      items,
      fields: within?.map((field) => indexOf.get(field)),
    })),
    elements: describeControls(controls, indexOf, characters ? FEW.options : MOST.options, sought).map((control) => ({
      ...control,
      ...forms.get(/** @type {Element} */ (elementsById.get(control.id))),
      closes: closing.has(elementsById.get(control.id)) || undefined,
    })),
    frames: describeFrames(walk),
    beyond: whole
      ? undefined
      : {
          characters: Math.max(
            Math.max(all.characters, sizeOf(walk.lines)) - sizeOf(lines),
            Math.sign(walk.count.gaps),
          ),
          elements: Math.max(all.elements, candidates.length) - controls.length,
        },
    retired: takeRetired(),
  };
}
