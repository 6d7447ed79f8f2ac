import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { backends } from 'brwhash/backends';
import { describe, expect, test } from 'vitest';
import { bundleIn, forNode } from '../support/bundlers.js';
import { node } from '../support/process.js';
import { fileJobOn, newProject, printed, tool } from '../support/project.js';

describe.each(Object.entries(forNode))('%s', (_, bundle) => {
  test.each([
    ['main.js', 'esm'],
    ['main.js', 'cjs'],
    ['main.cjs', 'cjs'],
  ])('bundles %s as %s, which has lost the addon and takes Wasm', (entry, format) => {
    const cwd = newProject();
    const program = bundle(cwd, entry, format);
    expect(bundleIn(cwd).includes(cwd), 'it names the folder it was built in').toBe(false);
    rmSync(join(cwd, 'node_modules'), { recursive: true });
    expect(printed(node([program], { cwd }))).toEqual(fileJobOn('wasm-simd128'));
  });
});

test("Vite's server build leaves the package outside, where it runs native", () => {
  const cwd = newProject();
  expect(tool('vite', ['build', '--ssr', 'main.js'], cwd)).toMatchObject({ status: 0, stderr: '' });
  expect(printed(node(['dist/main.js'], { cwd }))).toEqual(fileJobOn(backends[0].name));
});
