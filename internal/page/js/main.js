// The script's entry. Nothing of it is visible to the page.

import { aim, aimThrough } from "./aim.js";
import { calendar, calendarButton, zoomStep } from "./calendar.js";
import { choices } from "./choices.js";
import { collect, version } from "./collect.js";
import { closedRoots, elementsById, focusedElement, frameIds, listening } from "./dom.js";
import { holdsDraft } from "./drafts.js";
import { carried, dropListeners, dropPoint, dropped, grabbed } from "./drag.js";
import { liveDrawings } from "./drawn.js";
import { copied, paste } from "./editors.js";
import { focusOn, insertLines, leave, setNative, trackOf } from "./enter.js";
import { gate, landed, lowerGate } from "./gate.js";
import { inspect, readBack, typed } from "./inspect.js";
import { inPass } from "./scope.js";
import { scrollPane, scrolled } from "./scroll.js";
import { stakes, surroundings } from "./stakes.js";
import { survey, surveyed } from "./survey.js";
import { awaitChange, awaitRest, currentWatch, nextFrame, startWatch } from "./watch.js";
import { blankSpot } from "./widget.js";
import { focused, mark, textOf } from "./words.js";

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
