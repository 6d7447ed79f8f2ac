// Dependencies point one way.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../support/process.js';

const filesIn = (folder, ending) =>
  readdirSync(join(root, folder), { recursive: true })
    .filter((file) => ending.test(file))
    .map((file) => join(folder, file));

const captures = (file, pattern) =>
  Array.from(readFileSync(join(root, file), 'utf8').matchAll(pattern), (match) => match[1]);

const { imports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/** The source files that an import may lead to, in any build. */
function targetsOf(file, path) {
  if (path.startsWith('.')) return [join(dirname(file), path).replace(/\.js$/, '.ts')];
  return Object.values(imports[path] ?? {}).map((target) => join(target));
}

/** Types count as imports too. */
const graph = new Map(
  filesIn('src', /^(?!generated).*\.ts$/).map((file) => [
    file,
    captures(file, /^(?:import|export|}).* from '(.*)'/gm).flatMap((path) => targetsOf(file, path)),
  ]),
);

const importsOf = (folder) =>
  [...graph].flatMap(([file, targets]) => (file.startsWith(`src/${folder}/`) ? targets : []));

test('no file of src/ is in a circle of imports', () => {
  const cleared = new Set();
  function visit(file, path) {
    expect(path.includes(file) && [...path, file].join(' -> ')).toBe(false);
    if (cleared.has(file)) return;
    for (const next of graph.get(file)) visit(next, [...path, file]);
    cleared.add(file);
  }
  for (const file of graph.keys()) visit(file, []);
  expect(cleared).toContain('src/backends/contract.ts');
});

/** The folders behind the entry points. `brwhash/backends` has none of its own. */
const CLIENTS = readdirSync(join(root, 'src/entries'))
  .map((file) => basename(file, '.ts'))
  .filter((name) => name !== 'backends');

/** A folder of src/ imports only those after it. */
const LAYERS = ['algorithms', 'api', 'io', 'backends', 'encoding', 'hosts'];

test.each(LAYERS)('src/%s imports nothing above it', (layer) => {
  const above = ['cli', 'entries', ...CLIENTS, ...LAYERS.slice(0, LAYERS.indexOf(layer))];
  expect(importsOf(layer).length).toBeGreaterThan(0);
  expect(importsOf(layer).filter((path) => above.includes(path.split('/')[1]))).toEqual([]);
});

test.each(CLIENTS)('src/%s reaches the algorithms through the public API alone', (client) => {
  const shared =
    /^src\/(index|arguments|decoder|dispose|errors|expiry|sealer|secrets|zero-key|(types|encoding)\/.*|io\/(errors|node|ranges))\.ts$/;
  const outside = importsOf(client).filter((path) => !path.startsWith(`src/${client}/`));
  expect(outside).toContain('src/index.ts');
  expect(outside.filter((path) => !shared.test(path))).toEqual([]);
});

const includesIn = (...files) =>
  new Set(files.flatMap((file) => captures(file, /#include "(.*)"/g)));

test('the addon and the Wasm exports reach the library through the C API alone', () => {
  const included = includesIn(
    ...filesIn('native/addon', /\.(h|cc)$/),
    'native/slot.h',
    ...filesIn('wasm', /\.(h|cc)$/),
  );
  const outside = [...included].filter((path) => !/^(addon\/|exports\.h)/.test(path));
  // lib/decrypt.h is written on top of the C API, and small_files.h only reads files.
  expect(outside.sort()).toEqual([
    'include/brwhash.h',
    'lib/decrypt.h',
    'lib/threads/small_files.h',
    'slot.h',
  ]);
});

test('the library knows nothing of them', () => {
  const included = includesIn(...filesIn('native/lib', /\.(h|cc|S|inc)$/));
  expect([...included].filter((path) => !path.startsWith('lib/'))).toEqual(['include/brwhash.h']);
});
