// Builds dist/: the package for each kind of host, the types and the commands.
import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { MARKER } from '../../src/hosts/addon.js';
import { announce, root, runPackage } from '../shell.js';
import { buildBench } from './bench.js';
import { buildLaunchers, LAUNCHER } from './launcher.js';
import { refreshAsync } from './stamp.js';

const COMMAND = 'dist/esm/cli.js';

interface Build extends BuildOptions {
  /** Each import with this prefix becomes a file in modules/, which can be dropped or loaded late. */
  readonly split?: '#modules/' | '#hex/';
  readonly opensAddon?: boolean;
}

/** A tracer such as @vercel/nft deploys only the files that it sees used. Nothing calls this code. */
const FOR_TRACERS = {
  code: `export default (name) => new URL(\`../prebuilds/\${name}.node\`, import.meta.url);\n`,
  footer: `function showAddonsToTracers() {
  return import(/* webpackIgnore: true */ /* turbopackIgnore: false */ '../addons.js');
}`,
};

const CJS: Build = { format: 'cjs', platform: 'node' };

/** Hermes before 1.0 has no async generators or private members, and Metro may pass them on. */
const JS: Build = {
  conditions: ['build-js'],
  split: '#modules/',
  target: 'es2020',
  supported: { 'async-generator': false, 'for-await': false },
};

/**
 * By their folders in dist/. In package.json, `imports` maps the conditions to source files, and
 * `exports` says which host gets which build.
 */
const BUILDS: Readonly<Record<string, Build>> = {
  esm: { opensAddon: true },
  cjs: { ...CJS, conditions: ['build-cjs'], split: '#hex/', opensAddon: true },
  browser: { conditions: ['build-browser'] },
  workerd: { conditions: ['build-edge', 'build-workerd'], split: '#modules/' },
  'edge-light': {
    conditions: ['build-edge', 'build-edge-light'],
    split: '#modules/',
    // Next.js's webpack warns of a file of over 100 KiB.
    minifyIdentifiers: true,
    minifySyntax: true,
  },
  js: JS,
  'js-cjs': { ...JS, ...CJS },
};

/** Each entry point is one file, which loads much faster than twenty. */
const COMMON: BuildOptions = {
  absWorkingDir: root,
  bundle: true,
  format: 'esm',
  // docs/install.md names these as the oldest.
  target: ['es2022', 'chrome120', 'firefox115', 'safari15.4'],
  loader: { '.wasm': 'copy' },
  assetNames: '[name]',
};

/** Keeps imports that match out of the bundle. `pathOf` gives their path in dist/. */
const external = (filter: RegExp, pathOf: (path: string) => string): Plugin => ({
  name: 'external',
  setup: ({ onResolve }) =>
    onResolve({ filter }, ({ path }) => ({
      path: pathOf(path),
      external: true,
      sideEffects: false,
    })),
});

async function buildFolder(folder: string): Promise<void> {
  const { split, opensAddon, ...own } = BUILDS[folder];
  const bundle = (subfolder: string, options: BuildOptions): Promise<unknown> =>
    build({ ...COMMON, ...own, outdir: join('dist', folder, subfolder), ...options });

  await bundle('.', {
    entryPoints: ['src/index.ts'],
    plugins: split
      ? [external(RegExp(`^${split}`), (path) => `./modules/${basename(path)}.js`)]
      : [],
    footer: { js: opensAddon ? FOR_TRACERS.footer : '' },
  });
  await bundle('entries', {
    entryPoints: ['src/entries/*.ts'],
    plugins: [external(/^(\.\.\/)+index\.js$/, () => '../index.js')],
  });
  if (split) {
    const families = readdirSync(join(root, 'src/generated'));
    const entryPoints = families.map((family) => ({ in: split + family, out: family }));
    await bundle('modules', { entryPoints, minify: true, lineLimit: 500 });
  }

  const add = (name: string, text: string): void =>
    writeFileSync(join(root, 'dist', folder, name), `${text}\n`);
  if (own.format === 'cjs') add('package.json', '{ "type": "commonjs", "sideEffects": false }');
  if (opensAddon) add(MARKER, 'This file tells brwhash that it may open the addon beside it.');
}

export async function buildJavaScript(): Promise<void> {
  const scripts = ['scripts/build/javascript.ts', 'scripts/build/launcher.ts'];
  const inputs = ['src', 'tsconfig.json', 'package.json', 'package-lock.json', ...scripts];
  const mains = Object.keys(BUILDS).map((folder) => `dist/${folder}/index.js`);
  const outputs = [COMMAND, LAUNCHER, ...mains];
  await refreshAsync({ name: 'javascript', inputs, outputs }, async () => {
    announce('Building the JavaScript');
    const dist = join(root, 'dist');
    rmSync(dist, { recursive: true, force: true });

    runPackage('typescript/bin/tsc', ['--project', 'src/tsconfig.json']);
    cpSync(join(dist, 'esm'), join(dist, 'cjs'), { recursive: true });
    writeFileSync(join(dist, 'addons.js'), FOR_TRACERS.code);

    for (const folder of Object.keys(BUILDS)) await buildFolder(folder);
    await build({
      ...COMMON,
      entryPoints: { cli: 'src/cli/main.ts', transformers: 'src/cli/transformers.ts' },
      plugins: [external(/^\.\/transformers|^\.\.\/index/, (path) => `./${basename(path)}`)],
      platform: 'node',
      target: 'es2022',
      external: ['brwhash'],
      outdir: 'dist/esm',
    });
    buildLaunchers(root);
  });
  await buildBench();
}
