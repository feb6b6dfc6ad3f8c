'use strict';

const http = require('node:http');

/**
 * Serves on a free loopback port for as long as the program runs, and returns the origin.
 * @param {http.RequestListener} handler
 * @returns {Promise<string>}
 */
function listen(handler) {
  const server = http
    .createServer(handler)
    .on('connection', (socket) => socket.unref())
    .unref();
  return new Promise((resolve) => {
    server.listen(0, '127.0.0.1', () => {
      resolve(`http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`);
    });
  });
}

exports.listen = listen;
