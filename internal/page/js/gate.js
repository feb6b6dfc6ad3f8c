// The page may change between our look and our input. The gate checks each input as it arrives, and swallows one that
// would land on something else. It stands only from the look until just after the input, and never outlives the watch.

import { focusedElement, isWithin } from "./dom.js";
import { nameOf } from "./names.js";
import { roleOf } from "./roles.js";
import { inPass } from "./scope.js";
import { found } from "./survey.js";
import { currentWatch } from "./watch.js";

export const gate = {
  /** @type {AbortController | null} */
  standing: null,
  /** @type {"" | "hit" | "missed"} */
  verdict: "",
  /** @type {HTMLInputElement | null} a field for whose sake the browser refused to send a form */
  invalid: null,

  /**
   * @param {string[]} types the first of them decides for the rest
   * @param {(event: any) => boolean} accepts
   * @param {boolean} once only the first event is judged
   */
  raise(types, accepts, once) {
    this.lower();
    if (!currentWatch) return;
    const watch = currentWatch;
    this.standing = new AbortController();
    const options = { capture: true, signal: AbortSignal.any([this.standing.signal, watch.listeners.signal]) };
    const check = (/** @type {Event} */ event) => {
      if (!event.isTrusted || watch.expired) return;
      if (event.type === types[0] && this.verdict !== "missed" && !(once && this.verdict)) this.verdict = accepts(event) ? "hit" : "missed";
      if (this.verdict !== "missed") return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    for (const type of types) addEventListener(type, check, options);
    for (const root of found.roots) root.addEventListener("invalid", (event) => (this.invalid ??= /** @type {HTMLInputElement} */ (event.target)), options);
  },

  /** @param {(event: MouseEvent) => boolean} accepts */
  guardPointer(accepts) {
    this.raise(["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick"], inPass(accepts), true);
  },

  /** @param {Element} element the keys are for it alone: a space elsewhere might press a button */
  guardKeys(element) {
    this.raise(["keydown", "keypress", "beforeinput"], () => isWithin(focusedElement(), element), false);
  },

  lower() {
    this.standing?.abort();
    Object.assign(this, { standing: null, verdict: "", invalid: null });
  },
};

/** Lowers the gate, and tells what became of the input. */
export function landed() {
  const { verdict, invalid } = gate;
  gate.lower();
  const refused = invalid && invalid === focusedElement();
  return { verdict, invalid: refused ? nameOf(invalid, roleOf(invalid)) : undefined, why: refused ? invalid.validationMessage : undefined };
}
