import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { filesUnder } from '../../support/files.js';
import { root } from '../../support/process.js';

test('nothing outside scripts/ imports it', () => {
  const files = filesUnder('bench', 'example', 'src', 'test', 'wasm', 'vitest.config.js');
  const imports = files
    .filter((file) => /\.[cm]?[jt]s$/.test(file))
    .flatMap((file) =>
      Array.from(
        readFileSync(join(root, file), 'utf8').matchAll(
          /\b(?:from|import|require)[ (]+['`](\.[^'`]*)/g,
        ),
        ([, path]) => ({ file, target: join(dirname(file), path) }),
      ),
    );
  expect(imports.length).toBeGreaterThan(files.length / 2);
  expect(imports.filter(({ target }) => target.startsWith('scripts/'))).toEqual([]);
});
