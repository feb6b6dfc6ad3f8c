// A notice may come and go while the host waits for something else. It is read while it shows, and told if it has gone.

import { closest, holds, matches, own, parentOf, query } from "../base/dom.js";
import { CONTROLS, DIALOGS } from "../base/roles.js";
import { pause } from "../base/time.js";
import { LOADING_WORDS } from "../base/vocabulary.js";
import { visibleText } from "../see/lines.js";
import { inPass } from "../see/pass.js";
/** @import { Watch } from "../base/watch.js" */

const NOTICES =
  "[role=alert], [role=status], [aria-live]:not([aria-live=off]), output, " +
  "[class*=toast i], [class*=snack i], [class*=notif i], [class*=message i], [class*=alert i], [class*=error i]";

/** How many are kept, how many elements one may have, and after how many milliseconds each is read: it may fade in. */
const NOTICE = { most: 8, elements: 30, looks: [30, 250] };

/**
 * @param {Watch} watch
 * @param {MutationRecord[]} records
 */
export function noteNotices(watch, records) {
  for (const record of records.slice(0, 40)) {
    if (watch.notices.size >= NOTICE.most) return;
    const notice = noticeOf(record);
    if (!notice || watch.notices.has(notice)) continue;
    watch.notices.set(notice, "");
    const read = inPass(() => {
      const text = !watch.expired && own(notice, "isConnected") && visibleText(notice, 200);
      if (text) watch.notices.set(notice, text);
    });
    for (const delay of NOTICE.looks) pause(delay).then(read);
  }
}

/**
 * The notice that a change may have brought up.
 * @param {MutationRecord} record
 */
function noticeOf({ target, addedNodes, type }) {
  const node = addedNodes[0] ?? target;
  const element = node instanceof Element ? node : parentOf(node);
  if (!element || (type === "childList" && !addedNodes.length) || holds(element, NOTICE.elements)) return null;
  if (matches(element, NOTICES)) {
    // A part of a dialog or of a form may bear such a class, and be restyled for reasons of its own.
    const isRestyledPart =
      type === "attributes" &&
      !matches(element, "[role=alert]") &&
      (closest(element, DIALOGS) || query(element, CONTROLS));
    return isRestyledPart ? null : element;
  }
  if (type !== "childList") return null;
  // A toast with no telling class is put straight into the body. So is the picture of what is being dragged.
  const isToast =
    parentOf(element) === document.body && !query(element, CONTROLS) && !matches(document.body, ":active");
  return query(element, NOTICES) ?? (isToast ? element : null);
}

/** @param {Watch} watch */
export function passedNotices({ notices }) {
  const passed = [...notices].filter(
    ([notice, text]) => text && !(own(notice, "isConnected") && visibleText(notice, 1)),
  );
  passed.forEach(([notice]) => notices.delete(notice));
  return passed.map(([, text]) => text).filter((text) => /\p{L}{3}/u.test(text) && !LOADING_WORDS.test(text));
}
