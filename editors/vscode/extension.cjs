// Starts the language server in the jar beside this file, and runs two of the jar's commands.
const {spawn} = require('node:child_process');
const {existsSync} = require('node:fs');
const path = require('node:path');
const {createInterface} = require('node:readline');
const vscode = require('vscode');
const {LanguageClient} = require('vscode-languageclient/node');

/** @type {LanguageClient | undefined} */
let client;

/** The running debugger of each file. @type {Map<string, import('node:child_process').ChildProcess>} */
const debuggers = new Map();

/** Java on Linux opens a file whose name is not ASCII only in a UTF-8 locale that is installed.
 * @type {Record<string, string>} */
const locale = process.platform === 'linux' ? {LC_ALL: 'C.UTF-8'} : {};

/** @param {string[]} args those of a `stance` command */
function stance(...args) {
  const home = process.env.JAVA_HOME;
  const command = vscode.workspace.getConfiguration('stance').get('java', '')
    || (home ? path.join(home, 'bin', 'java') : 'java');
  const jar = path.join(__dirname, 'stance-cli.jar');
  return {command, args: ['-XX:+UseSerialGC', '-jar', jar, ...args], options: {env: {...process.env, ...locale}}};
}

/** Runs a command on the current file. The commands read the disk, so edited files are saved first.
 * @param {(file: string) => unknown} action */
async function withSavedFile(action) {
  const uri = vscode.window.activeTextEditor?.document.uri;
  if (uri?.scheme !== 'file') {
    vscode.window.showErrorMessage('Open a saved definition first.');
  } else if (await vscode.workspace.saveAll()) {
    await action(uri.fsPath);
  }
}

/** @param {string} file */
function debug(file) {
  debuggers.get(file)?.kill();
  const {command, args, options} = stance('debug', '--no-open', file);
  const server = spawn(command, args, options);
  debuggers.set(file, server);
  let complaint = '';
  server.stderr.on('data', text => complaint += text);
  server.on('error', error => complaint += error.message);
  server.on('close', status => {
    if (status && !server.killed) {
      client?.outputChannel.appendLine(complaint);
      client?.outputChannel.show(true);
    }
  });
  createInterface(server.stdout).once('line', address => {
    client?.outputChannel.appendLine(`The debugger is at ${address}`);
    vscode.env.openExternal(vscode.Uri.parse(address));
  });
}

/** Plays a scenario file; for a definition, the one that is named after it or else those of its folder.
 * @param {string} file */
function test(file) {
  const stem = file.replace(/(\.test)?\.\w+$/, '');
  const named = ['yaml', 'yml', 'json'].map(extension => `${stem}.test.${extension}`).filter(existsSync);
  const {command, args} = stance('test', ...(named.length > 0 ? named : [path.dirname(file)]));
  return vscode.tasks.executeTask(new vscode.Task({type: 'stance'}, vscode.TaskScope.Workspace,
    'scenarios', 'stance', new vscode.ProcessExecution(command, args, {cwd: path.dirname(file), env: locale})));
}

/** @param {vscode.ExtensionContext} context */
exports.activate = async context => {
  context.subscriptions.push(
    vscode.commands.registerCommand('stance.debug', () => withSavedFile(debug)),
    vscode.commands.registerCommand('stance.test', () => withSavedFile(test)));
  const documentSelector = ['yaml', 'json', 'jsonc']
    .flatMap(language => ['file', 'untitled'].map(scheme => ({language, scheme})));
  client = new LanguageClient('stance', 'Stance', stance('lsp'), {documentSelector});
  await client.start();
};

exports.deactivate = () => {
  debuggers.forEach(server => server.kill());
  return client?.stop();
};
