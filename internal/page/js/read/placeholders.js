// Spinners, skeletons and words such as «Загрузка…», which show that a page is not ready.

import { attribute, closest, own, parentOf, query } from "../base/dom.js";
import { FAINTEST } from "../base/limits.js";
import { isLoading } from "../base/time.js";
import { LOADING_STEM, LOADING_WORDS, SKELETON_CLASS, SPINNER_CLASS } from "../base/vocabulary.js";
import { isShown } from "../see/scope.js";
/** @import { Scope } from "../see/scope.js" */
/** @import { Setting } from "./landmarks.js" */
/** @import { Place } from "./ranks.js" */

/** A placeholder that has stood this long is part of the page, and is no longer waited for. */
export const PLACEHOLDER_LIFE = 15_000;

/** @type {WeakMap<Node, number>} when each placeholder of the last walk was first seen */
let placeholdersSince = new WeakMap();

/**
 * Looks for loading placeholders on the way of a walk. Only those on screen count, and those that the action put up.
 */
export class Placeholders {
  busy = isLoading() || (parent === window && !innerHeight); // a window that was just opened has no size yet
  before = placeholdersSince;

  constructor() {
    placeholdersSince = new WeakMap();
  }

  /**
   * @param {Node} node
   * @param {Setting} setting
   */
  add(node, { changed }) {
    const since = (!changed && this.before.get(node)) || performance.now();
    placeholdersSince.set(node, since);
    if (performance.now() - since < PLACEHOLDER_LIFE) this.busy = true;
  }

  /**
   * @param {Text} node
   * @param {string} data
   * @param {Setting} setting
   * @param {Place} place
   */
  noteText(node, data, setting, place) {
    if ((place !== "on" && !setting.changed) || data.length > 200 || setting.field || setting.control === "link")
      return;
    const text = data.trim();
    if (!LOADING_WORDS.test(text)) return;
    // With no ellipsis «Загрузка» may be a tab, a title or a washing machine's load, and «Поиск…» a button.
    const isCaption = setting.control || setting.heading || closest(parentOf(node), "th, td, dt, label, li");
    const trailsOff = setting.changed ? /[….%]$/.test(text) : /[….]$/.test(text) && LOADING_STEM.test(text);
    if (trailsOff || !isCaption) this.add(node, setting);
  }

  /**
   * @param {Scope} scope
   * @param {Setting} setting
   * @param {Place} place
   */
  noteElement(scope, setting, place) {
    if (place !== "on" && !setting.changed) return;
    const { element } = scope;
    if (attribute(element, "aria-busy") === "true" && scope.opacity >= FAINTEST.opacity)
      return this.add(element, setting);
    const isBar = scope.role === "progressbar" && !attribute(element, "aria-valuenow");
    const endless = scope.tag === "progress" ? /** @type {HTMLProgressElement} */ (element).position < 0 : isBar;
    const classes = attribute(element, "class") ?? "";
    const drawn = SKELETON_CLASS.test(classes) || (setting.changed && SPINNER_CLASS.test(classes) && isSpinning(scope));
    if ((endless || (drawn && !own(element, "textContent")?.trim())) && isShown(scope)) this.add(element, setting);
  }
}

/**
 * A class may call a number's stepper a spinner too. One that means loading moves.
 * @param {Scope} scope
 */
function isSpinning({ element, style }) {
  const endless = element
    .getAnimations({ subtree: true })
    .some(({ effect }) => effect?.getComputedTiming().endTime === Infinity);
  return (
    endless ||
    /\.gif/.test(style.backgroundImage + attribute(element, "src")) ||
    !!query(element, "animate, animateTransform, img[src*='.gif']")
  );
}
