// Signs that a page is not ready, or that the next step is the person's.

import { attribute, closest, matches } from "../base/dom.js";
import { MAX_ELEMENTS, found } from "../base/survey.js";
import { CAPTCHA_ADDRESS, CAPTCHA_MARKS, CAPTCHA_WORDS, LOGIN_WORDS } from "../base/vocabulary.js";
import { audienceOf } from "./audience.js";
import { valueOf } from "./fields.js";
import { RANK } from "./ranks.js";
/** @import { Line } from "../see/lines.js" */
/** @import { Candidate } from "./candidates.js" */
/** @import { Walk } from "./walk.js" */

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
  const [entry] = /** @type {(PerformanceEntry & {responseStatus?: number})[]} */ (
    performance.getEntriesByType("navigation")
  );
  const prominent = walk.lines.filter((line) => line.rank <= RANK.screen && line.text.length < 160);
  return {
    captcha: hasCaptcha(walk, controls) || prominent.some((line) => CAPTCHA_WORDS.test(line.text)),
    login: asksForLogin(walk, controls, prominent),
    status: entry?.responseStatus ?? 0,
    pdf:
      document.contentType === "application/pdf" ||
      !!document.body?.querySelector(":scope > embed[type='application/pdf']:only-child"),
    picture: /^(image\/(?!svg)|video\/|audio\/)/.test(document.contentType),
    virtual: walk.virtual,
    wide: walk.wide,
    canvas: walk.canvas,
    partial: walk.partial || found.size >= MAX_ELEMENTS,
  };
}

/**
 * @param {Walk} walk
 * @param {Candidate[]} controls
 */
function hasCaptcha(walk, controls) {
  const framed = walk.frames.some(
    ({ scope }) => isCaptchaFrame(scope.element) && !attribute(scope.element, "src")?.includes("size=invisible"),
  );
  // The button that sends a form under an invisible captcha bears its class too.
  return (
    framed ||
    controls.some(
      ({ element, role }) =>
        role !== "link" && matches(element, CAPTCHA_MARKS) && !matches(element, "button[data-sitekey]"),
    )
  );
}

/**
 * Whether a field is for a new password. A form asks for that twice, and for a login's once.
 * @param {Element} field
 * @param {Candidate[]} passwords
 */
function setsPassword(field, passwords) {
  const form = closest(field, "form");
  const inForm = passwords.filter(({ element }) => form && closest(element, "form") === form);
  return attribute(field, "autocomplete") === "new-password" || inForm.length > 1;
}

/**
 * @param {Walk} walk
 * @param {Candidate[]} controls
 * @param {Line[]} prominent
 */
function asksForLogin(walk, controls, prominent) {
  const content = walk.text.byRank.slice(0, RANK.menu).reduce((sum, amount) => sum + amount, 0);
  const passwords = controls.filter(
    ({ element, role, inMenu }) => role === "textbox" && !inMenu && matches(element, "input[type=password]"),
  );
  const wanted = passwords.filter(({ element }) => !setsPassword(element, passwords) && !valueOf(element));
  // Someone who is signed in is asked again on a page with one such field. A page with more is their profile.
  const isWall = () => content < LOGIN_WALL.withPassword && (passwords.length === 1 || !audienceOf().signedIn);
  if (wanted.some(({ rank }) => rank <= RANK.changed || (rank <= RANK.below && isWall()))) return true;
  return prominent.some(
    (line) => (line.rank === RANK.dialog || content < LOGIN_WALL.inWords) && LOGIN_WORDS.test(line.text),
  );
}
