// What has happened in a document since an input. Reading uses it to put what has changed first, and acting to know
// when the page is at rest.

import { found } from "./survey.js";
import { WATCH_LIFE, pageFrames, pageTimers } from "./time.js";

/** How many changed nodes are remembered for the inventory. */
const MAX_CHANGED = 2000;

/** @type {Watch | null} */
export let currentWatch = null;

/** @param {Element} element */
export function actOn(element) {
  if (currentWatch) currentWatch.target = element;
}

/** What has happened in the document since an input, or since it began to load. */
export class Watch {
  /** @type {Set<Node>} nodes that were added or rewritten */
  changed = new Set();
  /** @type {Set<Node>} nodes that were there before, and were taken out */
  removed = new Set();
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

  /**
   * @param {boolean} beforeInput false for a document that has just loaded, all of whose timers count
   * @param {(watch: Watch, records: MutationRecord[]) => void} [onRecords] is shown each change
   */
  constructor(beforeInput, onRecords) {
    this.beforeInput = beforeInput;
    this.onRecords = onRecords;
    this.timers = beforeInput ? pageTimers() : 0;
    this.frames = beforeInput ? pageFrames() : 0;
    this.oldAnimations = new WeakSet(beforeInput ? document.getAnimations() : []);
    const options = { capture: true, signal: this.listeners.signal };
    for (const root of found.roots) {
      this.observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
      const target = root === document ? window : root; // on the document they would be taken for the page's own
      for (const type of ["input", "change", "toggle", "play", "pause"])
        target.addEventListener(type, () => (this.reacted = true), options);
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
    if (
      this.expired ||
      sameDocument ||
      framed ||
      event.downloadRequest !== null ||
      /^(https?|about|javascript):/.test(url)
    )
      return;
    event.preventDefault();
    this.refused = url;
  }

  /** @param {MutationRecord[]} records */
  record(records) {
    if (this.expired || !records.length) return;
    this.mutations++;
    this.reacted = true;
    for (const { type, target, addedNodes, removedNodes, attributeName } of records) {
      if (type !== "attributes" || attributeName === "hidden" || attributeName === "open")
        this.lastChange = performance.now();
      if (!this.beforeInput || this.changed.size + this.restyled.size > MAX_CHANGED) continue;
      for (const node of removedNodes) if (!this.changed.has(node)) this.removed.add(node);
      if (type === "attributes") this.restyled.add(/** @type {Element} */ (target));
      else if (type === "characterData") this.changed.add(target);
      else addedNodes.forEach((node) => this.changed.add(node));
    }
    this.onRecords?.(this, records);
    this.onChange?.();
  }

  /** How often the document has changed, up to this moment. */
  count() {
    this.record(this.observer.takeRecords());
    return this.mutations;
  }
}

/**
 * Ends the current watch, if there is one, and starts another.
 * @param {ConstructorParameters<typeof Watch>} settings
 */
export function replaceWatch(...settings) {
  currentWatch?.end();
  currentWatch = new Watch(...settings);
  return currentWatch;
}
