// Hands Go a file that the document shows, or that its script has made.

/** About how many bytes go in one reply. */
const PART = 1 << 20;

/** @type {{address: string, response: Promise<Response | null>} | undefined} the last file that a script offered */
let offered;
/** @type {ReadableStreamDefaultReader<Uint8Array<ArrayBuffer>> | undefined} */
let body;

/** @param {string} address */
function request(address) {
  const mode = address.startsWith("http") ? "same-origin" : "cors";
  return fetch(address, { mode, redirect: "error", cache: "force-cache" }).catch(() => null);
}

/** Takes hold of each file at the moment when it is offered, since pages revoke its address at once. */
export function holdOfferedFiles() {
  /** @type {any} */ (globalThis).navigation?.addEventListener(
    "navigate",
    (/** @type {{destination: {url: string}}} */ { destination: { url } }) => {
      if (/^(blob|data):/.test(url)) offered = { address: url, response: request(url) };
    },
  );
}

/** @param {string} address the browser cuts a long one short */
export async function openFile(address) {
  const response = await (offered?.address.startsWith(address) ? offered.response : request(address));
  offered = undefined;
  body = response?.ok ? response.body?.getReader() : undefined;
  return { found: !!body, type: response?.headers.get("Content-Type") ?? "" };
}

/**
 * @param {boolean} giveUp
 * @returns {Promise<string>} in base64
 */
export async function readFile(giveUp) {
  if (giveUp) await body?.cancel();
  const chunks = [];
  for (let size = 0; body && size < PART;) {
    const { value } = await body.read();
    if (!value) break;
    chunks.push(value);
    size += value.length;
  }
  const reader = new FileReader();
  reader.readAsDataURL(new Blob(chunks));
  await new Promise((resolve) => (reader.onloadend = resolve));
  return String(reader.result).split(",")[1] ?? "";
}
