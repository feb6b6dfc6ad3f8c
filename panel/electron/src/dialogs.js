// Electron handles a page's dialogs in a way of its own, of which the debugger knows nothing.
'use strict';

/**
 * Closes the message box of an alert or a confirm that has been answered through the debugger. Left alone, it would
 * stay over the whole window, Stop included. Electron has only a private event for this.
 * @param {import('node:events').EventEmitter} tab
 */
function closeBoxes(tab) {
  tab.emit('-cancel-dialogs');
}

/**
 * Answers beforeunload for the host, since Electron will not wait for it.
 * @param {Electron.WebContents} tab
 * @param {() => boolean} mayLeave
 * @returns {() => void} stops answering
 */
function answerUnload(tab, mayLeave) {
  /** @param {Electron.Event} event */
  const answer = (event) => void (mayLeave() && event.preventDefault());
  tab.on('will-prevent-unload', answer);
  return () => tab.off('will-prevent-unload', answer);
}

exports.closeBoxes = closeBoxes;
exports.answerUnload = answerUnload;
