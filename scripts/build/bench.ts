// Builds dist/bench: the suite of bench/, as the command `brwhash-bench` and as `brwhash/bench`.
import { chmodSync, copyFileSync } from 'node:fs';
import { type BuildOptions, build, type Metafile, type Plugin } from 'esbuild';
import { inRoot, readText, remove, root, writeText } from '../shell.js';
import { refreshAsync } from './stamp.js';

const FOLDER = 'dist/bench';

/** The suite needs only the version, and the path of the command. */
const shortManifest: Plugin = {
  name: 'manifest',
  setup: ({ onLoad }) =>
    onLoad({ filter: /package\.json$/ }, () => {
      const { version, bin } = JSON.parse(readText('package.json'));
      return { contents: JSON.stringify({ version, bin }), loader: 'json' };
    }),
};

/** A page so needs no import map. */
const browserBuild: Plugin = {
  name: 'browser build',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^brwhash(\/|$)/ }, ({ path }) => {
      const [, entry] = path.split('/');
      const file = entry === 'js' ? 'js/index' : `browser/${entry ? `entries/${entry}` : 'index'}`;
      return { path: `../${file}.js`, external: true };
    }),
};

async function bundle({ plugins = [], ...options }: BuildOptions): Promise<Metafile> {
  const { metafile } = await build({
    ...{ absWorkingDir: root, outdir: FOLDER, bundle: true, format: 'esm', target: 'es2022' },
    ...options,
    plugins: [shortManifest, ...plugins],
    metafile: true,
  });
  return metafile;
}

/** The licence of each library that has code in the bundles. */
function licencesOf(metafiles: readonly Metafile[]): string {
  const files = metafiles.flatMap(({ inputs }) => Object.keys(inputs));
  const names = files.flatMap(
    (file) => file.match(/(?<=node_modules\/)(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  const texts = [...new Set(names)]
    .sort()
    .map(
      (name) =>
        `## ${name}\n\n${readText(`node_modules/${name}/LICENSE`) || readText(`node_modules/${name}/LICENSE.md`)}`,
    );
  return ['The files of this folder hold code from these libraries.\n', ...texts].join('\n');
}

export async function buildBench(): Promise<void> {
  const inputs = ['bench/suite', 'bench/package', 'src', 'package.json', 'package-lock.json'];
  const outputs = [`${FOLDER}/command.js`];
  await refreshAsync(
    { name: 'bench', inputs: [...inputs, 'scripts/build/bench.ts'], outputs },
    async () => {
      remove(FOLDER);
      const metafiles = await Promise.all([
        bundle({
          entryPoints: ['package/index', 'package/command', 'suite/hosts/child'].map(
            (file) => `bench/${file}.ts`,
          ),
          entryNames: '[name]',
          platform: 'node',
          splitting: true,
          // Each runtime resolves the package as it does for an application.
          external: ['brwhash'],
        }),
        bundle({ entryPoints: ['bench/package/page.ts'], plugins: [browserBuild] }),
      ]);
      chmodSync(inRoot(outputs[0]), 0o755);
      writeText(`${FOLDER}/LICENSES.txt`, licencesOf(metafiles));
      writeText(
        `${FOLDER}/index.cjs`,
        "exports.run = async (options) => (await import('./index.js')).run(options);\n",
      );
      for (const name of ['index.d.ts', 'index.d.cts']) {
        copyFileSync(inRoot('bench/package/types.d.ts'), inRoot(`${FOLDER}/${name}`));
      }
    },
  );
}
