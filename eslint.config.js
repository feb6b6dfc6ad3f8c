import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';

const PAGE_SCRIPTS = ['internal/tab/js/*.js', 'snapshot/js/*.js', 'actions/js/*.js'];

export default defineConfig([
  globalIgnores(['**/node_modules/', '**/dist/', 'bin/']),
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'smart'],
      'no-eval': 'error',
      'no-implied-eval': 'error',
      'no-new-func': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  {
    files: ['panel/extension/ui/*.js'],
    languageOptions: { globals: { ...globals.browser, chrome: 'readonly' } },
  },
  {
    files: ['panel/extension/worker/*.js'],
    languageOptions: { globals: { ...globals.serviceworker, chrome: 'readonly' } },
  },
  {
    // These are joined into one function body and share their top-level names, which tsc checks.
    files: PAGE_SCRIPTS,
    languageOptions: { sourceType: 'script', globals: globals.browser },
    rules: {
      'no-undef': 'off',
      'no-redeclare': ['error', { builtinGlobals: false }],
      'no-unused-vars': ['error', { vars: 'local' }],
      'prefer-const': 'off',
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
  {
    files: ['**/*.jsx'],
    languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } },
  },
]);
