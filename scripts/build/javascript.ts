// Builds dist/: each form of the package, the types and the command.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { MARKER } from '../../src/backends/addon-file.js';
import { announce, root, runPackage } from '../shell.js';
import { compiled, compiledForEdge, type Layout, required, translated } from './families.js';
import { buildLaunchers, LAUNCHER } from './launcher.js';
import { refreshAsync } from './stamp.js';

const ENTRIES = ['index', 'backends', 'tokens/index', 'chunks/index'];
const COMMAND = 'dist/esm/cli.js';

interface Form extends BuildOptions {
  /** Files of src/stand-ins/, which take the place of those of the same names. */
  readonly standIns?: readonly string[];
  readonly layout?: Layout;
  readonly opensAddon?: boolean;
}

/**
 * A deployment's tracer, such as @vercel/nft, copies only the files that it sees used. This shows it
 * the addons. Nothing calls it.
 */
const TRACED = {
  code: `export default (name) => new URL(\`../prebuilds/\${name}.node\`, import.meta.url);\n`,
  footer: `function showAddonsToTracers() {
  return import(/* webpackIgnore: true */ /* turbopackIgnore: false */ '../addons.js');
}`,
};

/** Hermes before 1.0 has no async generators or private members, and Metro may pass them on. */
const FOR_HERMES: Form = {
  standIns: ['choice', 'import'],
  target: 'es2020',
  supported: { 'async-generator': false, 'for-await': false },
};

/** By their folders in dist/. package.json says who gets which. */
const FORMS: Readonly<Record<string, Form>> = {
  esm: { opensAddon: true },
  cjs: {
    opensAddon: true,
    format: 'cjs',
    platform: 'node',
    layout: required,
    // A bundler's `module` has no path. Its `__dirname` may be a folder on the machine that built it.
    define: { 'import.meta.dirname': 'modulePath' },
    banner: { js: '"use strict";\nconst modulePath = module.path;' },
  },
  browser: { standIns: ['addon'] },
  workerd: { standIns: ['addon', 'import', 'wasm-modules'], layout: compiled },
  'edge-light': {
    standIns: ['addon', 'import', 'wasm-modules'],
    layout: compiledForEdge,
    // Next.js's webpack warns of a file of over 100 KiB.
    minifyIdentifiers: true,
    minifySyntax: true,
  },
  js: { ...FOR_HERMES, layout: translated('esm') },
  'js-cjs': { ...FOR_HERMES, format: 'cjs', platform: 'node', layout: translated('cjs') },
};

/** docs/install.md names these. */
const OLDEST = ['es2022', 'chrome120', 'firefox115', 'safari15.4'];

/** One file loads much faster than twenty. */
const COMMON: BuildOptions = { absWorkingDir: root, bundle: true, format: 'esm', target: OLDEST };

function substitute(form: string, { standIns = [], layout }: Form): Plugin {
  return {
    name: 'substitute',
    setup({ onLoad, onResolve }) {
      onResolve({ filter: /\.js$/ }, ({ path }) => {
        const name = basename(path, '.js');
        if (path.startsWith('./modules/')) return { external: true, sideEffects: false };
        return standIns.includes(name) ? { path: join(root, `src/stand-ins/${name}.ts`) } : null;
      });
      if (layout === undefined) return;
      onLoad({ filter: /generated.\w+\.ts$/ }, async ({ path }) => {
        const family = {
          name: basename(path, '.ts'),
          source: readFileSync(path, 'utf8'),
          exports: Object.keys(await import(pathToFileURL(path).href)),
        };
        return { contents: layout(family, join(root, 'dist', form, 'modules')), loader: 'ts' };
      });
    },
  };
}

async function buildForm(form: string): Promise<void> {
  const { standIns, layout, opensAddon, ...options } = FORMS[form];
  for (const entry of ENTRIES) {
    await build({
      ...COMMON,
      ...options,
      entryPoints: [`src/${entry}.ts`],
      external: ['./index.js', '../index.js'],
      plugins: [substitute(form, FORMS[form])],
      footer: { js: opensAddon && entry === 'index' ? TRACED.footer : '' },
      outfile: `dist/${form}/${entry}.js`,
    });
  }
  const add = (name: string, text: string): void =>
    writeFileSync(join(root, 'dist', form, name), `${text}\n`);
  if (options.format === 'cjs') add('package.json', '{ "type": "commonjs", "sideEffects": false }');
  if (opensAddon) {
    add(
      MARKER,
      'This file tells brwhash that it runs from its own folder, and may open its addon.',
    );
  }
}

export async function buildJavaScript(): Promise<void> {
  const scripts = ['javascript', 'families', 'launcher'].map((name) => `scripts/build/${name}.ts`);
  const inputs = ['src', 'tsconfig.json', 'package-lock.json', ...scripts];
  const outputs = [
    COMMAND,
    LAUNCHER,
    ...ENTRIES.flatMap((name) => Object.keys(FORMS).map((form) => `dist/${form}/${name}.js`)),
  ];
  await refreshAsync({ name: 'javascript', inputs, outputs }, async () => {
    announce('Building the JavaScript');
    const dist = join(root, 'dist');
    rmSync(dist, { recursive: true, force: true });

    runPackage('typescript/bin/tsc', ['--project', 'src/tsconfig.json']);
    cpSync(join(dist, 'esm'), join(dist, 'cjs'), { recursive: true });
    writeFileSync(join(dist, 'addons.js'), TRACED.code);

    for (const form of Object.keys(FORMS)) await buildForm(form);
    await build({
      ...COMMON,
      entryPoints: ['src/cli/main.ts'],
      platform: 'node',
      target: 'es2022',
      external: ['brwhash'],
      outfile: COMMAND,
    });
    buildLaunchers(root);
  });
}
