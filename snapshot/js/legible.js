// Whether a person can read a piece of text. Text that they cannot is how a page talks to a model behind their back.

const measuringRange = document.createRange();

/** @param {Node} node */
function textBox(node) {
  measuringRange.selectNodeContents(node);
  const box = measuringRange.getBoundingClientRect();
  measuringRange.setStart(document, 0); // a live range would keep the node alive
  measuringRange.collapse(true);
  return box;
}

/**
 * Whether a person can read a text node of this element.
 * @param {Text} node
 * @param {Scope} scope
 */
function isReadable(node, scope) {
  if (!(scope.legible ??= isLegible(scope))) return false;
  const { box, inner, outer, display, style } = scope;
  const plainlyInside = inner === outer && box.height > FAINTEST.pixels + 1 && box.width > 1 && encloses(inner.reach, box);
  if (plainlyInside && (display === "inline" || style.textIndent === "0px")) return true;
  const drawn = textBox(node);
  return drawn.height > FAINTEST.pixels && overlaps(drawn, inner.reach, 1);
}

/** @param {Scope} scope */
function isLegible(scope) {
  const { style, opacity, element } = scope;
  if (opacity < FAINTEST.opacity || style.visibility !== "visible" || parseFloat(style.fontSize) < FAINTEST.pixels) return false;
  if (scope.position !== "static" && Number(style.zIndex) < 0 && isBuried(scope)) return false;
  const ink = colourOf(element instanceof SVGElement ? style.fill : style.webkitTextFillColor);
  if (!ink) return true;
  const behind = backdropOf(scope);
  const difference = behind ? Math.max(Math.abs(ink[0] - behind[0]), Math.abs(ink[1] - behind[1]), Math.abs(ink[2] - behind[2])) : 255;
  if (difference * ink[3] * opacity >= FAINTEST.contrast) return true;
  if (style.textShadow !== "none" || parseFloat(style.webkitTextStrokeWidth) > 0) return true;
  for (let at = /** @type {Scope | null} */ (scope); at; at = at.parent) if (at.style.backgroundClip === "text") return true;
  return ink[3] * opacity >= FAINTEST.opacity && hasPictureBehind(scope);
}

/**
 * @param {string} text a computed colour
 * @returns {number[] | null} red, green, blue and alpha
 */
function colourOf(text) {
  let colour = colours.get(text);
  if (colour === undefined) {
    colour = text.startsWith("rgb") ? [...(text.match(/[\d.]+/g) ?? []).map(Number), 1] : /^(url|none|context)/.test(text) ? null : paint(text);
    colours.set(text, colour);
  }
  return colour;
}

/**
 * Has the browser convert a colour of another space.
 * @param {string} text
 */
function paint(text) {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!canvas) return null;
  canvas.fillStyle = text;
  canvas.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = canvas.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, alpha / 255];
}

/**
 * @param {Scope} scope
 * @returns {number[] | null} the plain colour behind the element's content, or null if there is a picture
 */
function backdropOf(scope) {
  if (scope.backdrop !== undefined) return scope.backdrop;
  const { style, parent } = scope;
  const colour = style.backgroundImage === "none" ? colourOf(style.backgroundColor) : null;
  if (!colour || colour[3] === 1) return (scope.backdrop = colour);
  const dark = !parent && style.colorScheme.includes("dark") && (!style.colorScheme.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
  const under = parent ? backdropOf(parent) : dark ? [18, 18, 18] : [255, 255, 255];
  return (scope.backdrop = under && colour[3] ? under.map((value, i) => colour[i] * colour[3] + value * (1 - colour[3])) : under);
}

/**
 * Whether something other than an ancestor is painted where the element stands, as a photo is under a white title.
 * @param {Scope} scope
 */
function hasPictureBehind(scope) {
  const painted = (/** @type {CSSStyleDeclaration} */ style) => style.backgroundImage !== "none" || Number(colourOf(style.backgroundColor)?.[3]) > 0.3;
  /** @type {(element: Element, depth: number) => boolean} */
  const shows = (element, depth) => {
    const box = boxOf(element);
    const covers = overlaps(box, scope.box, 2);
    if (covers && (/^(img|video|canvas|svg|iframe|rect|path|circle)$/.test(element.localName) || painted(getComputedStyle(element)))) return true;
    return (covers || !box.height) && depth < 6 && [...own(element, "children")].slice(0, 20).some((child) => shows(child, depth + 1));
  };
  for (let at = scope; at.parent; at = at.parent) {
    const pseudo = ["::before", "::after"].map((name) => getComputedStyle(at.element, name));
    if (pseudo.some((style) => style.content !== "none" && painted(style))) return true;
    if (colourOf(at.style.backgroundColor)?.[3] === 1) return false;
    if ([...own(at.parent.element, "children")].slice(0, 60).some((sibling) => sibling !== at.element && shows(sibling, 0))) return true;
  }
  return false;
}

/**
 * Whether an element that was sent to the back lies under something opaque.
 * @param {Scope} scope
 */
function isBuried({ element, box }) {
  const stack = document.elementsFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  const above = stack.slice(0, Math.max(0, stack.indexOf(element))).filter((other) => other !== document.body);
  return above.some((other) => other instanceof HTMLImageElement || colourOf(getComputedStyle(other).backgroundColor)?.[3] === 1);
}
