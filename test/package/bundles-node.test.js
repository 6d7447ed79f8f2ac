import { cpSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { backends } from 'brwhash/backends';
import { describe, expect, test } from 'vitest';
import { bundleIn, forNode } from '../support/bundlers.js';
import { execute, node, quietRuntimes } from '../support/process.js';
import { fileJobOn, newProject, printed, tool } from '../support/project.js';
import { provided } from '../support/provided.js';

describe.each(Object.entries(forNode))('%s', (name, bundle) => {
  const tags = name === 'Vite' ? [] : ['other-host'];

  test.each([
    ['main.js', 'esm'],
    ['main.js', 'cjs'],
    ['main.cjs', 'cjs'],
  ])('bundles %s as %s, which has lost the addon and takes Wasm', { tags }, (entry, format) => {
    const cwd = newProject();
    const program = bundle(cwd, entry, format);
    expect(bundleIn(cwd).includes(cwd), 'it names the folder it was built in').toBe(false);
    expectNoAddon(cwd, program);
  });
});

test.for([
  ['main.js', 'esm', 'main.mjs'],
  ['main.cjs', 'cjs', 'main.cjs'],
])(
  "Bun's bundle of %s as %s opens no addon where it was built",
  ([entry, format, name], { skip }) => {
    const bun = provided('bun', skip);
    const cwd = newProject();
    const args = ['build', entry, '--target=node', `--format=${format}`, `--outfile=dist/${name}`];
    expect(execute(bun, args, { cwd, env: quietRuntimes(cwd) }).status).toBe(0);
    expect(printed(node([`dist/${name}`], { cwd }))).toEqual(fileJobOn('wasm-simd128'));
  },
);

/** Runs the bundle from folders above which lie a working addon and the package's manifest. */
function expectNoAddon(cwd, program) {
  for (const file of ['prebuilds', 'package.json']) {
    cpSync(join(cwd, 'node_modules/brwhash', file), join(cwd, 'brwhash', file), {
      recursive: true,
    });
  }
  rmSync(join(cwd, 'node_modules'), { recursive: true });
  for (const folder of ['a/b', 'dist/esm', 'dist/cjs']) {
    cpSync(join(cwd, 'dist'), join(cwd, 'brwhash', folder), { recursive: true });
    const moved = join('brwhash', folder, basename(program));
    expect(printed(node([moved], { cwd })), folder).toEqual(fileJobOn('wasm-simd128'));
  }
}

test("Vite's server build leaves the package outside, where it runs native", () => {
  const cwd = newProject();
  expect(tool('vite', ['build', '--ssr', 'main.js'], cwd)).toMatchObject({ status: 0, stderr: '' });
  expect(printed(node(['dist/main.js'], { cwd }))).toEqual(fileJobOn(backends[0].name));
});
