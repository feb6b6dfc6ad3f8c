// Whether input was delivered. The page may change between our look and our input, so the gate judges each event as it
// arrives, by its target, and swallows one that would land on something else. It stands only from the look until just
// after the input, and never outlives the watch. It lets the person's own input pass, so that a gate which the host has
// not lowered, because it died or is asking them, does not leave the page deaf.
//
// Input for an element that has meanwhile come to stand for something else is swallowed too.
// A key is delivered when it comes while its element has the focus. A click is delivered when its element gets the
// `click`, or gets the press and answers that by going away or by opening something over itself.

import { boxOf, elementAt, focusedElement, isWithin, own } from "../base/dom.js";
import { closedRoots } from "../base/registry.js";
import { isField, roleOf } from "../base/roles.js";
import { found } from "../base/survey.js";
import { currentWatch } from "../base/watch.js";
import { inPass } from "../see/pass.js";
import { surfacesOf } from "../see/surfaces.js";
import { identities, isSwapped } from "../read/identity.js";
import { nameOf } from "../read/names.js";
import { isStill } from "../read/sameness.js";
import { wordsOf, wordsOfRow } from "../read/steady.js";
import { isPersonsKey } from "./keyboard.js";

/** The presses of one input come together. One that comes this many milliseconds later is the person's. */
const PRESSES_APART = 2000;

/** @typedef {"" | "missed" | "pressed" | "hit"} Verdict "" until some input has come */

class Gate {
  /** @type {Verdict} */
  verdict = "";
  /** @type {HTMLInputElement | null} a field for whose sake the browser refused to send a form */
  invalid = null;
  /** @type {(() => string) | null} tells what became of a press that no click followed */
  afterPress = null;
  /** @type {PromiseWithResolvers<boolean>} settled at the input itself, since the document may not outlive it */
  receipt = Promise.withResolvers();
  /** Where the press came. */
  point = [0, 0];
  /** The browser's own context menu was due. */
  noMenu = false;
  standing = new AbortController();
  /** It stands for a press of the pointer. */
  forPress = false;
  /** @type {number | undefined} when the first press came */
  pressedAt;
  personHasPointer = false;

  /** @param {number} time of a press that comes now */
  isLate(time) {
    return time - (this.pressedAt ?? time) > PRESSES_APART;
  }

  /** @param {Event} event */
  isPersons(event) {
    if (event.type === "pointerdown") {
      this.personHasPointer = this.isLate(event.timeStamp);
      this.pressedAt ??= event.timeStamp;
    }
    return event instanceof MouseEvent ? this.personHasPointer : isPersonsKey(event);
  }

  /**
   * @param {string[]} types
   * @param {(event: any) => boolean | void} admits
   */
  on(types, admits, capture = true) {
    const watch = currentWatch;
    if (!watch) return;
    const judge = (/** @type {Event} */ event) => {
      if (!event.isTrusted || watch.expired || this.isPersons(event) || admits(event) !== false) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    const options = { capture, signal: AbortSignal.any([this.standing.signal, watch.listeners.signal]) };
    for (const type of types)
      for (const target of type === "invalid" ? found.roots : [window]) target.addEventListener(type, judge, options);
  }

  /** @param {Verdict} verdict */
  rule(verdict) {
    this.verdict = verdict;
    this.receipt.resolve(verdict !== "missed");
  }
}

export let gate = new Gate();

export function lowerGate() {
  gate.standing.abort();
  gate.receipt.resolve(false);
  gate = new Gate();
}

export function isPressDue() {
  return gate.forPress && !!currentWatch && !gate.isLate(performance.now());
}

export const awaitReceipt = () => gate.receipt.promise;

function raiseGate() {
  lowerGate();
  gate.on(["invalid"], (event) => void (gate.invalid ??= event.target));
}

/**
 * Whether an element's row has lost all the words that told it from its neighbours, and has others in their place.
 * The pointer alone does not do that.
 * @param {Element} element
 */
export function isInAnotherRow(element) {
  const was = identities.get(element);
  if (!was?.row || !own(element, "isConnected")) return false;
  const { nodes, words, neighbours } = was.row;
  const [now, its] = [wordsOfRow(nodes), wordsOf([element], element)];
  const telling = words.filter((word) => word !== was.name && !neighbours.some((other) => other.includes(word)));
  const gained = now.some((word) => !words.includes(word) && !its.includes(word));
  const kept = telling.filter((word) => now.includes(word));
  return gained && telling.length > 0 && kept.length === 0 && !isStill(element, was);
}

/**
 * Makes a test of whether an element has come to stand for something else. It looks again only when the page has
 * changed.
 * @param {Element} element
 * @param {boolean} [sameRow] no input of ours has changed its row
 */
function swapCheck(element, sameRow) {
  const look = inPass(() => isSwapped(element) || (!!sameRow && isInAnotherRow(element)));
  /** @type {number | undefined} */
  let changesSeen = -1;
  let swapped = false;
  return () => {
    if (swapped) return true;
    const changes = currentWatch?.count();
    if (changes !== changesSeen) swapped = look();
    changesSeen = changes;
    return swapped;
  };
}

/** @param {MouseEvent} event */
function targetOf(event) {
  const [target] = /** @type {Element[]} */ (event.composedPath());
  return target instanceof Element && closedRoots.has(target) ? elementAt(event.clientX, event.clientY) : target;
}

/**
 * @param {Element} element
 * @param {Element} surface the part of it that is aimed at
 * @param {(hit: Element | null) => boolean} isOurs
 * @param {boolean} sameRow
 */
export function guardPointer(element, surface, isOurs, sameRow) {
  raiseGate();
  gate.forPress = true;
  const accepts = inPass(isOurs);
  const [identity, swapped] = [identities.get(element), swapCheck(element, sameRow)];
  let [captured, mutations, answered] = [false, 0, true];
  gate.on(["pointerdown"], (event) => {
    if (gate.verdict) return;
    gate.rule(accepts(targetOf(event)) && !swapped() ? "pressed" : "missed");
    mutations = currentWatch?.count() ?? 0;
    gate.point = [event.x, event.y];
    const pressed = boxOf(surface);
    const inside = [event.x - pressed.left, event.y - pressed.top];
    gate.afterPress = () => {
      const present = own(element, "isConnected") && surfacesOf(element).length > 0;
      const { left, top } = boxOf(surface);
      const covered =
        present && !isOurs(elementAt(left + inside[0], top + inside[1])) && boxOf(surface).width >= pressed.width - 1;
      const focused = focusedElement();
      const becameField = !present && !!focused && isField(focused) && isWithin(elementAt(event.x, event.y), focused);
      return covered || becameField || (answered && (!present || isOurs(elementAt(event.x, event.y)))) ? "hit" : "lost";
    };
  });
  // These run around the page's own listeners. Between them the press moves the focus, which may redraw the page.
  let clear = true;
  const isClear = (/** @type {MouseEvent} */ event) => accepts(elementAt(event.x, event.y));
  gate.on(["pointerup"], (event) => void ([clear, mutations] = [isClear(event), currentWatch?.count() ?? 0]));
  gate.on(["mousedown"], () => void (answered = false), false);
  gate.on(
    ["mousedown", "pointerup", "mouseup"],
    (event) => {
      answered ||= clear && currentWatch?.count() !== mutations && !isClear(event);
    },
    false,
  );
  // After the press and the release only the element's own answer keeps the click away, though no listener above hears
  // of it.
  gate.on(["mouseup"], (event) => void (answered ||= accepts(targetOf(event))));
  gate.on(["gotpointercapture"], () => void (captured = true));
  gate.on(["contextmenu"], (event) => {
    if (gate.verdict === "pressed") gate.rule("hit");
    keepMenuShut(event);
  });
  gate.on(["click"], (event) => {
    if (gate.verdict !== "pressed") return true;
    if (!accepts(targetOf(event)) && !(captured && accepts(elementAt(event.x, event.y)))) return false;
    gate.rule(swapped() ? "missed" : "hit");
    if (identity) identity.clicked = true;
    return true;
  });
  gate.on(
    ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick", "contextmenu"],
    () => gate.verdict !== "missed",
  );
}

/**
 * The browser's menu is a window of the system, which only the person could close. It is called off after the page's
 * last listener, since a page may open no menu of its own for an event that is called off already.
 * @param {Event} event
 */
function keepMenuShut(event) {
  const callOff = (/** @type {Event} */ { currentTarget, cancelBubble, defaultPrevented }) => {
    if (!cancelBubble && currentTarget !== window) return;
    gate.noMenu = !defaultPrevented;
    event.preventDefault();
  };
  for (const node of event.composedPath())
    node.addEventListener("contextmenu", callOff, { signal: gate.standing.signal });
}

/** A drag that ends where it began must not pass for a click. */
export function guardDrag() {
  raiseGate();
  gate.pressedAt = -Infinity; // its own press has come, so any other is the person's
  gate.on(["pointerdown", "click", "dblclick"], () => false);
}

/**
 * @param {Element} element the keys are for it alone: a space elsewhere might press a button
 * @param {boolean} [unsent] Enter must not send its form
 */
export function guardKeys(element, unsent) {
  raiseGate();
  const swapped = swapCheck(element);
  gate.on(["keydown", "keypress", "beforeinput"], (event) => {
    // What a key's own keydown has moved the focus to may have the rest of that key.
    const judged =
      event.type === "keydown" || !gate.verdict || (event.type === "beforeinput" && event.data?.length > 1);
    if (judged && gate.verdict !== "missed")
      gate.rule(isWithin(focusedElement(), element) && !swapped() ? "hit" : "missed");
    return gate.verdict !== "missed";
  });
  if (unsent) gate.on(["submit"], () => false);
}

/** In a document around the element's own, any input that arrives has missed the frame. */
export function guardAround() {
  lowerGate();
  gate.on(
    ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick", "keydown", "keypress", "beforeinput"],
    () => false,
  );
}

/** Lowers the gate, and tells what became of the input. */
export function finishInput() {
  const { verdict, invalid, afterPress, noMenu } = gate;
  lowerGate();
  const refused = invalid && invalid === focusedElement();
  return {
    verdict: verdict === "pressed" ? afterPress?.() : verdict,
    noMenu,
    invalid: refused ? nameOf(invalid, roleOf(invalid)) : undefined,
    why: refused ? invalid.validationMessage : undefined,
  };
}
