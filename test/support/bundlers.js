// Each bundler's own command, with no configuration file. All write to the project's dist/.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { execute, root } from './process.js';
import { tool } from './project.js';

/** Standard error is where esbuild and Vite warn. webpack's `--fail-on-warnings` sets the status. */
function expectClean({ status, stdout, stderr }) {
  expect({ status, stderr }, stdout).toEqual({ status: 0, stderr: '' });
}

function esbuild(cwd, ...args) {
  const common = ['--bundle', '--outdir=dist', '--log-level=warning'];
  expectClean(execute(join(root, 'node_modules/.bin/esbuild'), [...args, ...common], { cwd }));
}

function webpack(cwd, ...args) {
  expectClean(tool('webpack', [...args, '--mode=production', '--fail-on-warnings'], cwd));
}

/** The command has no flag for some options, such as taking dependencies into a server's bundle. */
function viteWith(cwd, options) {
  writeFileSync(join(cwd, 'vite.config.js'), `export default ${JSON.stringify(options)};`);
  expectClean(tool('vite', ['build'], cwd));
}

const writePage = (path, attributes) =>
  writeFileSync(path, `<!doctype html><script ${attributes}></script>`);

/** Each makes a minified dist/index.html that runs `entry`. `large` lifts the warning about size. */
export const forBrowsers = {
  Vite(cwd, entry, { large } = {}) {
    writePage(join(cwd, 'index.html'), `type="module" src="/${entry}"`);
    if (large) viteWith(cwd, { build: { chunkSizeWarningLimit: 2000 } });
    else expectClean(tool('vite', ['build'], cwd));
  },
  webpack(cwd, entry, { large } = {}) {
    webpack(cwd, `./${entry}`, ...(large ? ['--no-performance'] : []));
    writePage(join(cwd, 'dist/index.html'), 'src="main.js"');
  },
  esbuild(cwd, entry, { worker } = {}) {
    // It follows no `new Worker`, and gives a program `import.meta.url` only in a module.
    esbuild(cwd, entry, '--minify', ...(worker ? [worker, '--format=esm'] : []));
    writePage(join(cwd, 'dist/index.html'), `src="${entry}" ${worker ? 'type="module"' : ''}`);
  },
};

const extensionOf = (format) => (format === 'esm' ? 'mjs' : 'cjs');

/** Each bundles `entry` with the package, in the format `esm` or `cjs`, and returns the path. */
export const forNode = {
  Vite(cwd, entry, format) {
    const output = { format, entryFileNames: `main.${extensionOf(format)}` };
    viteWith(cwd, {
      ssr: { noExternal: true },
      build: { ssr: entry, rolldownOptions: { output } },
    });
    return `dist/${output.entryFileNames}`;
  },
  webpack(cwd, entry, format) {
    const name = `main.${extensionOf(format)}`;
    const asModule = format === 'esm' ? ['--output-module'] : [];
    webpack(cwd, `./${entry}`, '--target=node20', `--output-filename=${name}`, ...asModule);
    return `dist/${name}`;
  },
  esbuild(cwd, entry, format) {
    const extension = extensionOf(format);
    esbuild(
      cwd,
      entry,
      '--platform=node',
      `--format=${format}`,
      `--out-extension:.js=.${extension}`,
    );
    return `dist/main.${extension}`;
  },
};

/** All that a bundler wrote, apart from the page. */
export function bundleIn(folder) {
  return readdirSync(join(folder, 'dist'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== 'index.html')
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
    .join('');
}
