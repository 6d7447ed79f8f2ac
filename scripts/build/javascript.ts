// Builds dist/esm and dist/cjs, each with its types, and the command and dist/workerd.
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BuildOptions, buildSync } from 'esbuild';
import { announce, root, runPackage } from '../shell.js';
import { refresh } from './stamp.js';
import { buildWorkerd } from './workerd.js';

const ENTRIES = ['index', 'backends'];
const COMMAND = 'dist/esm/cli.js';

export function buildJavaScript(): void {
  const inputs = [
    'src',
    'tsconfig.json',
    'package-lock.json',
    'scripts/build/javascript.ts',
    'scripts/build/workerd.ts',
  ];
  const outputs = [
    COMMAND,
    ...ENTRIES.flatMap((name) =>
      ['esm', 'cjs', 'workerd'].map((form) => `dist/${form}/${name}.js`),
    ),
  ];
  refresh({ name: 'javascript', inputs, outputs }, false, () => {
    announce('Building the JavaScript');
    const dist = join(root, 'dist');
    rmSync(dist, { recursive: true, force: true });

    runPackage('typescript/bin/tsc', ['--project', 'src/tsconfig.json']);
    cpSync(join(dist, 'esm'), join(dist, 'cjs'), { recursive: true });
    writeFileSync(join(dist, 'cjs/package.json'), '{ "type": "commonjs", "sideEffects": false }\n');

    // Bundled, because Node loads two files much faster than twenty. Both formats lie two
    // folders below the package's root, which is how src/engines/native.ts finds the addon.
    const common: BuildOptions = { absWorkingDir: root, target: 'es2022' };
    const library: BuildOptions = {
      ...common,
      entryPoints: ENTRIES.map((name) => `src/${name}.ts`),
      bundle: true,
      format: 'esm',
      splitting: true,
    };
    const { metafile } = buildSync({ ...library, outdir: 'dist/esm', metafile: true });
    // Converted file by file, so that here too the entries share one registry of algorithms.
    buildSync({
      ...common,
      entryPoints: Object.keys(metafile.outputs),
      format: 'cjs',
      platform: 'node',
      outdir: 'dist/cjs',
      define: { 'import.meta.dirname': '__dirname' },
    });
    buildWorkerd(library);

    buildSync({
      ...common,
      entryPoints: ['src/cli/main.ts'],
      bundle: true,
      format: 'esm',
      platform: 'node',
      external: ['brwhash'],
      outfile: COMMAND,
    });
  });
}
