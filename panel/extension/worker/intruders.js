// Other extensions' frames, such as a password manager's menu. The browser allows no debugger in a tab that has one.

/** For how many milliseconds after a call they are kept out. Then the person has their menu again. */
const KEPT_OUT = 10_000;

/** @type {Set<number>} the tabs in which one has been met */
const intruded = new Set();

/**
 * Takes such frames out of a tab's own document.
 * @param {number} tabId
 * @returns {Promise<string>} that extension's ID, or "" if there was no frame
 */
export async function evict(tabId) {
  const [{ result }] = await chrome.scripting.executeScript({ target: { tabId }, func: removeFrames, args: [KEPT_OUT], injectImmediately: true });
  if (result) intruded.add(tabId);
  return result ?? '';
}

/**
 * Keeps them out through the call that begins, in a tab that has had one: a menu comes back whenever its field gets the focus.
 * @param {number} tabId
 */
export async function keepOut(tabId) {
  if (!intruded.has(tabId)) return;
  // A page that shows a dialog runs no script, and the call must not wait for it.
  await Promise.race([evict(tabId).catch(() => intruded.delete(tabId)), new Promise((resolve) => setTimeout(resolve, 500))]);
}

/* global document, HTMLElement, HTMLIFrameElement, MutationObserver */
/**
 * Runs in the page, so it may use nothing of this module. A frame that is removed as it is added never loads.
 * @param {number} milliseconds
 */
function removeFrames(milliseconds) {
  let extension = '';
  const observer = new MutationObserver((records) => {
    for (const { type, target, addedNodes } of records) for (const node of type === 'attributes' ? [target] : addedNodes) clear(node);
  });
  /** @param {Node} node */
  const clear = (node) => {
    if (!(node instanceof HTMLElement)) return;
    for (const element of [node, ...node.querySelectorAll('*')]) {
      const inner = element instanceof HTMLElement && chrome.dom.openOrClosedShadowRoot(element);
      if (inner) watch(inner);
      // A page may write any address here, so no more of it is taken than an ID's letters.
      const id = element instanceof HTMLIFrameElement && /^chrome-extension:\/\/([\da-p-]{32,36})\//.exec(element.src)?.[1];
      if (!id) continue;
      extension = id;
      element.remove();
    }
  };
  /** @param {Document | ShadowRoot} root */
  const watch = (root) => {
    observer.observe(root, { subtree: true, childList: true, attributeFilter: ['src'] });
    [...root.children].forEach(clear);
  };
  watch(document);
  setTimeout(() => observer.disconnect(), milliseconds);
  return extension;
}
