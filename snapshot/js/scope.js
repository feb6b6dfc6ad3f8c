// What a person can see or scroll to. A Scope is made for each element from its parent's, so that clipping, opacity
// and the colour behind are each worked out once.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Area a rectangle of the viewport */

/**
 * @typedef {object} Clip
 * @property {Area} reach what can be seen, or brought into view by scrolling
 * @property {Area} view what is on screen now
 */

/**
 * @typedef {object} Scope
 * @property {Element} element
 * @property {Scope | null} parent
 * @property {CSSStyleDeclaration} style
 * @property {string} display
 * @property {string} position
 * @property {DOMRect} box
 * @property {number} opacity its own times its ancestors'
 * @property {Clip} outer what clips the element
 * @property {Clip} inner what clips its content
 * @property {Clip} anchor what clips its absolutely positioned descendants
 * @property {boolean | undefined} legible see isLegible
 * @property {number[] | null | undefined} backdrop see backdropOf
 */

/** Fainter or smaller than this is not meant for a person. */
const FAINTEST = { opacity: 0.06, contrast: 14, pixels: 4 };

/** @type {Map<Element, Scope | null>} valid while the page's own scripts cannot run */
const scopes = new Map();

/** @type {Map<string, number[] | null>} */
const colours = new Map();

/** @type {Clip} */
let pageClip;

/** Starts a pass over the page as it is now. */
function beginPass() {
  endPass();
  const root = document.documentElement;
  const view = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const { scrollWidth, scrollHeight } = document.scrollingElement ?? root;
  const styles = [root, document.body].filter(Boolean).map((element) => getComputedStyle(element));
  // A page whose scrolling is locked under a pop-up is still to be read, so only sideways clipping counts.
  const narrow = styles.some((style) => style.overflowX === "hidden" && style.overflowY !== "hidden");
  const width = narrow ? innerWidth : Math.max(scrollWidth, innerWidth);
  const left = (styles.some((style) => style.direction === "rtl") ? innerWidth - width : 0) - scrollX;
  const body = document.body?.getBoundingClientRect() ?? view;
  const bottom = Math.max(scrollHeight - scrollY, innerHeight, body.top + (document.body?.scrollHeight ?? 0));
  pageClip = { view, reach: { left, right: left + width, top: Math.min(-scrollY, body.top), bottom } };
}

function endPass() {
  scopes.clear();
  colours.clear();
  forgetLabels();
}

/**
 * Runs a function within one pass.
 * @template A, R
 * @param {(argument: A) => R} work
 * @returns {(argument: A) => R}
 */
function inPass(work) {
  return (argument) => {
    if (document.documentElement) beginPass();
    try {
      return work(argument);
    } finally {
      endPass();
    }
  };
}

/** @param {Element} element */
function boxOf(element) {
  return Element.prototype.getBoundingClientRect.call(element);
}

/** @type {(a: Area, b: Area) => Area} */
const intersect = (a, b) => ({ left: Math.max(a.left, b.left), top: Math.max(a.top, b.top), right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) });

/** @type {(a: Area, b: Area, pixels?: number) => boolean} */
const overlaps = (a, b, pixels = 0) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > pixels && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > pixels;

/** @type {(outer: Area, inner: Area) => boolean} */
const encloses = (outer, inner) => inner.left >= outer.left - 1 && inner.right <= outer.right + 1 && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;

/**
 * @param {Element} element
 * @returns {Scope | null} null if nothing in the element is drawn
 */
function scopeOf(element) {
  /** @type {Element[]} */
  const unknown = [];
  /** @type {Element | null} */
  let at = element;
  for (; at && !scopes.has(at); at = parentOf(at)) unknown.push(at);
  let scope = at && (scopes.get(at) ?? null);
  for (const next of unknown.reverse()) {
    const drawn = next === document.documentElement || (scope && isDrawnIn(next, scope));
    scope = drawn ? enter(next, scope, getComputedStyle(next), boxOf(next)) : null;
    scopes.set(next, scope);
  }
  return scope;
}

/**
 * Whether a parent draws this child at all.
 * @param {Node} child
 * @param {Scope} parent
 */
function isDrawnIn(child, { element }) {
  if (element instanceof HTMLDetailsElement && !element.open) return child instanceof Element && child.matches("summary:first-of-type");
  return !(own(child, "parentNode") === element && rootOf(element)); // a child that no slot took
}

/**
 * @param {Element} element
 * @param {Scope | null} parent
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 * @returns {Scope | null}
 */
function enter(element, parent, style, box, display = style.display) {
  if (display === "none") return null;
  const { position } = style;
  const inline = display === "inline" || display === "contents";
  const topLayer = position === "fixed" || (position === "absolute" && Element.prototype.matches.call(element, ":modal, :popover-open"));
  let outer = !parent ? pageClip : position === "absolute" ? parent.anchor : parent.inner;
  if (topLayer && !own(element, "offsetParent")) outer = position === "fixed" ? fixedClip(box) : pageClip;

  const opacity = (parent?.opacity ?? 1) * (display === "contents" ? 1 : opacityOf(style));
  let inner = outer;
  if (isCutAway(style, position, box) || (!inline && style.contentVisibility === "hidden")) inner = NOWHERE;
  else if (!inline && parent && style.overflow !== "visible") inner = clipTo(element, style, box, outer);
  if (inner === NOWHERE && style.contentVisibility !== "hidden") outer = NOWHERE;

  const anchor = parent && position === "static" && inner !== NOWHERE && (inner === parent.anchor || style.transform === "none") ? parent.anchor : inner;
  return { element, parent, style, display, position, box, opacity, outer, inner, anchor, legible: undefined, backdrop: undefined };
}

const NO_AREA = { left: 0, top: 0, right: 0, bottom: 0 };
/** @type {Clip} */
const NOWHERE = { reach: NO_AREA, view: NO_AREA };

/**
 * What is fixed cannot be scrolled to. A page that is pinned under a pop-up is the exception: it is taller than the screen.
 * @param {DOMRect} box
 */
function fixedClip(box) {
  const { view } = pageClip;
  return box.height > innerHeight && overlaps(box, view) ? { view, reach: { ...view, top: Math.min(0, box.top), bottom: Math.max(view.bottom, box.bottom) } } : { view, reach: view };
}

/** @param {CSSStyleDeclaration} style */
function opacityOf({ opacity, filter }) {
  return Number(opacity) * (filter === "none" ? 1 : Number(/opacity\(([\d.]+)\)/.exec(filter)?.[1] ?? 1));
}

/**
 * Whether `clip` or `clip-path` leaves nothing of the element.
 * @param {CSSStyleDeclaration} style
 * @param {string} position
 * @param {DOMRect} box
 */
function isCutAway(style, position, box) {
  const numbers = (/** @type {string} */ text) => text.match(/-?[\d.]+%?/g) ?? [];
  if ((position === "absolute" || position === "fixed") && style.clip !== "auto") {
    const [top, right, bottom, left] = numbers(style.clip).map(Number);
    if (right - left < 2 || bottom - top < 2) return true;
  }
  const path = style.clipPath;
  if (path === "none") return false;
  const sizes = numbers(path.split("round")[0]);
  if (path.startsWith("inset")) {
    const [top, right = top, bottom = top, left = right] = sizes;
    const pixels = (/** @type {string} */ size, /** @type {number} */ whole) => parseFloat(size) * (size.endsWith("%") ? whole / 100 : 1);
    return pixels(top, box.height) + pixels(bottom, box.height) >= box.height - 1 || pixels(left, box.width) + pixels(right, box.width) >= box.width - 1;
  }
  if (path.startsWith("polygon")) return [0, 1].some((axis) => new Set(sizes.filter((_, i) => i % 2 === axis).map(parseFloat)).size === 1);
  return /^(circle|ellipse)\([01](px|%)/.test(path);
}

/**
 * The clip of a box that scrolls, or hides its overflow.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 * @param {Clip} outer
 * @returns {Clip}
 */
function clipTo(element, style, box, outer) {
  if (element === document.body && getComputedStyle(document.documentElement).overflow === "visible") return outer; // it is the viewport's
  const { overflowX, overflowY } = style;
  const cut = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
  if (overflowX !== "visible") Object.assign(cut, { left: box.left, right: box.right });
  if (overflowY !== "visible") Object.assign(cut, { top: box.top, bottom: box.bottom });
  const reach = intersect(outer.reach, cut);
  if (!overlaps(reach, reach, 1)) return { reach: NO_AREA, view: NO_AREA };
  const backwards = style.direction === "rtl" || style.flexDirection.endsWith("reverse");
  const scrolls = (/** @type {string} */ overflow) => overflow === "auto" || overflow === "scroll";
  if (scrolls(overflowX)) {
    reach.left = box.left - (backwards ? element.scrollWidth : element.scrollLeft);
    reach.right = box.right + element.scrollWidth;
  }
  if (scrolls(overflowY) || (element === document.body && overflowY === "hidden")) {
    reach.top = box.top - (backwards ? element.scrollHeight : element.scrollTop);
    reach.bottom = box.bottom + element.scrollHeight;
  }
  return { reach, view: intersect(outer.view, cut) };
}

/**
 * Whether the element itself shows, with some size.
 * @param {Scope | null} scope
 * @returns {scope is Scope}
 */
function isShown(scope) {
  return !!scope && scope.opacity >= FAINTEST.opacity && takesRoom(scope);
}

/**
 * Whether the element has a place where a person could point, even if it is transparent.
 * @param {Scope} scope
 * @returns {boolean}
 */
function takesRoom(scope) {
  if (scope.style.visibility !== "visible") return false;
  if (scope.box.width > 1 && scope.box.height > 1) return overlaps(scope.box, scope.outer.reach, 1);
  // An element with no box of its own stands where its content does.
  return childrenOf(scope.element).some((child) => {
    if (child instanceof Text) return overlaps(textBox(child), scope.inner.reach, 1);
    const inner = child instanceof Element && scopeOf(child);
    return inner && takesRoom(inner);
  });
}
