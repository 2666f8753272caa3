import js from '@eslint/js';
import globals from 'globals';

export default [
  {ignores: ['**/target/', '**/build/', '**/dist/']},
  js.configs.recommended,
  {rules: {'eqeqeq': ['error', 'smart'], 'no-var': 'error', 'prefer-const': 'error'}},
  {files: ['src/main/**', 'examples/web/**'], languageOptions: {globals: globals.browser}},
  {files: ['**/*.{mjs,cjs}', 'editors/**', '**/test/**'], languageOptions: {globals: globals.node}},
];
