// A notice may come and go while the host waits for something else. It is read while it shows, and told if it has gone.

import { closest, holds, matches, own, parentOf, query } from "../base/dom.js";
import { CONTROLS, DIALOGS } from "../base/roles.js";
import { pause } from "../base/time.js";
import { LOADING_WORDS } from "../base/vocabulary.js";
import { visibleText } from "../see/lines.js";
import { inPass } from "../see/pass.js";
/** @import { Watch } from "../base/watch.js" */

const NOTICES = "[role=alert], [role=status], [aria-live]:not([aria-live=off]), output, " +
  "[class*=toast i], [class*=snack i], [class*=notif i], [class*=message i], [class*=alert i], [class*=error i]";

/** How many are kept, and after how many milliseconds each is read: it may fade in. */
const NOTICE = { most: 8, looks: [30, 250] };

/**
 * @param {Watch} watch
 * @param {MutationRecord[]} records
 */
export function noteNotices(watch, records) {
  for (const { target, addedNodes, type } of records.slice(0, 40)) {
    const node = addedNodes[0] ?? target;
    const element = node instanceof Element ? node : parentOf(node);
    if (!element || watch.notices.size >= NOTICE.most || (type === "childList" && !addedNodes.length)) continue;
    const pinned = parentOf(element) === document.body && type === "childList" && !query(element, CONTROLS) && !matches(document.body, ":active") ? element : null;
    const notice = matches(element, NOTICES) ? element : (type === "childList" && !holds(element, 30) && query(element, NOTICES)) || pinned;
    if (!notice || watch.notices.has(notice) || holds(notice, 30) || (type === "attributes" && !matches(notice, "[role=alert]") && (closest(notice, DIALOGS) || query(notice, CONTROLS)))) continue;
    watch.notices.set(notice, "");
    const read = inPass(() => !watch.expired && own(notice, "isConnected") && watch.notices.set(notice, visibleText(notice, 200) || (watch.notices.get(notice) ?? "")));
    for (const delay of NOTICE.looks) pause(delay).then(read);
  }
}

/** @param {Watch} watch */
export function passedNotices({ notices }) {
  const passed = [...notices].filter(([notice, text]) => text && !(own(notice, "isConnected") && visibleText(notice, 1)));
  passed.forEach(([notice]) => notices.delete(notice));
  return passed.map(([, text]) => text).filter((text) => /\p{L}{3}/u.test(text) && !LOADING_WORDS.test(text));
}
