// The parts of `npm run test:all`, in the order of their running. `npm test` is the first.
import { join } from 'node:path';
import { PARTS as CHECKS, FOR_FULL_FORM } from '../../test/assurance/parts.js';
import { builtModules } from '../build/wasm.js';
import type { Need, Provided } from '../checks/needs.js';
import { runTests, trial } from '../report.js';
import { readText, root, runPackage, Unavailable } from '../shell.js';
import { runClangFormat } from '../tools/commands.js';

export interface Part {
  readonly needs: readonly Need[];
  /** The project's files that it cannot depend on. All others are its inputs. */
  readonly ignores?: RegExp;
  /** Filters pick files of tests by name. */
  run(filters: string[], provided: Provided): Promise<void>;
}

/** The manual, the benchmarks, and the files of tests outside the given folders. */
const apartFrom = (...folders: string[]): RegExp =>
  new RegExp(`^(docs|bench)/|\\.md$|^(?!(${folders.join('|')})/).*\\.test\\.js$`);

export const PARTS: Readonly<Record<string, Part>> = {
  quick: {
    needs: ['package'],
    async run(filters) {
      if (filters.length === 0) {
        await trial(
          'lint',
          () => void runPackage('@biomejs/biome/bin/biome', ['check', '--error-on-warnings']),
        );
        await trial('types', () => void runPackage('typescript/bin/tsc', []));
      }
      await runTests(['unit'], filters);
    },
  },
  format: {
    needs: ['clang-format'],
    run: () => trial('the C++ is formatted', () => runClangFormat(['--dry-run', '--Werror'])),
  },
  wasm: {
    needs: ['emscripten'],
    ignores: /^(docs|bench|test)\/|\.md$/,
    run: () =>
      trial('the committed Wasm matches its source', async () => {
        for (const [path, contents] of await builtModules()) {
          if (readText(join(root, path)) === String(contents)) continue;
          throw new Error(
            `${path} differs from a fresh build: run npm run build:wasm and commit it`,
          );
        }
      }),
  },
  native: {
    needs: ['package', 'api_test', 'tables_test', 'wide_test'],
    ignores: apartFrom('test/native'),
    run: (filters) => runTests(['native'], filters),
  },
  slow: {
    needs: ['package'],
    ignores: apartFrom('test/slow', 'test/unit'),
    run: (filters) => runTests(['slow'], filters),
  },
  browser: {
    needs: ['package', 'chromium'],
    ignores: apartFrom('test/slow', 'test/unit'),
    async run(filters, { chromium }) {
      if (chromium?.unavailable) throw new Unavailable(chromium.unavailable);
      await runTests(['browser'], filters);
    },
  },
  assurance: {
    needs: Object.values(CHECKS)
      .flat()
      .filter((need) => need !== FOR_FULL_FORM),
    // faults.test.js looks for the files of two checks that lie elsewhere.
    ignores: apartFrom('test/assurance', 'test/slow', 'test/unit'),
    run: (filters) => runTests(['assurance'], filters),
  },
  package: {
    needs: [
      ...([
        'package',
        'crates',
        'chromium',
        'firefox',
        'npm tools',
        'bun',
        'deno',
        'workerd',
      ] as const),
      ...([
        'node 20.11.0',
        'node 22.24.0',
        'node 26.10.0',
        'bun 1.2.23',
        'bun 1.3.14',
        'deno 2.8.0',
      ] as const),
      ...(['busybox', 'setfacl', 'wine', 'node-windows'] as const),
      ...([
        'chromium 120',
        'firefox 115',
        'firefox-libraries',
        'webkit',
        'xvfb',
        'hermes',
        'hermesc',
      ] as const),
    ],
    run: (filters) => runTests(['package'], filters),
  },
  ports: {
    needs: ['package', 'compiler', 'cmake', 'go', 'python', 'python 3.14'],
    ignores: /^(docs|bench)\/|^(?!test\/ports\/).*\.test\.js$/,
    run: (filters) => runTests(['ports'], filters),
  },
  bench: {
    needs: ['package', 'crates', 'chromium', 'firefox'],
    run: (filters) => runTests(['bench'], filters),
  },
};
