// Dependencies point one way.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../support/process.js';

const filesIn = (folder, ending) =>
  readdirSync(join(root, folder), { recursive: true })
    .filter((file) => ending.test(file))
    .map((file) => join(folder, file));

const captures = (file, pattern) =>
  Array.from(readFileSync(join(root, file), 'utf8').matchAll(pattern), (match) => match[1]);

/** A folder of src/ imports only those after it. */
const LAYERS = ['algorithms', 'api', 'io', 'backends', 'encoding'];

test.each(LAYERS)('src/%s imports nothing above it', (layer) => {
  const above = ['cli', 'tokens', 'chunks', ...LAYERS.slice(0, LAYERS.indexOf(layer))].map(
    (each) => `src/${each}/`,
  );
  const files = filesIn(`src/${layer}`, /\.ts$/);
  const imported = files.flatMap((file) =>
    captures(file, /from '(\..*)'/g).map((path) => join(dirname(file), path)),
  );
  expect(imported.length).toBeGreaterThan(0);
  expect(imported.filter((path) => above.some((folder) => path.startsWith(folder)))).toEqual([]);
});

test.each(['tokens', 'chunks'])(
  'src/%s reaches the algorithms through the public API alone',
  (client) => {
    const imported = filesIn(`src/${client}`, /\.ts$/).flatMap((file) =>
      captures(file, /from '(\..*)'/g)
        .map((path) => relative('src', join(dirname(file), path)))
        .filter((path) => !path.startsWith(`${client}/`)),
    );
    expect(imported).toContain('index.js');
    expect(
      imported.filter(
        (path) =>
          !/^(index|types|arguments|zero-key|encoding\/.*|io\/(node|ranges))\.js$/.test(path),
      ),
    ).toEqual([]);
  },
);

const includesIn = (...files) =>
  new Set(files.flatMap((file) => captures(file, /#include "(.*)"/g)));

test('the addon and the Wasm exports reach the library through its header alone', () => {
  const included = includesIn(
    ...filesIn('native/addon', /\.(h|cc)$/),
    'native/slot.h',
    ...filesIn('wasm', /\.(h|cc)$/),
  );
  const outside = [...included].filter((path) => !/^(addon\/|exports\.h)/.test(path));
  expect(outside.sort()).toEqual(['include/brwhash.h', 'slot.h']);
});

test('the library knows nothing of them', () => {
  const included = includesIn(...filesIn('native/lib', /\.(h|cc|S|inc)$/));
  expect([...included].filter((path) => !path.startsWith('lib/'))).toEqual(['include/brwhash.h']);
});
