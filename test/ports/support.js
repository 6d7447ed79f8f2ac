import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { hex } from '../support/bytes.js';
import { execute, removeFolder, root, temporaryFolder } from '../support/process.js';
import { provided } from '../support/provided.js';
import { SIGNED } from '../support/stream-kinds.js';
import { tokens, tokenUnder } from './signed.js';
import { streams } from './streams.js';

/** A folder outside the project that lasts for the file of tests, with copies of these paths. */
export function workshop(...paths) {
  const folder = mkdtempSync(join(tmpdir(), 'brwhash-'));
  afterAll(() => removeFolder(folder));
  for (const path of paths) cpSync(join(root, path), join(folder, path), { recursive: true });
  return folder;
}

export const pathWith = (...tools) =>
  [...tools.map((name) => dirname(provided(name))), process.env.PATH].join(delimiter);

/** Runs lines of shell, which must all succeed. Gives what they printed. */
export function shell(script, options) {
  const { status, stdout, stderr } = execute('sh', ['-ec', script], options);
  expect(status, `${script}\n${stdout.slice(-5000)}${stderr}`).toBe(0);
  return stdout;
}

/** `home` is where Go keeps its telemetry. */
export const goEnvironment = (home) => ({
  PATH: pathWith('go'),
  GOCACHE: join(root, '.tools/go-cache'),
  ...{ HOME: home, XDG_CONFIG_HOME: undefined },
  ...{ GOROOT: undefined, GOFLAGS: '-buildvcs=false', GOTOOLCHAIN: 'local', GOPROXY: 'off' },
  CGO_ENABLED: '0',
});

/**
 * `command` gives a program around a page's recipes, which takes `token FILE PURPOSE TOKEN BIND…` or
 * `stream FILE CONTEXT`, with the secret in FILE. It prints the data, and a refusal is status 3.
 */
export function runRecipe(command, kind, secret, args, input) {
  const file = join(temporaryFolder(), 'secret');
  writeFileSync(file, secret);
  const [program, ...first] = command();
  return spawnSync(program, [...first, kind, file, ...args], { input, timeout: 60_000 });
}

/** The recipe must give only authentic data, and tell whether it is whole. */
export async function expectToReadStreams(command, kind) {
  for (const [i, { key, context, stream, data, intact }] of (await streams(kind)).entries()) {
    const { status, stdout, stderr } = runRecipe(command, 'stream', key, [context], stream);
    expect(status, `stream ${i} ${stderr}`).toBe(intact === undefined ? 0 : 3);
    const length = intact === undefined ? data.length : Math.min(intact, stdout.length);
    expect(hex(stdout) === hex(data.subarray(0, length)), `stream ${i}`).toBe(true);
  }
}

export function testRecipes(command, { givesText = true } = {}) {
  const run = (...args) => runRecipe(command, ...args);

  test('the recipe for a token agrees with JavaScript', () => {
    const all = tokens(givesText);
    expect(all.filter(({ value }) => value !== null).length).toBeGreaterThan(10);
    for (const { secret, purpose, token, bind, value } of all) {
      const { status, stdout, stderr } = run('token', secret, [purpose, token, ...bind]);
      expect([status, `${stdout}`], `${token.slice(0, 99)} ${stderr}`).toEqual(
        value === null ? [3, ''] : [0, value],
      );
    }
  });

  test('the recipe for a token refuses one under an unset secret', () => {
    expect(run('token', '', ['p', tokenUnder('', 'p')]).status).toBe(3);
    const zeros = new Uint8Array(32);
    expect(run('token', zeros, ['p', tokenUnder(zeros, 'p')]).status).toBe(3);
    expect(run('token', 's'.repeat(32), ['p', tokenUnder('s'.repeat(32), 'p')]).status).toBe(0);
  });

  test('the recipe for a signed stream gives only authentic data, and tells if it is whole', () =>
    expectToReadStreams(command, SIGNED));
}
