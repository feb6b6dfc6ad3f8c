// Tells the person's own press of a control, so that what it sends is not taken for the agent's.

import { matches } from "../base/dom.js";
import { listening } from "../base/registry.js";
import { isField } from "../base/roles.js";

const PRESSABLE = "a[href], button, select, label, summary, input, [role], [onclick], [tabindex]";

/** @type {AbortController | undefined} */
let waiting;

/** @param {Event} event */
function pressesControl(event) {
  const path = event.composedPath().filter((node) => node instanceof Element);
  if (event instanceof KeyboardEvent) {
    const sends = event.key === "Enter" && (path[0] instanceof HTMLInputElement || event.ctrlKey || event.metaKey);
    return isField(path[0]) ? sends : ["Enter", " ", "Delete", "Backspace"].includes(event.key);
  }
  const isControl = (/** @type {Element} */ node) => matches(node, PRESSABLE) || listening.has(node);
  return (
    path.length > 0 && !isField(path[0]) && path.slice(0, 4).some((node) => node !== document.body && isControl(node))
  );
}

/** @returns {Promise<boolean>} true at the next real press, or false when it is called again */
export function awaitPersonsPress() {
  waiting?.abort();
  const own = (waiting = new AbortController());
  return new Promise((resolve) => {
    own.signal.onabort = () => resolve(false);
    const hear = (/** @type {Event} */ event) => {
      if (!event.isTrusted || !pressesControl(event)) return;
      resolve(true);
      own.abort();
    };
    for (const type of ["pointerdown", "click", "keydown"])
      addEventListener(type, hear, { capture: true, signal: own.signal });
  });
}
