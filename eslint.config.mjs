import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default [
  {ignores: ['**/target/', '**/build/', '**/dist/']},
  js.configs.recommended,
  ...typescript.configs.recommendedTypeChecked.map(rules => ({...rules, files: ['src/main/web/*.{ts,tsx}']})),
  {files: ['src/main/web/*.{ts,tsx}'], languageOptions: {parserOptions: {projectService: true}}},
  {rules: {'eqeqeq': ['error', 'smart'], 'no-var': 'error', 'prefer-const': 'error'}},
  {files: ['examples/web/**'], languageOptions: {globals: globals.browser}},
  {files: ['**/*.{mjs,cjs}', 'editors/**', '**/test/**'], languageOptions: {globals: globals.node}},
];
