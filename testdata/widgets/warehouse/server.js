// Bundles the app and serves it with its API on loopback: `node server.js [PORT]`. It prints its address when ready.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { answer } from './api.js';

const PAGE = `<!doctype html><html lang="ru"><meta charset="utf-8"><title>Северный склад</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="stylesheet" href="/main.css">
<div id="root"></div><script type="module" src="/main.js"></script></html>`;

const { outputFiles } = await build({
  absWorkingDir: fileURLToPath(new URL('.', import.meta.url)),
  entryPoints: ['src/main.jsx'],
  outdir: 'dist',
  write: false,
  bundle: true,
  minify: true,
  format: 'esm',
  jsx: 'automatic',
  logLevel: 'error',
});

const server = createServer(async (request, response) => {
  const url = new URL(request.url, 'http://app');
  const send = (status, type, body) =>
    response.writeHead(status, { 'Content-Type': `${type}; charset=utf-8` }).end(body);
  if (url.pathname.startsWith('/api/')) {
    const body = request.method === 'GET' ? undefined : await json(request).catch(() => ({}));
    const [status, value] = await answer(request.method, url, body);
    return send(status, 'application/json', JSON.stringify(value));
  }
  const file = outputFiles.find(
    ({ path }) => url.pathname.startsWith('/main.') && path.endsWith(url.pathname.slice(1)),
  );
  if (!file) return send(200, 'text/html', PAGE);
  return send(200, url.pathname.endsWith('.css') ? 'text/css' : 'text/javascript', file.contents);
});
server.listen(Number(process.argv[2] ?? 0), '127.0.0.1', () =>
  console.log(`http://127.0.0.1:${server.address().port}`),
);
