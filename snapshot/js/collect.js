// Collects one document for Go: see `document` in snapshot/collect.go. Nothing here is redacted yet.

/** How many options of a list are sent, and how many headings beyond the budget. */
const MAX_OPTIONS = 1000;
const MAX_HEADINGS = 25;

/**
 * The best-ranked items that fill a need, in their order on the page.
 * @template {{rank: number}} T
 * @param {T[]} items
 * @param {number} need
 * @param {(item: T) => number} sizeOf
 */
function best(items, need, sizeOf) {
  const kept = new Set();
  for (const item of need === Infinity ? items : [...items].sort((a, b) => a.rank - b.rank)) {
    if (need <= 0) break;
    need -= sizeOf(item);
    kept.add(item);
  }
  return kept;
}

/**
 * Names the controls, finds their rows, and gives each its id.
 * @param {Candidate[]} controls
 * @param {Map<Element, number>} fieldIndex
 */
function describeControls(controls, fieldIndex) {
  const named = withoutTwins(controls.map((control) => ({ ...control, name: nameOf(control.element, control.role), href: hrefOf(control.element) })));
  /** @type {Map<string, typeof named>} */
  const namesakes = new Map();
  for (const control of named) {
    const key = `${control.role} ${control.name}`;
    namesakes.get(key)?.push(control) ?? namesakes.set(key, [control]);
  }
  /** @type {Map<Element, {row: Node[] | null, context: string[] | undefined}>} */
  const placed = new Map();
  for (const group of namesakes.values()) {
    // A link is known by its name and its address.
    if (group[0].role === "link" && group[0].name.length > 2 && group.every(({ href }) => href === group[0].href && href && !href.endsWith("#"))) continue;
    rowsOf(group.map(({ element }) => element)).forEach((row, i) => {
      const { element } = group[i];
      const skip = (/** @type {Element} */ other) => other === element || other.localName === "button" || isField(other);
      placed.set(element, { row, context: row && (group.length > 1 || !group[i].name) ? visibleLines(row, 240, { skip }) : undefined });
    });
  }
  return named.map(({ element, role, name, href, rank, at, heading }) => {
    const { row = null, context } = placed.get(element) ?? {};
    const input = element instanceof HTMLInputElement && /^(file|date|time|datetime-local|month|week|color)$/.test(element.type) ? element.type : undefined;
    return {
      id: identify(element, role, name, row, heading), rank, at, role, name, href, input, row: context, field: fieldIndex.get(element),
      value: fieldIndex.has(element) ? undefined : (attribute(element, "aria-valuetext") ?? attribute(element, "aria-valuenow") ?? undefined),
      options: element instanceof HTMLSelectElement ? usableOptions(element).slice(0, MAX_OPTIONS).map((option) => option.label.slice(0, LONGEST_NAME)) : undefined,
      ...statesOf(element, role),
    };
  });
}

/**
 * A card often links twice in a row to one place, by its picture and by its title: the better named link is enough.
 * @template {{name: string, href: string | undefined, element: Element}} T
 * @param {T[]} controls
 */
function withoutTwins(controls) {
  const wordless = (/** @type {T} */ link) => !own(link.element, "textContent")?.trim();
  /** @type {(link: T, other: T | undefined) => boolean} */
  const yields = (link, other) => !!other && !!link.href && link.href === other.href && !link.href.includes("#") && wordless(link) && !wordless(other);
  return controls.filter((control, i) => !yields(control, controls[i + 1]) && !yields(control, controls[i - 1]));
}

/** @param {Element} element */
function hrefOf(element) {
  return element instanceof HTMLAnchorElement && element.href && element.protocol !== "javascript:" && element.protocol !== "data:" ? element.href.slice(0, 4000) : undefined;
}

/** @param {HTMLSelectElement} select */
function usableOptions(select) {
  return [...select.options].filter((option) => !option.matches(":disabled") && !option.hidden && option.style.display !== "none");
}

/** @returns {{text: string, field: Element | null}} what the person has selected, and in which field */
function selectionOf() {
  const focused = focusedElement();
  if (focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement) {
    const text = focused.value.slice(focused.selectionStart ?? 0, focused.selectionEnd ?? 0);
    if (text && isShown(scopeOf(focused))) return { text: text.slice(0, 2000), field: focused };
  }
  const selection = getSelection();
  if (!selection?.rangeCount || selection.isCollapsed) return { text: "", field: null };
  const range = selection.getRangeAt(0);
  const top = range.commonAncestorContainer;
  const around = top instanceof Element ? top : parentOf(top);
  const field = closest(around, FIELDS);
  return { text: visibleLines(top instanceof Text ? [top] : childrenOf(around ?? document.documentElement), 2000, { range }).join("\n"), field: field && isField(field) ? field : null };
}

/** @type {{observer: MutationObserver, values: string} | null} set while the page is as it was at the last whole collection */
let lastWhole = null;

const fieldValues = () => everywhere("input, textarea, select").map((field) => `${/** @type {HTMLInputElement} */ (field).value}${/** @type {HTMLInputElement} */ (field).checked}`).join();

function forgetWhole() {
  lastWhole?.observer.disconnect();
  lastWhole = null;
}

/** Watches for the first change only, so that it costs an idle page nothing. */
function rememberWhole() {
  lastWhole = { observer: new MutationObserver(forgetWhole), values: fieldValues() };
  for (const root of found.roots) lastWhole.observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
}

exposed.version = () => ({ key: documentKey, unchanged: lastWhole?.values === fieldValues() });

/** @param {{characters: number, elements: number}} budget zeros ask for the whole document */
function collect(budget) {
  const page = { key: documentKey, url: location.href, title: document.title.slice(0, LONGEST_NAME) };
  if (!document.documentElement) return { ...page, busy: document.readyState === "loading" };
  // More than the budget is sent, so that the cut is Go's and comes after redaction.
  const whole = !budget.characters;
  const need = whole ? { characters: Infinity, elements: Infinity } : { characters: budget.characters * 1.1 + 400, elements: budget.elements + 12 };
  const walk = new Walk(need);
  walk.run();

  const candidates = walk.candidates.filter((candidate) => candidate !== null);
  const keptControls = best(candidates, need.elements, () => 1);
  const controls = candidates.filter((candidate) => keptControls.has(candidate));
  const keptLines = best(walk.lines, need.characters, (line) => line.text.length + 1);
  let headings = 0;
  const lines = walk.lines.filter((line) => (line.heading && line.rank < RANK.menu && headings++ < MAX_HEADINGS) || keptLines.has(line));

  const selection = selectionOf();
  const shownFields = [...controls.map(({ element }) => element), ...lines.flatMap((line) => line.fields ?? []), ...(selection.field ? [selection.field] : [])];
  const { fields, indexOf } = describeFields(new Set(shownFields));
  const size = (/** @type {Line[]} */ some) => some.reduce((sum, line) => sum + line.text.length + 1, 0);
  const unseen = walk.passedOver ? { characters: document.body?.innerText.length ?? 0, elements: everywhere(CONTROLS).filter((element) => element.checkVisibility?.()).length } : { characters: 0, elements: 0 };
  // An application that has drawn nothing yet is waiting for its script, or for a timer.
  const starting = !walk.lines.length && !candidates.length && !walk.frames.length && document.scripts.length > 0 && parent === window && performance.now() < PLACEHOLDER_LIFE;
  forgetWhole();
  if (whole) rememberWhole();
  return {
    ...page, fields, busy: walk.placeholders.busy || starting, signs: signsOf(walk, candidates),
    selection: selection.text, selectionField: selection.field ? indexOf.get(selection.field) : undefined,
    lines: lines.map(({ text, node, part, rank, number, heading, fields: within }) => ({
      text, rank, at: number, id: serialOf(node), part: part || undefined, heading: heading || undefined, fields: within?.map((field) => indexOf.get(field)),
    })),
    elements: describeControls(controls, indexOf),
    frames: walk.frames.filter(({ element }) => frameIds.has(element) && !isCaptchaFrame(element)).map(({ element, rank, at }) => ({ id: frameIds.get(element), rank, at })),
    beyond: {
      characters: Math.max(Math.max(unseen.characters, size(walk.lines)) - size(lines), Number(walk.passedOver)),
      elements: Math.max(unseen.elements, candidates.length) - controls.length,
    },
    retired: sweep(),
  };
}

exposed.collect = inPass(collect);
