// What a document's markup says of whom it is for: see Audience in internal/consent.

import { LONGEST_NAME } from "../base/limits.js";
import { squeeze } from "../base/text.js";

/** What is written for search engines. A page that is only ever seen by one person has no use for it. */
const FOR_SEARCH = [
  "link[rel=canonical], link[rel=alternate][hreflang]",
  "meta[name=description i], meta[name=keywords i]",
  "meta[property^='og:'], meta[name^='og:'], meta[name^='twitter:']",
  "script[type='application/ld+json'], [itemscope]",
];

const SIGN_OUT = ["logout", "log-out", "log_out", "logoff", "signout", "sign-out", "sign_out"]
  .map((word) => `[href*='${word}' i], [action*='${word}' i]`)
  .join(", ");

/**
 * Kept, as it searches the whole document.
 * @type {{address: string, forSearch: number, signedIn: boolean} | undefined}
 */
let known;

export function audienceOf() {
  if (known?.address !== location.href || document.readyState !== "complete") {
    const forSearch = FOR_SEARCH.filter((selector) => document.querySelector(selector)).length;
    known = { address: location.href, forSearch, signedIn: !!document.querySelector(`:is(a, form):is(${SIGN_OUT})`) };
  }
  return {
    forSearch: known.forSearch,
    signedIn: known.signedIn,
    noIndex: !!document.head?.querySelector("meta[name=robots i]:is([content*=noindex i], [content=none i])"),
    heading: squeeze(document.getElementsByTagName("h1")[0]?.textContent?.slice(0, LONGEST_NAME) ?? ""),
  };
}
