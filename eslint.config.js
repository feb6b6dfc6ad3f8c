import js from '@eslint/js';
import stylistic from '@stylistic/eslint-plugin';
import { defineConfig, globalIgnores } from 'eslint/config';
import { importX } from 'eslint-plugin-import-x';
import globals from 'globals';

const PAGE_SCRIPTS = ['internal/page/js/**/*.js'];

/** The page script's layers, from the lowest. Each imports only from itself and from those below it. */
const LAYERS = ['base', 'see', 'read', 'act', 'list'].map((layer) => `internal/page/js/${layer}`);
const UPWARDS = LAYERS.map((target, i) => ({ target, from: [...LAYERS.slice(i + 1), 'internal/page/js/main.js'] }));

export default defineConfig([
  globalIgnores([
    '**/node_modules/',
    '**/dist/',
    'bin/',
    'internal/page/bundle.js',
    'panel/extension/{marked,punycode}/',
  ]),
  js.configs.recommended,
  {
    plugins: { '@stylistic': stylistic },
    rules: {
      '@stylistic/max-len': ['error', { code: 120 }],
      eqeqeq: ['error', 'smart'],
      'no-eval': 'error',
      'no-implied-eval': 'error',
      'no-new-func': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { files: ['panel/extension/ui/**/*.js'], languageOptions: { globals: { ...globals.browser, chrome: 'readonly' } } },
  {
    files: ['panel/extension/worker/*.js'],
    languageOptions: { globals: { ...globals.serviceworker, chrome: 'readonly' } },
  },
  {
    files: PAGE_SCRIPTS,
    languageOptions: { globals: globals.browser },
    plugins: { 'import-x': importX },
    rules: {
      'import-x/no-cycle': 'error',
      'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones: UPWARDS }],
    },
  },
  {
    // The Electron adapter, tests and their pages: code for Node beside code for a page.
    ignores: ['panel/extension/**', ...PAGE_SCRIPTS],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  {
    // The cases' pages reach their elements by id, as globals.
    files: ['testdata/cases/**/*.js'],
    rules: { 'no-undef': 'off' },
  },
  { files: ['**/*.jsx'], languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } } },
]);
