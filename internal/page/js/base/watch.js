// Knowing when a document is at rest. Timers and animation frames are numbered in one sequence for the page and for
// us, so the gap between two numbers of ours counts those that the page has set. A page that has set none, and has no
// request or animation under way, cannot change any more, and is not waited for.

import { found } from "./survey.js";
import { inPass } from "../see/scope.js";
import { noteNotices, passedNotices } from "../act/notices.js";

/** How long a page that has set a timer is given to change, in milliseconds. */
const QUIET = { afterChange: 300, afterSilence: 600, afterTyping: 550, acrossFrames: 60, forLoad: 500 };

/** A watch that the host never ended, because it died, ends itself. */
const WATCH_LIFE = 40_000;

/** How many changed nodes are remembered for the inventory. */
const MAX_CHANGED = 2000;

/** @type {Watch | null} */
export let currentWatch = null;

/** @param {Element} element */
export function actOn(element) {
  if (currentWatch) currentWatch.target = element;
}

/** How many timers and frames we have set ourselves. */
const ours = { timers: 0, frames: 0 };

/** How many timers and idle callbacks the page has ever set. */
export function pageTimers() {
  const [timer, idle] = [setTimeout(() => {}, WATCH_LIFE), requestIdleCallback(() => {})];
  clearTimeout(timer);
  cancelIdleCallback(idle);
  return Number(timer) + idle - (ours.timers += 2);
}

/** How many animation frames the page has ever asked for. */
function pageFrames() {
  const id = requestAnimationFrame(() => {});
  cancelAnimationFrame(id);
  return id - ++ours.frames;
}

/**
 * @param {number} milliseconds
 * @param {(wake: () => void) => void} [alsoOn] is handed a way to end the pause early
 * @returns {Promise<void>}
 */
export function pause(milliseconds, alsoOn) {
  return new Promise((resolve) => {
    ours.timers++;
    const timer = setTimeout(resolve, milliseconds);
    alsoOn?.(() => resolve(clearTimeout(timer)));
  });
}

/** Resolves after the next frame is drawn, or soon in a tab that draws none. */
export async function nextFrame() {
  ours.frames++;
  await pause(100, (wake) => requestAnimationFrame(wake));
  await nextTask();
}

/** Resolves once the tasks that are queued now have run. */
export function nextTask() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** Whether the document is still being parsed, or waits for a deferred script. */
export function isLoading() {
  const [entry] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return document.readyState === "loading" || (document.readyState === "interactive" && entry?.domContentLoadedEventStart === 0);
}

/** What has happened in the document since an input, or since it began to load. */
export class Watch {
  /** @type {Set<Node>} nodes that were added or rewritten */
  changed = new Set();
  /** @type {Set<Element>} elements whose look or state changed */
  restyled = new Set();
  /** @type {Element | null} the element of the action */
  target = null;
  /** @type {Set<string>} what it has waited for, for a trace */
  awaited = new Set();
  /** @type {Map<Element, string>} the notices that have come up, and what each said */
  notices = new Map();
  /** A link has asked for a download, which the browser announces only when the site answers. */
  downloading = false;
  /** @type {(() => void) | null} */
  onChange = null;
  mutations = 0;
  reacted = false;
  scrolled = false;
  typing = false;
  refused = "";
  started = performance.now();
  /** When the text last changed. */
  lastChange = 0;
  /** When something last happened that a timer may follow. */
  lastCause = this.started;
  /** Whether the page has set a timer since the watch began. */
  timed = false;
  awaitedLoad = false;
  listeners = new AbortController();
  observer = new MutationObserver((records) => this.record(records));

  /** @param {boolean} beforeInput false for a document that has just loaded, all of whose timers count */
  constructor(beforeInput) {
    this.beforeInput = beforeInput;
    this.timers = beforeInput ? pageTimers() : 0;
    this.frames = beforeInput ? pageFrames() : 0;
    this.oldAnimations = new WeakSet(beforeInput ? document.getAnimations() : []);
    const options = { capture: true, signal: this.listeners.signal };
    for (const root of found.roots) {
      this.observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
      const target = root === document ? window : root; // on the document they would be taken for the page's own
      for (const type of ["input", "change", "toggle", "play", "pause"]) target.addEventListener(type, () => (this.reacted = true), options);
      target.addEventListener("scroll", () => (this.scrolled = this.reacted = true), { ...options, passive: true });
    }
    /** @type {any} */ (globalThis).navigation?.addEventListener("navigate", this.guardScheme.bind(this), options);
  }

  get expired() {
    if (performance.now() - this.started > WATCH_LIFE) this.end();
    return this.listeners.signal.aborted;
  }

  end() {
    this.observer.disconnect();
    this.listeners.abort();
    if (currentWatch === this) currentWatch = null;
  }

  /**
   * A blob or another program's address is opened with no request that the guard could pause.
   * @param {Event & {destination: {url: string, sameDocument: boolean}, downloadRequest: string | null}} event
   */
  guardScheme(event) {
    const { url, sameDocument } = event.destination;
    const framed = parent !== window && /^(blob|data):/.test(url);
    this.downloading ||= event.downloadRequest !== null;
    if (this.expired || sameDocument || framed || event.downloadRequest !== null || /^(https?|about|javascript):/.test(url)) return;
    event.preventDefault();
    this.refused = url;
  }

  /** @param {MutationRecord[]} records */
  record(records) {
    if (this.expired || !records.length) return;
    this.mutations++;
    this.reacted = true;
    for (const { type, target, addedNodes, attributeName } of records) {
      if (type !== "attributes" || attributeName === "hidden" || attributeName === "open") this.lastChange = performance.now();
      if (!this.beforeInput || this.changed.size + this.restyled.size > MAX_CHANGED) continue;
      if (type === "attributes") this.restyled.add(/** @type {Element} */ (target));
      else if (type === "characterData") this.changed.add(target);
      else addedNodes.forEach((node) => this.changed.add(node));
    }
    if (this.beforeInput) noteNotices(this, records);
    this.onChange?.();
  }

  /** How often the document has changed, up to this moment. */
  count() {
    this.record(this.observer.takeRecords());
    return this.mutations;
  }

  /** @param {number} deadline */
  async awaitLoad(deadline) {
    /** @type {(target: EventTarget, type: string, limit: number) => Promise<void>} */
    const event = (target, type, limit) => pause(limit, (wake) => target.addEventListener(type, wake, { signal: this.listeners.signal }));
    if (isLoading()) this.awaited.add("loading");
    if (isLoading()) await event(document, "DOMContentLoaded", deadline - performance.now());
    if (this.beforeInput || this.awaitedLoad || isLoading()) return;
    this.awaitedLoad = true;
    if (document.readyState !== "complete") await event(window, "load", Math.min(QUIET.forLoad, deadline - performance.now()));
    const delay = parseFloat(document.querySelector("meta[http-equiv=refresh i][content*='=']")?.getAttribute("content") ?? "");
    if (delay <= 2) await pause(delay * 1000 + QUIET.afterChange);
    this.lastCause = performance.now();
  }

  /** The finite animations that the input started, and that will end in time. */
  animations() {
    if (!this.beforeInput || !this.mutations) return [];
    return found.roots.flatMap((root) => root.getAnimations()).filter((animation) => {
      const effect = /** @type {KeyframeEffect | null} */ (animation.effect);
      const ends = Number(effect?.getComputedTiming().endTime) - Number(animation.currentTime);
      if (!effect || this.oldAnimations.has(animation) || animation.playState !== "running" || !(ends < 1500)) return false;
      return effect.getKeyframes().some((frame) => Object.keys(frame).some((property) => /opacity|visib|transform|translate|scale|eight|idth|top|left|right|bottom|clip/.test(property)));
    });
  }

  /** Until when a timer that the page has set may still change it. */
  quietUntil() {
    const timers = pageTimers();
    if (timers > this.timers) this.timed = true;
    this.timers = timers;
    if (!this.timed) return 0;
    const silent = this.beforeInput && !this.lastChange;
    const wait = this.typing ? QUIET.afterTyping : silent ? QUIET.afterSilence : QUIET.afterChange;
    return Math.max(this.lastCause + wait, this.lastChange + QUIET.afterChange);
  }

  /**
   * @param {number} deadline
   * @returns {Promise<boolean>} whether the document came to rest before the deadline
   */
  async rest(deadline) {
    await this.awaitLoad(deadline);
    for (let idleFrames = 0; !this.refused; ) {
      if (performance.now() >= deadline) return false;
      const { mutations, lastChange } = this;
      await nextTask();
      await nextTask();
      const frames = pageFrames();
      const drawing = this.scrolled || (frames > this.frames && idleFrames < 3);
      const animations = this.animations();
      const left = Math.min(this.quietUntil(), deadline) - performance.now();
      this.frames = frames;
      this.scrolled = false;
      this.awaited.add(drawing ? "frames" : animations.length ? "animations" : left > 0 ? "timers" : "tasks");
      if (drawing) {
        await nextFrame();
        idleFrames = this.lastChange === lastChange ? idleFrames + 1 : 0; // a canvas draws for ever
      } else if (animations.length) {
        animations.forEach((animation) => this.oldAnimations.add(animation));
        await pause(Math.min(1500, deadline - performance.now()), (wake) => Promise.allSettled(animations.map((a) => a.finished)).then(wake));
      } else if (left > 0) {
        await pause(left, (wake) => (this.onChange = () => this.lastChange !== lastChange && !lastChange && wake()));
      } else if (this.mutations === mutations) {
        return performance.now() < deadline && !isLoading();
      }
    }
    return true;
  }
}

/** @param {boolean} typing */
export function startWatch(typing) {
  if (!currentWatch?.beforeInput || currentWatch.expired) {
    currentWatch?.end();
    currentWatch = new Watch(true);
  }
  // A timer set by an earlier step of the same call has had its wait, or is overtaken by this input.
  Object.assign(currentWatch, { typing, lastCause: performance.now(), lastChange: 0 });
}

/** @param {{limit: number, framed: boolean}} request see `rest` in internal/tab/settle.go for the answer */
export async function awaitRest({ limit, framed }) {
  const deadline = performance.now() + limit;
  const watch = (currentWatch ??= new Watch(false));
  if (pageTimers() > watch.timers) watch.lastCause = performance.now();
  if (framed && parent === window) await pause(QUIET.acrossFrames); // a message between frames leaves no trace on its way
  const quiet = await watch.rest(deadline);
  if (quiet) watch.timed = false;
  const downloading = watch.downloading;
  watch.downloading = false;
  return { quiet, downloading, passed: inPass(passedNotices)(watch), reacted: watch.reacted, still: performance.now() - watch.lastChange, refused: watch.refused, awaited: [...watch.awaited] };
}

/** @param {number} limit */
export async function awaitChange(limit) {
  const watch = (currentWatch ??= new Watch(true));
  await pause(limit, (wake) => (watch.onChange = wake));
  await nextFrame();
}
