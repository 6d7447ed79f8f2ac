// The C library, as its page has it built and installed.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { backends } from 'brwhash/backends';
import { beforeAll, expect, test } from 'vitest';
import { pattern } from '../support/bytes.js';
import { blocksIn, PORT_PAGES, textOf } from '../support/docs.js';
import mac from '../vectors/mac.json';
import macFields from '../vectors/macFields.json';
import { randomVectors } from './signed.js';
import { pathWith, shell, testRecipes, workshop } from './support.js';

const cwd = workshop('native', 'test/ports/programs');
const [example, ...recipes] = blocksIn(PORT_PAGES.c, 'c');
const STRICT = '-std=c99 -pedantic -Wall -Wextra -Werror -O1';

const env = () => ({
  PATH: pathWith('cmake', 'compiler'),
  HOME: cwd,
  CMAKE_GENERATOR: 'Ninja',
  PKG_CONFIG_PATH: `${cwd}/.local/lib/pkgconfig:${cwd}/.local/lib64/pkgconfig`,
});
const run = (script, stdin) =>
  shell(`lib=$(pkg-config --variable=libdir brwhash)\n${script}`, {
    cwd,
    env: env(),
    input: stdin,
  });

const LINKING = {
  shared: '$(pkg-config --cflags --libs brwhash) -Wl,-rpath,"$lib"',
  static: '$(pkg-config --cflags brwhash) "$lib/libbrwhash.a" -pthread',
};

let printed;
beforeAll(() => {
  writeFileSync(join(cwd, 'main.c'), example);
  printed = shell(`exec 2>&1\n${blocksIn(PORT_PAGES.c, 'sh').join('')}`, { cwd, env: env() });
  for (const name of ['native', 'cmake-build']) rmSync(join(cwd, name), { recursive: true });
  writeFileSync(join(cwd, 'page.c'), recipes.join('\n'));
  run(`cc ${STRICT} -I. test/ports/programs/recipes.c ${LINKING.shared} -o recipes`);
}, 900_000);

test('the page builds its example without a warning, and that prints true', () => {
  expect(printed).toMatch(/\ntrue\n$/);
  expect(printed).not.toMatch(/warning/i);
});

/** As programs/vectors.c reads them. */
const inputOf = (name, cases) =>
  cases.flatMap(({ key, digest, seed = 0, length, parts = [length], ...rest }) => [
    Buffer.from(`${name}\n`),
    Buffer.from(key + digest, 'hex'),
    Buffer.from(`${parts.length}:`),
    ...parts.flatMap((size) => [Buffer.from(`${size}:`), pattern(rest.pattern, size, seed + size)]),
  ]);

const random = randomVectors();
const plain = [...mac, ...random.mac];
const fields = [...macFields, ...random.macFields];
const input = Buffer.concat([...inputOf('mac', plain), ...inputOf('macFields', fields)]);

test.each(Object.keys(LINKING))(
  'the %s library gives the vectors and the tags of JavaScript',
  (form) => {
    run(`cc ${STRICT} test/ports/programs/vectors.c ${LINKING[form]} -o ${form}`);
    expect(run(`./${form}`, input)).toBe(
      `${plain.length + fields.length} cases, best on ${backends[0].name}\n`,
    );
  },
);

const namesIn = (listing) => Array.from(listing.matchAll(/^\w+ \w (.*)$/gm), ([, name]) => name);

test('the shared library exports just the functions of the header, and needs only libc', ({
  skip,
}) => {
  skip(process.platform !== 'linux', 'this reads ELF files');
  const declared = textOf('native/include/brwhash.h').match(/(?<=^\w[\w *]* )brwhash_\w+(?=\()/gm);
  expect(namesIn(run('nm -D --defined-only "$lib/libbrwhash.so"')).sort()).toEqual(declared.sort());
  const needed = run('readelf -d "$lib/libbrwhash.so"').match(/(?<=NEEDED.*\[)\w+/g);
  expect(needed.filter((name) => name !== 'libpthread')).toEqual(['libc']);
});

test('no name in the static library can meet one of a program', ({ skip }) => {
  skip(process.platform !== 'linux', 'this reads ELF files');
  const names = namesIn(run('nm -g --defined-only "$lib/libbrwhash.a"'));
  expect(names).toContain('brwhash_hash');
  expect(names.filter((name) => !/^(brwhash_|_Z[A-Z]*7brwhash)/.test(name))).toEqual([]);
});

test('a CMake project in C finds both libraries', () => {
  mkdirSync(join(cwd, 'user'));
  writeFileSync(
    join(cwd, 'user/CMakeLists.txt'),
    `cmake_minimum_required(VERSION 3.22)
    project(user C)
    find_package(brwhash ${JSON.parse(textOf('package.json')).version} REQUIRED)
    foreach(form static shared)
      add_executable(\${form} ../main.c)
      target_link_libraries(\${form} brwhash::\${form})
    endforeach()`,
  );
  run('cmake -S user -B user/build -DCMAKE_PREFIX_PATH="$HOME/.local"; cmake --build user/build');
  expect(run('user/build/static; user/build/shared')).toBe('true\ntrue\n');
});

testRecipes(() => [join(cwd, 'recipes')], { givesText: false });
