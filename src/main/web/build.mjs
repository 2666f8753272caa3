// Bundles the page into the folder that PAGE names. Maven runs this.
import {build} from 'esbuild';
import {readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';

const outdir = process.env.PAGE ?? 'target/page';
const {metafile} = await build({
  entryPoints: ['main.tsx', 'page.css', 'index.html', 'icon.svg'].map(name => `src/main/web/${name}`),
  outdir,
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  loader: {'.html': 'copy', '.svg': 'copy'},
  metafile: true,
  logLevel: 'warning',
});

// The licences of what is bundled go with it.
const packages = new Set(Object.keys(metafile.inputs).flatMap(file => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
writeFileSync(join(outdir, 'LICENSES.txt'), [...packages].sort().map(folder => `${folder.slice('node_modules/'.length)}\n\n${readFileSync(join(folder, 'LICENSE'), 'utf8')}`).join('\n\n'));
