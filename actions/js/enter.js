// Getting a field ready for keys, and setting those that keys do not fill alike in every locale.

/**
 * Gives an element the focus, as Tab would.
 * @param {{id: number, selectAll: boolean}} request
 * @returns {Promise<{focused: boolean, empty?: boolean}>}
 */
exposed.focus = async ({ id, selectAll }) => {
  const element = /** @type {HTMLElement | undefined} */ (elementsById.get(id));
  if (!element) return { focused: false };
  // An open list may hold the focus on behalf of its button.
  const option = element.ariaExpanded === "true" && !selectAll && closest(focusedElement(), "[role=listbox], [role=menu]");
  const target = option || element;
  if (selectAll || !isWithin(focusedElement(), target)) (/** @type {HTMLElement} */ (sectionsOf(element)[0]) ?? element).focus({ preventScroll: true });
  await nextTask(); // a mask puts in its prefix, a framework its focus ring
  if (!isWithin(focusedElement(), target)) return { focused: false };
  actedOn = element;
  gate.guardKeys(target);
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) return { focused: true, empty: !element.textContent && element.childElementCount < 2 };
  if (selectAll) element.select();
  return { focused: true, empty: !element.value && !element.validity.badInput };
};

/** @param {number} id */
exposed.blur = (id) => {
  const focused = /** @type {HTMLElement | null} */ (focusedElement());
  const element = elementsById.get(id);
  if (element && isWithin(focused, element)) focused?.blur();
};

/**
 * Offers text to the focused editor as a paste, without touching the clipboard.
 * @param {string} text
 * @returns {Promise<boolean>} whether the editor took it
 */
exposed.paste = async (text) => {
  if (!actedOn || !isWithin(focusedElement(), actedOn) || !currentWatch) return false;
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const taken = !focusedElement()?.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true }));
  await nextFrame();
  return taken && !!actedOn.textContent?.trim();
};

exposed.frame = () => nextFrame();

/**
 * Sets a native list, date or range. Our world has the browser's own setters, so a framework sees a real change.
 * @param {{id: number, value: string, options: number[]}} request options index the usable ones
 */
exposed.set = ({ id, value, options }) => {
  const element = elementsById.get(id);
  if (!(element instanceof HTMLSelectElement || element instanceof HTMLInputElement) || !currentWatch) return;
  const state = () => (element instanceof HTMLSelectElement ? String([...element.selectedOptions].map((option) => option.index)) : element.value);
  const before = state();
  actedOn = element;
  element.focus({ preventScroll: true });
  if (element instanceof HTMLSelectElement) {
    const chosen = usableOptions(element).filter((_, i) => options.includes(i));
    if (element.multiple) for (const option of element.options) option.selected = chosen.includes(option);
    else element.selectedIndex = chosen[0]?.index ?? element.selectedIndex;
  } else {
    element.value = value;
  }
  if (state() === before) return;
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
};

/**
 * The options that a custom list shows now.
 * @param {Element} list
 */
function optionsOf(list) {
  const walk = new Walk({ characters: 4000, elements: 400 });
  walk.run();
  const widget = widgetOf(list);
  const owned = [list, ...referredBy(list, "aria-controls"), ...referredBy(list, "aria-owns")];
  const candidates = walk.candidates.filter((candidate) => candidate !== null).filter(({ element }) => element !== list);
  const marked = candidates.filter(({ role }) => /^(option|menuitem|treeitem)/.test(role));
  const own = marked.filter(({ element }) => owned.some((owner) => isWithin(element, owner)));
  if (own.length || list.role === "listbox") return own;
  // With no markup to go by, the options are what has appeared, floating, since the action began.
  const appeared = (/** @type {Candidate} */ { element }) => {
    let floats = false;
    for (let scope = scopeOf(element); scope && !isWithin(widget, scope.element); scope = scope.parent) {
      floats ||= scope.position === "absolute" || scope.position === "fixed";
      if (floats && (walk.changed.has(scope.element) || walk.restyled.has(scope.element) || owned.some((owner) => isWithin(owner, /** @type {Scope} */ (scope).element)))) return !isWithin(element, widget) || marked.length > 0;
    }
    return false;
  };
  return (marked.some(appeared) ? marked : candidates.filter(({ role }) => role === "button")).filter(appeared);
}

/** @param {number} id */
function choices(id) {
  const list = elementsById.get(id);
  return (list ? optionsOf(list) : []).filter(({ element }) => !isDisabled(element) && !/disabled/.test(attribute(element, "class") ?? "")).map(({ element, role }) => {
    const name = nameOf(element, role);
    const state = attribute(element, "aria-selected") ?? attribute(element, "aria-checked");
    return { id: identify(element, role, name, null, null), name, selected: state ? state === "true" : /selected/.test(attribute(element, "class") ?? "") };
  });
}

exposed.choices = inPass(choices);
