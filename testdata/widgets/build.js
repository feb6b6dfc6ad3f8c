// Bundles the page of each library that is named into dist/: `node build.js mui radix`.
import { copyFileSync, readdirSync } from 'node:fs';
import { build } from 'esbuild';

for (const library of process.argv.slice(2)) {
  await build({
    entryPoints: readdirSync(library)
      .filter((name) => /\.jsx?$/.test(name))
      .map((name) => `${library}/${name}`),
    outdir: `dist/${library}`,
    bundle: true,
    minify: true,
    jsx: 'automatic',
    logLevel: 'error',
    define: { 'process.env.NODE_ENV': '"production"', 'process.env': '{}' },
    alias: { vue: 'vue/dist/vue.esm-bundler.js' }, // the build that compiles templates
    loader: Object.fromEntries(
      ['png', 'gif', 'svg', 'ttf', 'woff', 'woff2', 'eot'].map((kind) => [`.${kind}`, 'dataurl']),
    ),
  });
  copyFileSync(`${library}/index.html`, `dist/${library}/index.html`);
}
