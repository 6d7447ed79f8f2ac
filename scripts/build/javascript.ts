// Builds dist/esm and dist/cjs, each with its types, and the command and dist/workerd.
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BuildOptions, buildSync } from 'esbuild';
import { MARKER } from '../../src/backends/addon-file.js';
import { announce, root, runPackage } from '../shell.js';
import { withModulesApart } from './modules-apart.js';
import { refresh } from './stamp.js';

const ENTRIES = ['index', 'backends', 'tokens/index', 'chunks/index'];
const COMMAND = 'dist/esm/cli.js';

/** A bundler's `module` has no path. Its `__dirname` may be a folder on the machine that built it. */
const OWN_DIRECTORY = `"use strict";
const modulePath = module.path;`;

export function buildJavaScript(): void {
  const inputs = [
    'src',
    'tsconfig.json',
    'package-lock.json',
    'scripts/build/javascript.ts',
    'scripts/build/modules-apart.ts',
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
    for (const form of ['esm', 'cjs']) {
      const text =
        'This file tells brwhash that it runs from its own folder, and may open its addon.\n';
      writeFileSync(join(dist, form, MARKER), text);
    }

    // One file loads much faster than twenty. Each lies two folders below the package's root,
    // which is how src/backends/addon-file.ts finds the addon.
    const common: BuildOptions = { absWorkingDir: root, target: 'es2022', bundle: true };
    const forms: Record<string, BuildOptions> = {
      esm: { format: 'esm' },
      cjs: {
        absWorkingDir: withModulesApart('cjs'),
        format: 'cjs',
        platform: 'node',
        define: { 'import.meta.dirname': 'modulePath' },
        banner: { js: OWN_DIRECTORY },
      },
      workerd: { absWorkingDir: withModulesApart('workerd'), format: 'esm' },
    };
    for (const [form, options] of Object.entries(forms)) {
      for (const entry of ENTRIES) {
        buildSync({
          ...common,
          ...options,
          entryPoints: [`src/${entry}.ts`],
          external: entry === 'index' ? ['./wasm/*'] : ['./index.js', '../index.js'],
          outfile: join(dist, form, `${entry}.js`),
        });
      }
    }

    buildSync({
      ...common,
      entryPoints: ['src/cli/main.ts'],
      format: 'esm',
      platform: 'node',
      external: ['brwhash'],
      outfile: COMMAND,
    });
  });
}
