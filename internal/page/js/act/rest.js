// Knowing when a document is at rest. A page that has set no timer, and has no request or animation under way, cannot
// change any more, and is not waited for.

import { found } from "../base/survey.js";
import { isLoading, nextFrame, nextTask, pageFrames, pageTimers, pause } from "../base/time.js";
import { currentWatch, replaceWatch } from "../base/watch.js";
import { inPass } from "../see/pass.js";
import { kindOf } from "./kinds.js";
import { noteNotices, passedNotices } from "./notices.js";
/** @import { Watch } from "../base/watch.js" */

/** How long a page that has set a timer is given to change, in milliseconds. */
const QUIET = { afterChange: 300, afterSilence: 600, afterTyping: 550, acrossFrames: 60, forLoad: 500 };

/** An animation that has more milliseconds left than this is not waited for. */
const LONGEST_ANIMATION = 1500;

/** Within so many frames a smooth scroll has begun to move. */
const GLIDE_FRAMES = 3;

/** The animated properties that change what shows, or where. */
const VISIBLE_PROPERTY = /opacity|visib|transform|translate|scale|eight|idth|top|left|right|bottom|clip/;

/** @param {boolean} typing */
export function startWatch(typing) {
  const goesOn = currentWatch?.beforeInput && !currentWatch.expired;
  const watch = (goesOn && currentWatch) || replaceWatch(true, noteNotices);
  // A timer set by an earlier step of the same call has had its wait, or is overtaken by this input.
  Object.assign(watch, { typing, lastCause: performance.now(), lastChange: 0 });
}

export function endWatch() {
  currentWatch?.end();
}

/** @param {{limit: number, framed: boolean}} request */
export async function awaitRest({ limit, framed }) {
  const deadline = performance.now() + limit;
  const watch = currentWatch ?? replaceWatch(false);
  if (pageTimers() > watch.timers) watch.lastCause = performance.now();
  // A message between frames leaves no trace on its way.
  if (framed && parent === window) await pause(QUIET.acrossFrames);
  await awaitLoad(watch, deadline);
  await awaitGlide(watch, deadline);
  const quiet = await awaitQuiet(watch, deadline);
  if (quiet) watch.timed = false;
  const { downloading } = watch;
  watch.downloading = false;
  return {
    quiet,
    downloading,
    passed: inPass(passedNotices)(watch),
    reacted: watch.reacted,
    still: performance.now() - watch.lastChange,
    refused: watch.refused,
    awaited: [...watch.awaited],
  };
}

/** @param {number} limit */
export async function awaitChange(limit) {
  const watch = currentWatch ?? replaceWatch(true, noteNotices);
  await pause(limit, (wake) => (watch.onChange = wake));
  await nextFrame();
}

/**
 * @param {Watch} watch
 * @param {number} deadline
 */
async function awaitLoad(watch, deadline) {
  /** @type {(target: EventTarget, type: string, limit: number) => Promise<void>} */
  const event = (target, type, limit) =>
    pause(limit, (wake) => target.addEventListener(type, wake, { signal: watch.listeners.signal }));
  if (isLoading()) {
    watch.awaited.add("loading");
    await event(document, "DOMContentLoaded", deadline - performance.now());
  }
  if (watch.beforeInput || watch.awaitedLoad || isLoading()) return;
  watch.awaitedLoad = true;
  if (document.readyState !== "complete") {
    await event(window, "load", Math.min(QUIET.forLoad, deadline - performance.now()));
  }
  const refresh = document.querySelector("meta[http-equiv=refresh i][content*='=']");
  const seconds = parseFloat(refresh?.getAttribute("content") ?? "");
  if (seconds <= 2) await pause(seconds * 1000 + QUIET.afterChange);
  watch.lastCause = performance.now();
}

/**
 * A smooth scroll leaves no trace until a few frames after the click, and may skip a frame on its way. Only a click
 * that seems to have done nothing else is given those frames.
 * @param {Watch} watch
 * @param {number} deadline
 */
async function awaitGlide(watch, deadline) {
  const isSilent = watch.scrolled ? !watch.lastChange : !watch.reacted && !watch.typing;
  if (!isSilent || !watch.target || inPass(kindOf)(watch.target)) return;
  for (let still = 0; still < GLIDE_FRAMES && performance.now() < deadline; still++) {
    watch.scrolled = false;
    await nextFrame();
    if (!watch.scrolled) continue;
    watch.awaited.add("scrolling");
    watch.lastCause = performance.now();
    still = -GLIDE_FRAMES;
  }
}

/**
 * The finite animations that the input started, and that will end in time.
 * @param {Watch} watch
 */
export function newAnimations(watch) {
  if (!watch.beforeInput || !watch.mutations) return [];
  return found.roots
    .flatMap((root) => root.getAnimations())
    .filter((animation) => {
      const effect = /** @type {KeyframeEffect | null} */ (animation.effect);
      if (!effect || watch.oldAnimations.has(animation) || animation.playState !== "running") return false;
      const left = Number(effect.getComputedTiming().endTime) - Number(animation.currentTime);
      const shows = (/** @type {Keyframe} */ frame) => Object.keys(frame).some((name) => VISIBLE_PROPERTY.test(name));
      return left < LONGEST_ANIMATION && effect.getKeyframes().some(shows);
    });
}

/**
 * Until when a timer that the page has set may still change it.
 * @param {Watch} watch
 */
function quietUntil(watch) {
  const timers = pageTimers();
  if (timers > watch.timers) watch.timed = true;
  watch.timers = timers;
  if (!watch.timed) return 0;
  const silent = watch.beforeInput && !watch.lastChange;
  const wait = watch.typing ? QUIET.afterTyping : silent ? QUIET.afterSilence : QUIET.afterChange;
  return Math.max(watch.lastCause + wait, watch.lastChange + QUIET.afterChange);
}

/**
 * @param {Watch} watch
 * @param {number} deadline
 * @returns {Promise<boolean>} whether the document came to rest before the deadline
 */
async function awaitQuiet(watch, deadline) {
  let idleFrames = 0;
  while (!watch.refused) {
    if (performance.now() >= deadline) return false;
    const { mutations, lastChange } = watch;
    await nextTask();
    await nextTask();
    const frames = pageFrames();
    const drawing = watch.scrolled || (frames > watch.frames && idleFrames < 3);
    const animations = newAnimations(watch);
    const left = Math.min(quietUntil(watch), deadline) - performance.now();
    watch.frames = frames;
    watch.scrolled = false;
    if (drawing) {
      watch.awaited.add("frames");
      await nextFrame();
      idleFrames = watch.lastChange === lastChange ? idleFrames + 1 : 0; // a canvas draws for ever
    } else if (animations.length) {
      watch.awaited.add("animations");
      animations.forEach((animation) => watch.oldAnimations.add(animation));
      const finished = Promise.allSettled(animations.map((animation) => animation.finished));
      await pause(Math.min(LONGEST_ANIMATION, deadline - performance.now()), (wake) => finished.then(wake));
    } else if (left > 0) {
      watch.awaited.add("timers");
      // The first change ends the long wait that a silent page is given.
      await pause(left, (wake) => (watch.onChange = () => !lastChange && watch.lastChange && wake()));
    } else {
      watch.awaited.add("tasks");
      if (watch.mutations === mutations) return performance.now() < deadline && !isLoading();
    }
  }
  return true;
}
