// Starts the language server as the extension does, with stand-ins for VS Code. See .ci/vscode.
const assert = require('node:assert/strict');
const {spawnSync} = require('node:child_process');
const {mkdirSync, writeFileSync} = require('node:fs');
const Module = require('node:module');
const path = require('node:path');
const {pathToFileURL} = require('node:url');

const folder = path.join(__dirname, 'Łódź');
mkdirSync(folder);
writeFileSync(path.join(folder, 'base.yaml'), 'states: {A: {transitions: {to: Nowhere}}}');
const textDocument = {
  uri: pathToFileURL(path.join(folder, 'variant.yaml')), languageId: 'yaml', version: 1, text: 'extends: base.yaml',
};
const input = [
  {id: 1, method: 'initialize', params: {capabilities: {}}},
  {method: 'textDocument/didOpen', params: {textDocument}},
].map(message => JSON.stringify({jsonrpc: '2.0', ...message}))
  .map(body => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`).join('');

let answers = '';
const standIns = {
  'vscode': {commands: {registerCommand() {}}, workspace: {getConfiguration: () => ({get: () => ''})}},
  'vscode-languageclient/node': {
    LanguageClient: function (id, name, {command, args, options}) {
      this.start = () => answers = spawnSync(command, args, {...options, input, encoding: 'utf8'}).stdout;
    },
  },
};
const load = Module.prototype.require;
Module.prototype.require = function (name) {
  return standIns[name] ?? load.call(this, name);
};

require('./extension.cjs').activate({subscriptions: []}).then(() => assert.match(answers, /base\.yaml:1: .*Nowhere/));
