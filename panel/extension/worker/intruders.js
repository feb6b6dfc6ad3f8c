// Other extensions' frames, such as a password manager's menu. The browser allows no debugger in a tab that has one.

/**
 * Takes such frames out of a tab's own document. Their extension draws them again when it needs them.
 * @param {number} tabId
 * @returns {Promise<string>} that extension's ID, or "" if there was no frame
 */
export async function evict(tabId) {
  const [{ result }] = await chrome.scripting.executeScript({
    target: { tabId },
    func: removeFrames,
    injectImmediately: true,
  });
  return result ?? '';
}

/* global document, HTMLElement, HTMLIFrameElement */
/** Runs in the page, so it may use nothing of this module. */
function removeFrames() {
  /** @type {(Document | ShadowRoot)[]} */
  const roots = [document];
  let extension = '';
  for (const root of roots) {
    for (const element of root.querySelectorAll('*')) {
      const inner = element instanceof HTMLElement && chrome.dom.openOrClosedShadowRoot(element);
      if (inner) roots.push(inner);
      // A page may write any address here, so no more of it is taken than an ID's letters.
      const id =
        element instanceof HTMLIFrameElement && /^chrome-extension:\/\/([\da-p-]{32,36})\//.exec(element.src)?.[1];
      if (!id) continue;
      extension = id;
      element.remove();
    }
  }
  return extension;
}
