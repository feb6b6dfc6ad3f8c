// Where a download has no path, Electron opens a Save dialog that blocks the whole window, with its Stop button.
'use strict';

const { existsSync } = require('node:fs');
const path = require('node:path');

/** @type {Set<string>} the paths of the downloads under way, which may not be on the disk yet */
const reserved = new Set();

/**
 * Saves a file among the person's downloads, as Chrome would, unless the browser has dealt with it.
 * @param {Electron.Event} event
 * @param {Electron.DownloadItem} item
 */
function saveUnasked(event, item) {
  if (event.defaultPrevented || item.getSavePath()) return;
  const file = freePath(require('electron').app.getPath('downloads'), item.getFilename());
  reserved.add(file);
  item.once('done', () => reserved.delete(file));
  item.setSavePath(file);
}

/**
 * Electron overwrites a file that is there.
 * @param {string} folder
 * @param {string} filename
 */
function freePath(folder, filename) {
  const { name, ext } = path.parse(filename || 'download');
  for (let copy = 0; ; copy++) {
    const file = path.join(folder, copy ? `${name} (${copy})${ext}` : name + ext);
    if (!reserved.has(file) && !existsSync(file)) return file;
  }
}

exports.saveUnasked = saveUnasked;
