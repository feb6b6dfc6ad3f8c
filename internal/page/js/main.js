// The script's entry. Nothing of it is visible to the page.

import { focusedElement } from "./base/dom.js";
import { closedRoots, dropListeners, elementsById, frameIds, listening, liveDrawings } from "./base/registry.js";
import { survey, surveyed } from "./base/survey.js";
import { nextFrame } from "./base/time.js";
import { currentWatch } from "./base/watch.js";
import { inPass } from "./see/pass.js";
import { collect, version } from "./read/collect.js";
import { aim, aimThrough } from "./act/aim.js";
import { calendar, calendarButton, zoomStep } from "./act/calendar.js";
import { choices } from "./act/choices.js";
import { holdsDraft } from "./act/drafts.js";
import { carried, dropPoint, dropped, grabbed } from "./act/drag.js";
import { focusOn, insertLines, leave, setNative, trackOf } from "./act/enter.js";
import { gate, landed, lowerGate } from "./act/gate.js";
import { inspect, readBack, typed } from "./act/inspect.js";
import { copied, paste } from "./act/paste.js";
import { blankSpot } from "./act/popups.js";
import { awaitChange, awaitRest, startWatch } from "./act/rest.js";
import { scrollPane, scrolled } from "./act/scroll.js";
import { stakes, surroundings } from "./act/stakes.js";
import { focused, mark, textOf } from "./act/words.js";

/** @type {Record<string, (argument: any) => unknown>} the functions that Go calls by name */
const exposed = {
  collect: inPass(collect), version, surroundings: inPass(surroundings),
  inspect: inPass(inspect), contents: readBack, choices: inPass(choices),
  calendar: inPass(calendar), calendarButton: inPass(calendarButton), zoomStep: inPass(zoomStep),
  blankSpot: inPass(blankSpot), track: inPass(trackOf),
  aim, through: aimThrough, receipt: () => gate.receipt.promise, landed: inPass(landed), lower: lowerGate, typed,
  focus: focusOn, blur: leave, paste, copied, insertLines, set: setNative, scroll: scrollPane, scrolled,
  draft: inPass(holdsDraft), stakes: inPass(stakes), text: inPass(textOf), mark, focused: inPass(focused),
  grabbed: inPass(grabbed), carried, dropPoint: inPass(dropPoint), dropped: inPass(dropped),
  watch: startWatch, rest: awaitRest, change: awaitChange, frame: nextFrame, unwatch: () => currentWatch?.end(),
  // Whether a key would arrive in this document, and not in some frame within it or beside it.
  hasKeys: () => document.hasFocus() && !focusedElement()?.matches("iframe, frame, object, embed, fencedframe"),
};

/** What Go holds a handle to. All but `run` take or give nodes. */
export const world = {
  /** @type {(name: string, argument: unknown) => Promise<string>} JSON text crosses CDP several times faster than an object does */
  run: async (name, argument) => JSON.stringify((await exposed[name](argument)) ?? null),
  survey,
  surveyed,
  /** @type {(kind: string, ...nodes: Element[]) => void} */
  addListeners: (kind, ...nodes) => nodes.forEach((node) => {
    if (kind === "drop") return void dropListeners.add(node);
    listening.add(node);
    if (node instanceof SVGElement && node.ownerSVGElement) liveDrawings.add(node.ownerSVGElement);
  }),
  /** @param {ShadowRoot} root */
  openRoot: (root) => void closedRoots.set(root.host, root),
  /** @type {(element: Element, id: string) => void} */
  holdsFrame: (element, id) => void frameIds.set(element, id),
  /** @param {number} id */
  element: (id) => elementsById.get(id),
};
