// Runs tsc, which cannot be told to pass over a script that a checked one imports.
import {spawnSync} from 'node:child_process';
import {unchecked} from '../eslint.config.mjs';

const tsc = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', '--pretty', 'false'],
  {encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit']});
// The further lines of an error are indented.
const errors = tsc.stdout.split(/\n(?=\S)/).filter(Boolean);
const counted = errors.filter(error => !unchecked.some(file => error.startsWith(file + '(')));
counted.forEach(error => console.error(error));
const crashed = tsc.status !== 0 && errors.length === 0;
process.exit(crashed || counted.length > 0 ? 1 : 0);
