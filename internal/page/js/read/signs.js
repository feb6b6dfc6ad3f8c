// Signs that a page is not ready, or that the next step is the person's.

import { attribute, closest, matches, own, parentOf, query } from "../base/dom.js";
import { MAX_ELEMENTS, found } from "../base/survey.js";
import {
  CAPTCHA_ADDRESS, CAPTCHA_MARKS, CAPTCHA_WORDS, LOADING_STEM, LOADING_WORDS, LOGIN_WORDS, SKELETON_CLASS,
  SPINNER_CLASS,
} from "../base/vocabulary.js";
import { isLoading } from "../base/watch.js";
import { FAINTEST, isShown } from "../see/scope.js";
import { valueOf } from "./fields.js";
import { RANK } from "./ranks.js";
/** @import { Line } from "../see/lines.js" */
/** @import { Scope } from "../see/scope.js" */
/** @import { Place, Setting } from "./ranks.js" */
/** @import { Candidate, Walk } from "./walk.js" */

/** A placeholder that has stood this long is part of the page, and is no longer waited for. */
export const PLACEHOLDER_LIFE = 15_000;

/** @type {WeakMap<Node, number>} when each placeholder of the last walk was first seen */
let placeholdersSince = new WeakMap();

/** Looks for loading placeholders on the way of a walk. Only those on screen count, and those that the action put up. */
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
    if ((place !== "on" && !setting.changed) || data.length > 200 || setting.field || setting.control === "link") return;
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
    if (attribute(element, "aria-busy") === "true" && scope.opacity >= FAINTEST.opacity) return this.add(element, setting);
    const isBar = scope.role === "progressbar" && !attribute(element, "aria-valuenow");
    const endless = scope.tag === "progress" ? /** @type {HTMLProgressElement} */ (element).position < 0 : isBar;
    const classes = attribute(element, "class") ?? "";
    const drawn = SKELETON_CLASS.test(classes) || (setting.changed && SPINNER_CLASS.test(classes) && isSpinning(scope));
    if ((endless || (drawn && !own(element, "textContent")?.trim())) && isShown(scope)) this.add(element, setting);
  }
}

/** A page with less text than this holds nothing but its demand to log in. */
const LOGIN_WALL = { withPassword: 2000, inWords: 500 };

/**
 * Whether a frame is a captcha's. The agent neither reads nor solves it.
 * @param {Element} frame
 */
export function isCaptchaFrame(frame) {
  return CAPTCHA_ADDRESS.test(attribute(frame, "src") ?? "") || /captcha/i.test(attribute(frame, "title") ?? "");
}

/**
 * @param {Walk} walk
 * @param {Candidate[]} controls
 */
export function signsOf(walk, controls) {
  const [entry] = /** @type {(PerformanceEntry & {responseStatus?: number})[]} */ (performance.getEntriesByType("navigation"));
  const prominent = walk.lines.filter((line) => line.rank <= RANK.screen && line.text.length < 160);
  return {
    captcha: hasCaptcha(walk, controls) || prominent.some((line) => CAPTCHA_WORDS.test(line.text)),
    login: asksForLogin(walk, controls, prominent),
    status: entry?.responseStatus ?? 0,
    pdf: document.contentType === "application/pdf" || !!document.body?.querySelector(":scope > embed[type='application/pdf']:only-child"),
    picture: /^(image\/(?!svg)|video\/|audio\/)/.test(document.contentType),
    virtual: walk.virtual, wide: walk.wide, canvas: walk.canvas,
    partial: walk.partial || found.size >= MAX_ELEMENTS,
  };
}

/**
 * @param {Walk} walk
 * @param {Candidate[]} controls
 */
function hasCaptcha(walk, controls) {
  const framed = walk.frames.some(({ scope }) => isCaptchaFrame(scope.element) && !attribute(scope.element, "src")?.includes("size=invisible"));
  // The button that sends a form under an invisible captcha bears its class too.
  return framed || controls.some(({ element, role }) => role !== "link" && matches(element, CAPTCHA_MARKS) && !matches(element, "button[data-sitekey]"));
}

/**
 * @param {Walk} walk
 * @param {Candidate[]} controls
 * @param {Line[]} prominent
 */
function asksForLogin(walk, controls, prominent) {
  const content = walk.text.byRank.slice(0, RANK.menu).reduce((sum, amount) => sum + amount, 0);
  const passwords = controls.filter(({ element, role, inMenu }) => role === "textbox" && !inMenu && matches(element, "input[type=password]"));
  const wanted = passwords.filter(({ element }) => attribute(element, "autocomplete") !== "new-password" && !valueOf(element));
  if (wanted.some(({ rank }) => rank <= RANK.changed || (rank <= RANK.below && content < LOGIN_WALL.withPassword))) return true;
  return prominent.some((line) => (line.rank === RANK.dialog || content < LOGIN_WALL.inWords) && LOGIN_WORDS.test(line.text));
}

/**
 * A class may call a number's stepper a spinner too. One that means loading moves.
 * @param {Scope} scope
 */
function isSpinning({ element, style }) {
  const endless = element.getAnimations({ subtree: true }).some(({ effect }) => effect?.getComputedTiming().endTime === Infinity);
  return endless || /\.gif/.test(style.backgroundImage + attribute(element, "src")) || !!query(element, "animate, animateTransform, img[src*='.gif']");
}
