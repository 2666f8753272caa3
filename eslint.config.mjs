import js from '@eslint/js';
import globals from 'globals';

/** The scripts of the first release, which have no types and are not checked. */
export const unchecked = ['diagram', 'dom', 'explanation', 'history', 'inputs', 'main', 'params',
  'problems', 'server', 'timeline', 'transport']
  .map(name => `src/main/resources/dev/stancefsm/debugger/${name}.js`);

export default [
  {ignores: ['**/target/', '**/build/', '**/dist/', ...unchecked]},
  js.configs.recommended,
  {rules: {'eqeqeq': ['error', 'smart'], 'no-var': 'error', 'prefer-const': 'error'}},
  {files: ['src/main/**', 'examples/web/**'], languageOptions: {globals: globals.browser}},
  {files: ['**/*.{mjs,cjs}', 'editors/**', '**/test/**'], languageOptions: {globals: globals.node}},
];
