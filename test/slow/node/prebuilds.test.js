// The parts of the cross build that need no compiler. `npm run test:prebuilds` runs the addons.
import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { filesUnder } from '../../support/files.js';
import { node, root, temporaryFolder } from '../../support/process.js';

const host = `${process.platform}-${process.arch}`;

describe('the sources in native/sources.json', () => {
  const { variables, targets } = JSON.parse(readFileSync(join(root, 'native/sources.json')));
  const under = (suffix) =>
    Object.entries(variables).flatMap(([name, list]) => (name.endsWith(suffix) ? list : []));
  const isExtension = (flag) => flag.startsWith('-m');

  test("are all but the cross build's own, each once", () => {
    const listed = [
      ...under('files'),
      ...targets.flatMap(({ sources }) => sources),
      'addon/runtime.cc',
    ];
    const present = filesUnder('native').filter((file) => /\.(cc|S)$/.test(file));
    expect(listed.map((source) => `native/${source}`).sort()).toEqual(present.sort());
  });

  test('ask for newer instructions only behind a CPU check', () => {
    expect(under('flags').filter(isExtension)).toEqual([]);
    for (const { sources, cflags } of targets) {
      for (const source of sources) {
        // Every arm64 CPU has NEON.
        const isBehindCheck = /^lib\/(asm\/|tables\/(?!portable|neon))/.test(source);
        expect(cflags.some(isExtension), source).toBe(isBehindCheck);
      }
    }
  });
});

test('the release workflow runs every addon', () => {
  const workflow = readFileSync(join(root, '.github/workflows/release.yml'), 'utf8');
  const targets = Array.from(workflow.matchAll(/\{ target: ([\w-]+)/g), ([, name]) => name);
  const { stderr } = node(['scripts/run.js', 'build-prebuilds', 'no-such-target']);
  expect(new Set(targets)).toEqual(new Set(/names from: (.*)/.exec(stderr)[1].split(', ')));
});

test("the release workflow's check passes on this machine's addon, and on no other", () => {
  const check = (target) => node(['test/package/prebuilds/run-vectors.js', root, target]);
  expect(check(host)).toMatchObject({ status: 0, stderr: '' });
  expect(check(`${host}-musl`).status).toBe(1);
});

describe('what is left in prebuilds/ for a pack', () => {
  /** A copy of the project, where each addon is a text that names its maker. */
  function project() {
    const folder = temporaryFolder();
    for (const file of [
      'scripts',
      'bench/suite/usage.ts',
      'native',
      'binding.gyp',
      'package.json',
      'package-lock.json',
    ]) {
      cpSync(join(root, file), join(folder, file), { recursive: true });
    }
    writeFileSync(
      join(folder, 'steps.ts'),
      `import { mkdirSync, writeFileSync } from 'node:fs';
      import * as prebuilds from './scripts/build/prebuilds.js';
      import { refreshAsync } from './scripts/build/stamp.js';
      process.chdir(import.meta.dirname);
      mkdirSync('.tools/addons', { recursive: true });
      for (const step of process.argv.slice(2)) {
        const [maker, name] = step.split(' ');
        const addon = maker === 'zig' ? prebuilds.crossAddon(name) : prebuilds.hostAddon;
        await refreshAsync(addon, () => writeFileSync(addon.outputs[0], maker), true);
        prebuilds.place(addon, name);
      }
      prebuilds.placeCrossAddons();`,
    );
    const leftBy = (...steps) => {
      expect(node(['--import', 'tsx', join(folder, 'steps.ts'), ...steps]).status).toBe(0);
      const read = (file) => [file, readFileSync(join(folder, 'prebuilds', file), 'utf8')];
      return Object.fromEntries(readdirSync(join(folder, 'prebuilds')).map(read));
    };
    return { folder, leftBy };
  }

  test("is node-gyp's addon where nothing is cross-built", () => {
    expect(project().leftBy(`gyp ${host}`)).toEqual({ [`${host}.node`]: 'gyp' });
  });

  test('is the cross-built addon, though node-gyp ran later', () => {
    expect(project().leftBy(`zig ${host}`, 'zig win32-x64', `gyp ${host}`)).toEqual({
      [`${host}.node`]: 'zig',
      'win32-x64.node': 'zig',
    });
  });

  test('is nothing outdated or unknown', () => {
    const { folder, leftBy } = project();
    leftBy(`gyp ${host}`, 'zig win32-x64');
    appendFileSync(join(folder, 'native/lib/base.h'), '\n');
    writeFileSync(join(folder, 'prebuilds/stray.node'), '');
    expect(leftBy('zig linux-x64-musl')).toEqual({ 'linux-x64-musl.node': 'zig' });
  });
});
