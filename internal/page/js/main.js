// The script's entry. Nothing of it is visible to the page.

import { closedRoots, dropListeners, elementsById, frameIds, listening, liveDrawings } from "./base/registry.js";
import { survey, surveyed } from "./base/survey.js";
import { nextFrame } from "./base/time.js";
import { inPass } from "./see/pass.js";
import { collect } from "./read/collect.js";
import { readScreen } from "./read/screen.js";
import { readVersion } from "./read/version.js";
import { aim, aimThrough } from "./act/aim.js";
import { findCalendarButton, findZoomStep, readCalendar } from "./act/calendar.js";
import { readMenu } from "./act/choices.js";
import { holdsDraft } from "./act/drafts.js";
import { awaitDragMove, findDropPoint, finishDrag, startDrag } from "./act/drag.js";
import { hasGainedLine } from "./act/echoes.js";
import { focusOn, hasKeys, insertLines, leave, measureTrack, setNative } from "./act/enter.js";
import { holdOfferedFiles, openFile, readFile } from "./act/files.js";
import { awaitReceipt, finishInput, isPressDue, lowerGate } from "./act/gate.js";
import { finishTyping, inspect, readContents } from "./act/inspect.js";
import { announceKeys, awaitPersonsKey, claimFocus, listenToKeyboard } from "./act/keyboard.js";
import { copy, paste } from "./act/paste.js";
import { awaitPersonsPress } from "./act/person.js";
import { findBlankSpot } from "./act/popups.js";
import { awaitChange, awaitRest, endWatch, startWatch } from "./act/rest.js";
import { readScroll, scrollPane } from "./act/scroll.js";
import { readStep } from "./act/step.js";
import { readSurroundings } from "./act/surroundings.js";
import { findFocus, markPassage, readText } from "./act/words.js";
import { findList, readList, scrollList } from "./list/list.js";

listenToKeyboard(isPressDue);
holdOfferedFiles();

/** The functions that Go calls. Each is a Func in the Go files beside this folder. */
export const exposed = {
  // Reading.
  collect: inPass(collect),
  readScreen: inPass(readScreen),
  readVersion,
  inspect: inPass(inspect),
  readContents,
  findFocus: inPass(findFocus),
  readText: inPass(readText),
  markPassage,
  holdsDraft: inPass(holdsDraft),
  openFile,
  readFile,

  // Lists.
  findList: inPass(findList),
  readList: inPass(readList),
  scrollList,

  // Consent.
  readStep: inPass(readStep),
  readSurroundings: inPass(readSurroundings),
  awaitPersonsPress,

  // Widgets.
  readMenu: inPass(readMenu),
  readCalendar: inPass(readCalendar),
  findCalendarButton: inPass(findCalendarButton),
  findZoomStep: inPass(findZoomStep),
  findBlankSpot: inPass(findBlankSpot),
  hasGainedLine: inPass(hasGainedLine),
  measureTrack: inPass(measureTrack),

  // The pointer.
  aim,
  aimThrough,
  startDrag: inPass(startDrag),
  awaitDragMove,
  findDropPoint: inPass(findDropPoint),
  finishDrag: inPass(finishDrag),
  scrollPane,
  readScroll,

  // Input, and the gate that it passes.
  focusOn,
  leave,
  hasKeys,
  paste,
  copy,
  insertLines,
  setNative,
  awaitReceipt,
  finishInput: inPass(finishInput),
  finishTyping,
  lowerGate,

  // The person's own keys.
  announceKeys,
  claimFocus,
  awaitPersonsKey,

  // Waiting.
  startWatch,
  endWatch,
  awaitRest,
  awaitChange,
  nextFrame,
};

/** What Go holds a handle to. Its methods other than `run` take or give nodes: see NodeFunc in page.go. */
export const world = {
  exposed,
  /**
   * JSON text crosses CDP several times faster than an object does.
   * @type {(name: keyof typeof exposed, argument: never) => Promise<string>}
   */
  run: async (name, argument) => JSON.stringify((await exposed[name](argument)) ?? null),
  survey,
  surveyed,
  /** @type {(kind: string, ...nodes: Element[]) => void} */
  addListeners: (kind, ...nodes) =>
    nodes.forEach((node) => {
      if (kind === "drop") return void dropListeners.add(node);
      listening.add(node);
      if (node instanceof SVGElement && node.ownerSVGElement) liveDrawings.add(node.ownerSVGElement);
    }),
  /** @param {ShadowRoot} root */
  openRoot: (root) => void closedRoots.set(root.host, root),
  /** @type {(element: Element, id: string) => void} */
  holdsFrame: (element, id) => void frameIds.set(element, id),
  /** @param {number} id */
  elementById: (id) => elementsById.get(id),
};
