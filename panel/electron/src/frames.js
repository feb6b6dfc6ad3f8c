// Native-messaging frames: a 32-bit length in native byte order, then that many bytes of JSON.
'use strict';

const HEADER = 4;

/** @param {object} message */
function encode(message) {
  const body = Buffer.from(JSON.stringify(message));
  return Buffer.concat([new Uint8Array(Uint32Array.of(body.length).buffer), body]);
}

/**
 * Returns a function that takes a stream's chunks, however they are cut, and passes on each whole message.
 * It throws when the stream holds something other than frames.
 * @param {number} limit the longest frame, in bytes
 * @param {(message: any) => void} receive
 * @returns {(chunk: Buffer) => void}
 */
function decoder(limit, receive) {
  let rest = Buffer.alloc(0);
  return (chunk) => {
    rest = Buffer.concat([rest, chunk]);
    while (rest.length >= HEADER) {
      const [length] = new Uint32Array(Uint8Array.from(rest.subarray(0, HEADER)).buffer);
      if (length > limit) throw new RangeError(`a frame of ${length} bytes`);
      if (rest.length < HEADER + length) return;
      const body = rest.toString('utf8', HEADER, HEADER + length);
      rest = rest.subarray(HEADER + length);
      receive(parse(body));
    }
  };
}

/** @param {string} body */
function parse(body) {
  try {
    return JSON.parse(body);
  } catch {
    // The parser's own message quotes the frame.
    throw new SyntaxError('a frame that is not JSON');
  }
}

exports.encode = encode;
exports.decoder = decoder;
