// Names: the W3C accessible-name computation, and then what a person would go by where it gives nothing.
// One departure: a field's content is never part of a name, since it may be a secret.

/** A name is sent this long, so that Go can redact it before it cuts it. */
const LONGEST_NAME = 400;

/** @type {Map<Element, HTMLLabelElement[]> | null} built once for a pass: each read of `labels` searches the whole document */
let labelsByControl = null;

function forgetLabels() {
  labelsByControl = null;
}

/** @param {Element} element */
function labelsOf(element) {
  if (!labelsByControl) {
    labelsByControl = new Map();
    for (const label of /** @type {HTMLLabelElement[]} */ (everywhere("label"))) {
      const { control } = label;
      if (control) labelsByControl.set(control, [...(labelsByControl.get(control) ?? []), label]);
    }
  }
  return labelsByControl.get(element) ?? [];
}

/**
 * The elements that an attribute such as aria-labelledby points to.
 * @param {Element} element
 * @param {string} name
 */
function referredBy(element, name) {
  const ids = attribute(element, name);
  if (!ids) return [];
  const root = /** @type {Document} */ (Node.prototype.getRootNode.call(element));
  return ids.trim().split(/\s+/).flatMap((id) => root.getElementById?.(id) ?? []);
}

/**
 * @typedef {object} Naming
 * @property {Element} subject the element that is being named
 * @property {boolean} referred within the target of an aria-labelledby, which is not followed twice
 * @property {boolean} hiddenToo that target is hidden, so what is hidden in it counts
 * @property {{left: number}} budget how many more nodes may be visited
 */

/**
 * @param {Element} element
 * @param {string} role
 */
function accessibleName(element, role) {
  /** @type {Naming} */
  const naming = { subject: element, referred: false, hiddenToo: false, budget: { left: 300 } };
  const fromContent = !VALUE_ROLES.has(role) && !OPAQUE.has(element.localName);
  const name = squeeze(givenName(element, naming)) || (fromContent && squeeze(contentName(element, naming))) ||
    squeeze(attribute(element, "title") || attribute(element, "placeholder") || attribute(element, "aria-placeholder") || "");
  return name.slice(0, LONGEST_NAME);
}

/**
 * The name that the markup gives outright.
 * @param {Element} element
 * @param {Naming} naming
 * @returns {string}
 */
function givenName(element, naming) {
  /** @type {(targets: Element[]) => string} */
  const nameOfAll = (targets) => targets.map((target) => {
    const inner = { ...naming, referred: true, hiddenToo: !Element.prototype.checkVisibility.call(target, { visibilityProperty: true }) || target.ariaHidden === "true" };
    return target === element ? (attribute(element, "aria-label") ?? (VALUE_ROLES.has(roleOf(element)) ? "" : contentName(element, inner))) : partName(target, inner);
  }).join(" ").trim();

  const referred = naming.referred ? "" : nameOfAll(referredBy(element, "aria-labelledby"));
  const labelled = referred || attribute(element, "aria-label")?.trim();
  if (labelled) return labelled;
  if (element === naming.subject && "labels" in element) {
    const label = nameOfAll(labelsOf(element));
    if (label) return label;
  }
  if (element instanceof HTMLInputElement) {
    if (element.type === "image") return element.alt || element.getAttribute("value") || "";
    if (/^(submit|reset|button)$/.test(element.type)) return element.getAttribute("value") ?? { submit: "Submit", reset: "Reset" }[element.type] ?? "";
  }
  if (element instanceof HTMLImageElement) return element.role === "presentation" || element.role === "none" ? "" : (element.getAttribute("alt") ?? element.title);
  return element instanceof SVGElement ? (element.querySelector(":scope > title")?.textContent ?? "") : "";
}

/**
 * @param {Element} element
 * @param {Naming} naming
 * @returns {string}
 */
function contentName(element, naming) {
  let name = "";
  for (const child of childrenOf(element)) {
    if (naming.budget.left-- < 0 || name.length > LONGEST_NAME * 4) break;
    if (child instanceof Text) name += child.data;
    else if (child instanceof Element && child !== naming.subject) name += partName(child, naming);
  }
  if (!name.trim()) return generatedText(element) || name;
  const masked = (scopes.get(element)?.style ?? getComputedStyle(element)).getPropertyValue("-webkit-text-security");
  return masked && masked !== "none" ? "" : name;
}

/**
 * What an element adds to the name of another.
 * @param {Element} element
 * @param {Naming} naming
 */
function partName(element, naming) {
  const tag = element.localName;
  if (tag === "br") return " ";
  const style = scopes.get(element)?.style ?? getComputedStyle(element);
  const { display } = style;
  if (!naming.hiddenToo && (display === "none" || style.visibility !== "visible" || attribute(element, "aria-hidden") === "true")) return "";
  if (VALUE_ROLES.has(roleOf(element))) return " ";
  const given = givenName(element, naming);
  if (given) return ` ${given} `;
  const content = OPAQUE.has(tag) ? "" : contentName(element, naming);
  const name = content.trim() || tag === "img" ? content : (attribute(element, "title") ?? content);
  return display === "inline" || (display === "contents" && tag === "slot") ? name : ` ${name} `;
}

/**
 * The words of ::before and ::after, less the glyphs of icon fonts.
 * @param {Element} element
 */
function generatedText(element) {
  const words = ["::before", "::after"].map((pseudo) => /"((?:[^"\\]|\\.)*)"$/.exec(getComputedStyle(element, pseudo).content)?.[1] ?? "");
  return words.join("").replace(/\\(.)/g, "$1").replace(/\p{Co}/gu, "");
}

/**
 * @param {Element} element
 * @param {string} role
 */
function nameOf(element, role) {
  const name = accessibleName(element, role).replace(/\p{Co}/gu, "").trim();
  if (name) return name;
  const host = /** @type {ShadowRoot} */ (Node.prototype.getRootNode.call(element)).host;
  const hostName = host && squeeze(attribute(host, "aria-label") ?? attribute(host, "label") ?? attribute(host, "title") ?? "");
  const field = VALUE_ROLES.has(role) || TOGGLE_ROLES.has(role) || element.matches("input[type=file]");
  const guess = hostName || (field ? attribute(element, "data-placeholder") || textBeside(element, TOGGLE_ROLES.has(role)) : visibleText(element, LONGEST_NAME));
  return (guess.replace(/\p{Co}/gu, "").trim() || (field ? (attribute(element, "name") ?? "") : iconHint(element))).slice(0, LONGEST_NAME);
}

/**
 * The caption that stands by a field without being tied to it.
 * @param {Element} element
 * @param {boolean} after a checkbox's caption follows it
 */
function textBeside(element, after) {
  const OTHERS = "input:not([type=hidden], [aria-hidden=true]), select, textarea, [role=combobox], [role=switch], [role=checkbox], [contenteditable]";
  /** @type {(from: Node, forwards: boolean) => string | null} null: another field stands there */
  const look = (from, forwards) => {
    const step = forwards ? "nextSibling" : "previousSibling";
    for (let node = own(from, step), steps = 0; node && steps < 6; node = own(node, step), steps++) {
      if (node instanceof Element && (Element.prototype.matches.call(node, OTHERS) || Element.prototype.querySelector.call(node, OTHERS))) return null;
      const lines = visibleLines([node], 300, { skip: (other) => other.localName === "button" });
      if (lines.length) return forwards ? lines[0] : lines[lines.length - 1];
    }
    return "";
  };
  /** @type {Element | null} */
  let at = roleOf(element) === "combobox" && element instanceof HTMLInputElement ? widgetOf(element) : element;
  for (let depth = 0; at && at !== document.body && depth < 5; at = parentOf(at), depth++) {
    const [first, second] = [look(at, after), depth < 2 ? look(at, !after) : ""];
    const text = first || (after || first === "" && depth === 0 && at !== element ? second : "") || "";
    if (text) return text.length <= 120 ? text : "";
    if (first === null && !after) return second && second.length <= 60 && depth === 0 ? second : "";
  }
  return "";
}

/** Words of class names that say how an icon is drawn, not what it shows. */
const STYLING_WORDS = /^(icons?|ico|i|fa[srlbd]?|bi|mdi|glyph(icon)?|anticon|svg|img|image|btn|button|link|ui|js|is|has|el|ant|mui\w*|css|root|solid|regular|outlined?|filled|light|dark|primary|secondary|default|small|large|medium|sm|md|lg|xl|xs|inline|wrap(per)?|container|inner|item|png|jpe?g|gif|webp|\d+\w*|.)$/;

/**
 * What the markup of a bare icon says that it shows.
 * @param {Element} element
 */
function iconHint(element) {
  const parts = [element, ...Element.prototype.querySelectorAll.call(element, "*")].slice(0, 8);
  const marks = (/** @type {string[]} */ ...names) => parts.flatMap((part) => names.map((name) => attribute(part, name) ?? ""));
  const spoken = marks("aria-label", "title", "alt", "data-tooltip", "data-title", "data-tip", "data-original-title").find(Boolean) ?? element.querySelector("svg title")?.textContent;
  if (spoken) return squeeze(spoken);
  const classes = marks("class").flatMap((names) => names.split(/\s+/));
  const files = parts.flatMap((part) => (part.matches("use, img") ? [/([\w-]+)(\.\w+)?(\?.*)?$/.exec((attribute(part, "href") ?? attribute(part, "xlink:href") ?? attribute(part, "src") ?? "").replace(/^data:.*/s, ""))?.[1] ?? ""] : []));
  const candidates = [...marks("data-icon", "icon", "data-lucide"), ...classes.filter((name) => /icon|^(fa|bi|mdi|lucide|ti|ri|pi)-/i.test(name) && !/^Mui|^css-/.test(name)), ...files,
    ...marks("data-testid", "data-action", "name", "id"), ...classes.filter((name) => /close|search|menu|burger|cart|next|prev|play|delete|remove|edit|favo|like|share|clear/i.test(name))];
  for (const candidate of candidates) {
    const words = candidate.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().split(/[^a-z\d]+/).filter((word) => word && !STYLING_WORDS.test(word) && !/\d/.test(word));
    if (words.length) return words.slice(0, 4).join(" ");
  }
  return "";
}
