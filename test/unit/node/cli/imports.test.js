// The command and `npm start` are clients of the package, like any user's program. The command also has
// its own copy of src/chunks, which is such a client too.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../../support/process.js';

const files = readdirSync(join(root, 'src/cli')).map((name) => `src/cli/${name}`);

test.each([...files, 'scripts/start.ts'])('%s uses the public API alone', (file) => {
  const path = join(root, file);
  const imports = readFileSync(path, 'utf8').matchAll(/\b(?:from |import ?\(?)'([^']+)'/g);
  const folders = ['src/cli', 'src/chunks', dirname(file)].map(
    (folder) => join(root, folder) + sep,
  );
  const isAllowed = (name) =>
    name.startsWith('.')
      ? folders.some((folder) => resolve(dirname(path), name).startsWith(folder))
      : /^(node:.*|brwhash|brwhash\/backends)$/.test(name);
  const names = Array.from(imports, ([, name]) => name);
  if (!file.endsWith('options.ts')) expect(names).not.toEqual([]);
  expect(names.filter((name) => !isAllowed(name))).toEqual([]);
});
