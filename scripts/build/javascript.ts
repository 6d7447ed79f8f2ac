// Builds dist/esm and dist/cjs, each with its types.
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BuildOptions, buildSync } from 'esbuild';
import { announce, root, runPackage } from '../shell.js';
import { refresh } from './stamp.js';

const ENTRIES = ['index', 'backends'];

export function buildJavaScript(): void {
  const inputs = ['src', 'tsconfig.json', 'package-lock.json', 'scripts/build/javascript.ts'];
  const outputs = ENTRIES.flatMap((name) => [`dist/esm/${name}.js`, `dist/cjs/${name}.js`]);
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
    const { metafile } = buildSync({
      ...common,
      entryPoints: ENTRIES.map((name) => `src/${name}.ts`),
      bundle: true,
      format: 'esm',
      splitting: true,
      outdir: 'dist/esm',
      metafile: true,
    });
    // Converted file by file, so that here too the entries share one registry of algorithms.
    buildSync({
      ...common,
      entryPoints: Object.keys(metafile.outputs),
      format: 'cjs',
      platform: 'node',
      outdir: 'dist/cjs',
      define: { 'import.meta.dirname': '__dirname' },
    });
  });
}
