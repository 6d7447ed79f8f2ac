// npm run test:prebuilds: the test vectors on each addon of the tarball that this machine can run.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, copyFileSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, test } from 'vitest';
import { root, temporaryFolder } from '../../support/process.js';
import { provided } from '../../support/provided.js';
import { GLIBC, nodeOnMusl, nodeOnOldGlibc, oldGlibc, qemu, wine } from './emulation.js';

const HOST = `${process.platform}-${process.arch}`;

/** `qemu64` has no SSSE3, and `cortex-a53` is ARMv8.0. `max` may have what this CPU lacks. */
const MODELS = {
  x64: { qemu64: [], max: [] },
  arm64: {
    'cortex-a53': ['--features=asimd,pmull,sha2'],
    max: ['--features=asimd,pmull,sha2,sha512'],
  },
};

/** The output goes through a file, because Node under Wine cannot use a pipe. */
async function succeeds([program, ...args]) {
  const path = join(temporaryFolder(), 'log');
  const log = openSync(path, 'w');
  const child = spawn(program, args, {
    cwd: root,
    stdio: ['ignore', log, log],
    timeout: 1_200_000,
  });
  const [status] = await once(child, 'exit').finally(() => closeSync(log));
  const printed = readFileSync(path, 'utf8');
  expect(status, printed).toBe(0);
  console.log(printed.replace(/^wine: .*/gm, '').trim());
}

describe.each(process.env.PREBUILT_TARGETS.split(','))('%s', { timeout: 1_260_000 }, (target) => {
  const [system, arch, libc] = target.split('-');
  const passes = (node, ...expectations) =>
    succeeds([
      ...node,
      'test/package/prebuilds/run-vectors.js',
      inject('project'),
      target,
      ...expectations,
    ]);

  if (target === HOST) test('on this Node', () => passes([process.execPath]));

  if (HOST !== 'linux-x64' || system === 'darwin') {
    if (target !== HOST) test('runs', ({ skip }) => skip(`built only, as ${HOST} cannot run it`));
  } else if (system === 'win32') {
    // Electron, Bun and Deno have other names.
    test.for(['node.exe', 'host.exe'])('in Wine, as %s', (name, { skip }) => {
      const folder = temporaryFolder();
      copyFileSync(provided('node-windows'), join(folder, name));
      return passes([...wine(join(folder, 'wine'), skip), join(folder, name)]);
    });
  } else {
    const [title, node, ...glibc] = libc
      ? ['musl', nodeOnMusl]
      : [`glibc ${GLIBC}`, nodeOnOldGlibc, GLIBC];
    if (arch === 'x64') test(`on ${title}`, ({ skip }) => passes(node(arch, skip), ...glibc));
    test.for(Object.entries(MODELS[arch]))(`on ${title} and QEMU's %s`, ([model, more], { skip }) =>
      passes([...qemu(arch, model, skip), ...node(arch, skip)], ...glibc, ...more),
    );
  }

  // The other tests reach only this machine's tables, so these take arm64's through more cases.
  if (HOST === 'linux-x64' && target === 'linux-arm64') {
    test.for(['tables', 'bounds', 'sequences'])("%s.cc on QEMU's max", (name, { skip }) =>
      succeeds([...qemu(arch, 'max', skip), ...oldGlibc(arch), join(provided('arm64'), name)]),
    );
  }
});
