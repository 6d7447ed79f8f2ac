// What the checks share. `npm run test:all` runs their quick form, and `npm run check` the full one.
import { execFile } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { addonPath, environment, root, temporaryFolder } from '../support/process.js';
import { provided } from '../support/provided.js';

export const FULL = process.env.CHECK_SEED !== undefined;
export const SEED = Number(process.env.CHECK_SEED ?? 1305);

/** How long each fuzzer goes on after its seeded runs. */
export const SECONDS = 60 * Number(process.env.CHECK_MINUTES ?? 0);

export const SLOW = { timeout: 1000 * (3600 + SECONDS) };

/** A program or an addon that is made of the objects that ship. */
export const shipped = (skip, name) => provided(name, skip);

/** A program that is linked with node-gyp's objects, from this machine's compiler. */
export const local = (name) => provided(name);

export const valgrind = (skip) => [provided('valgrind', skip), '--quiet', '--error-limit=no'];

/** What a command prints. If it fails, the error carries that text. */
export function output([program, ...args], env = {}) {
  const options = { cwd: root, env: environment(env), maxBuffer: 2 ** 28 };
  return new Promise((resolve, reject) => {
    execFile(program, args.map(String), options, (error, stdout, stderr) => {
      if (error) {
        const end = error.signal ?? error.code;
        reject(new Error(`${program} ended with ${end}\n${stdout}${stderr.slice(0, 6000)}`));
      } else {
        if (FULL) console.log(stdout.trim());
        resolve(stdout);
      }
    });
  });
}

/** A folder with a copy of the package that loads the given addon. */
export function packageWith(addon) {
  const folder = temporaryFolder();
  for (const file of ['package.json', 'dist']) {
    cpSync(join(root, file), join(folder, file), { recursive: true });
  }
  cpSync(addon, join(folder, addonPath));
  return folder;
}

/** What test/native/bounds.cc ends with. */
export const IN_BOUNDS = /^[1-9]\d* implementations stay in bounds at [1-9]\d* lengths\n$/;

export async function fuzzAddon(addon, env) {
  const program = [process.execPath, 'test/assurance/boundary/addon-calls.js'];
  expect(await output([...program, addon, SEED, 20_000, SECONDS], env)).toMatch(
    /^[1-9]\d* calls of \d+ exports ended in a value or an exception\n$/,
  );
}
