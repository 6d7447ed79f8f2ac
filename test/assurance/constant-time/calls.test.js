import { join } from 'node:path';
import { expect, test } from 'vitest';
import { skipOtherHost } from '../../support/depth.js';
import { addonPath, root } from '../../support/process.js';
import { FULL, output, packageWith, SEED, SLOW, shipped, valgrind } from '../support.js';

test.for([
  ['the addon that ships, and Wasm', (skip) => shipped(skip, 'shipped.node'), 'native|wasm'],
  ["node-gyp's addon", () => join(root, addonPath), 'native'],
])(
  'no secret decides anything in a call, verify included, on %s',
  SLOW,
  async ([, addon, backends], { skip }) => {
    skipOtherHost(skip, backends === 'native');
    const command = valgrind(skip);
    const memcheck = shipped(skip, 'memcheck.node');
    const here = (file) => join(import.meta.dirname, file);
    const folder = packageWith(addon(skip));
    const printed = await output([
      ...[...command, `--suppressions=${here('v8.supp')}`, '--log-file=/dev/null'],
      // No choice of tier may depend on the clock. Wasm goes straight to the one that it ends in.
      ...[process.execPath, '--single-threaded', '--no-opt', '--no-maglev', '--no-liftoff'],
      // Valgrind lacks the address space for the guard regions of every module.
      '--disable-wasm-trap-handler',
      ...[here('api-calls.js'), folder, memcheck, backends, SEED, FULL ? 60 : 3],
    ]);
    skip(printed.startsWith('skip: '), printed.slice(6).trim());
    expect(printed).toMatch(/^[1-9]\d* calls keep their secrets on native-/);
  },
);
