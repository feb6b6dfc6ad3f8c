// Pasting into an editor and copying from it, by events alone: the person's clipboard is not touched.

import { focusedElement, isWithin } from "../base/dom.js";
import { nextFrame, pageTimers, pause } from "../base/time.js";
import { currentWatch } from "../base/watch.js";
import { drawnEditorOf } from "../see/editors.js";
import { inPass } from "../see/pass.js";

/** How many milliseconds an editor may take over a paste. */
const LATE_PASTE = 700;

/**
 * Asks a code editor, all of whose text is selected, what it would copy: it draws only the lines that are in view.
 * The clipboard is not touched.
 */
export function copy() {
  const field = focusedElement();
  const clipboardData = new DataTransfer();
  field?.dispatchEvent(new ClipboardEvent("copy", { clipboardData, bubbles: true, cancelable: true, composed: true }));
  return clipboardData.getData("text/plain") || (field instanceof HTMLTextAreaElement ? field.value : "");
}

/**
 * Offers text to the focused editor as a paste, without touching the clipboard.
 * @param {string} text
 * @returns {Promise<boolean>} whether the editor took it: only a change of its text shows that, and it may come late
 */
export async function paste(text) {
  const field = focusedElement();
  const editor = currentWatch?.target;
  if (!editor || !field || !isWithin(field, editor)) return false;
  const box = inPass(drawnEditorOf)(editor) ?? editor;
  const [before, timers] = [box.textContent, pageTimers()];
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const claimed = !field.dispatchEvent(
    new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true }),
  );
  const deadline = performance.now() + (claimed || pageTimers() > timers ? LATE_PASTE : 0);
  do await nextFrame();
  while (box.textContent === before && box.isConnected && performance.now() < deadline);
  // An editor may first put it in a box of its own, and move it a moment later.
  for (let seen; seen !== box.innerHTML && performance.now() < deadline; await pause(40)) seen = box.innerHTML;
  return box.textContent !== before || !box.isConnected || (claimed && box !== editor);
}
