// The parts of `npm run test:all`, in the order in which they run. `npm test` is the first.
import { existsSync, readFileSync } from 'node:fs';
import { PARTS as CHECKS, FOR_FULL_FORM } from '../../test/assurance/parts.js';
import { builtModules, builtWasmFiles } from '../build/wasm.js';
import { check, runTests, timedStep } from '../report.js';
import { runPackage } from '../shell.js';
import { runClangFormat } from '../tools/commands.js';
import { tool } from '../tools/install.js';
import { RUNTIMES } from '../tools/table.js';
import { type Need, provide } from './needs.js';

interface Part {
  /** What its tests need, besides the built package. */
  readonly needs?: readonly Need[];
  /** By default it runs the Vitest project of the same name. */
  run?(filters: string[]): Promise<unknown>;
}

/** .ci/run does not install these, and skips the tests that ask for them. */
const ONLY_IN_ALL: readonly Need[] = [
  ...RUNTIMES.filter((name) => !/^(bun|deno|node 20|node 26)(\.|$)/.test(name)),
  ...(['firefox', 'firefox 115', 'firefox-libraries', 'chromium 120', 'webkit', 'xvfb'] as const),
  ...(['wine', 'node-windows', 'python 3.14', 'python 3.14t', 'crates', 'npm frameworks'] as const),
];

async function quick(filters: string[]): Promise<void> {
  if (filters.length === 0) {
    const biome = '@biomejs/biome/bin/biome';
    await check('lint', () => runPackage(biome, ['check', '--error-on-warnings']));
    await check('types', () => runPackage('typescript/bin/tsc', []));
  }
  await runTests(['unit'], filters);
}

async function compareWasm(): Promise<void> {
  const files = await (process.env.TEST_DEPTH === 'ci' ? builtWasmFiles() : builtModules());
  for (const [path, contents] of files) {
    if (existsSync(path) && readFileSync(path).equals(Buffer.from(contents))) continue;
    throw new Error(`${path} differs from a fresh build: run npm run build:wasm and commit it`);
  }
}

const FOR_CHECKS = Object.values(CHECKS).flat();

const PARTS: Readonly<Record<string, Part>> = {
  quick: { needs: [], run: quick },
  format: { run: () => check('the C++ is formatted', () => runClangFormat('-n', '--Werror')) },
  wasm: { run: () => check('the committed Wasm matches its source', compareWasm) },
  native: { needs: ['api_test', 'tables_test', 'wide_test'] },
  slow: { needs: [] },
  browser: {
    needs: ['chromium'],
    // On a system that cannot have Chromium, this skips the whole part.
    run: (filters) => tool('chromium').then(() => runTests(['browser'], filters)),
  },
  assurance: { needs: FOR_CHECKS.filter((need) => need !== FOR_FULL_FORM) },
  package: {
    needs: [
      ...([...RUNTIMES, 'npm tools', 'workerd', 'hermes', 'hermesc', 'crates', 'busybox'] as const),
      ...(['chromium', 'chromium 120', 'firefox', 'firefox 115', 'firefox-libraries'] as const),
      ...(['webkit', 'xvfb', 'wine', 'node-windows', 'setfacl', 'age', 'npm frameworks'] as const),
    ],
  },
  ports: {
    needs: ['compiler', 'cmake', 'go', 'go-libraries', 'python', 'python 3.14', 'python 3.14t'],
  },
  bench: { needs: ['crates', 'chromium', 'firefox'] },
};

export const PART_NAMES = Object.keys(PARTS);

/** Filters pick files of tests by name. `ci` makes vitest.config.js choose fewer tests. */
export const runPart = (name: string, filters: string[], ci = false): Promise<void> =>
  timedStep(name, async () => {
    const { needs, run = () => runTests([name], filters) } = PARTS[name];
    Object.assign(process.env, { TEST_DEPTH: ci ? 'ci' : 'all', NO_RUST: ci ? '1' : '' });
    if (needs) await provide(['package', ...needs], ci ? ONLY_IN_ALL : []);
    await run(filters);
  });
