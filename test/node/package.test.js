// The published files, copied outside the project and loaded in fresh processes.
import { hash } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { backends } from 'brwhash/backends';
import { describe, expect, test } from 'vitest';
import { mac } from '../reference/mac.js';
import { hex, utf8 } from '../support/bytes.js';
import { addonPath, node, root, temporaryFolder } from '../support/process.js';

const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const names = backends.map(({ name }) => name);
const tag = hex(mac(new Uint8Array(32), utf8('hello')));

function install() {
  const folder = temporaryFolder();
  const home = join(folder, 'node_modules/brwhash');
  mkdirSync(home, { recursive: true });
  for (const file of ['package.json', ...manifest.files]) {
    cpSync(join(root, file), join(home, file), { recursive: true });
  }
  return { folder, addon: join(home, addonPath) };
}

const PROLOGUES = {
  module: "import { backend, mac } from 'brwhash'; import { backends } from 'brwhash/backends';",
  commonjs:
    "const { backend, mac } = require('brwhash'), { backends } = require('brwhash/backends');",
};

describe.each(Object.keys(PROLOGUES))('loaded as %s', (type) => {
  const start = (cwd, forced, flags = []) => {
    const report =
      "{ ...backend(), tag: mac(new Uint8Array(32), 'hello', 'hex'), all: backends.map((b) => b.name) }";
    const source = `${PROLOGUES[type]} console.log(JSON.stringify(${report}))`;
    const env = forced === undefined ? {} : { BRWHASH_BACKEND: forced };
    return node([...flags, `--input-type=${type}`, '-e', source], { cwd, env });
  };
  const load = (...args) => {
    const { stdout, stderr } = start(...args);
    expect(stderr).toBe('');
    return JSON.parse(stdout);
  };

  test('takes the best back end', () => {
    const { folder } = install();
    for (const unset of [undefined, '']) {
      expect(load(folder, unset)).toEqual({
        name: names[0],
        reason: expect.stringContaining('best'),
        tag,
        all: names,
      });
    }
  });

  test('shares its algorithms between the two entry points', () => {
    const source = `${PROLOGUES[type].replace('backend, mac', 'mac, wegmanCarter')}
      const signers = backends.map(({ algorithms }) => wegmanCarter(algorithms.polyhash1305));
      console.log(backends[0].algorithms.mac === mac, signers.length);`;
    const { stdout } = node([`--input-type=${type}`, '-e', source], { cwd: install().folder });
    expect(stdout).toBe(`true ${names.length}\n`);
  });

  test('obeys BRWHASH_BACKEND', () => {
    const { folder } = install();
    const choices = [
      ...names.map((name) => [name, name]),
      ['native', names[0]],
      ['wasm', 'wasm-simd128'],
    ];
    for (const [forced, name] of choices) {
      expect(load(folder, forced)).toEqual({
        name,
        reason: `forced by BRWHASH_BACKEND=${forced}`,
        tag,
        all: names,
      });
    }
  });

  test('refuses a forced back end that cannot run, and lists those that can', () => {
    const { folder } = install();
    for (const forced of [
      'fastest',
      'wasm-',
      process.arch === 'x64' ? 'native-neon' : 'native-avx2',
    ]) {
      const { status, stderr } = start(folder, forced);
      expect(status).toBe(1);
      expect(stderr).toContain(`BRWHASH_BACKEND=${forced} names no back end that can run here`);
      expect(stderr).toContain(names.join(', '));
    }
  });

  test.each([
    ['missing', (addon) => rmSync(addon), []],
    ['not a library', (addon) => writeFileSync(addon, 'x'.repeat(5000)), []],
    ['forbidden', () => {}, ['--no-addons']],
  ])('falls back to Wasm, silently, when the addon is %s', (_, spoil, flags) => {
    const { folder, addon } = install();
    spoil(addon);
    expect(load(folder, undefined, flags)).toEqual({
      name: 'wasm-simd128',
      reason: expect.stringContaining('the addon did not load'),
      tag,
      all: ['wasm-simd128', 'wasm-scalar'],
    });
    expect(start(folder, 'native', flags).stderr).toContain('the addon did not load');
  });

  test('takes scalar Wasm where SIMD128 does not validate', () => {
    const { folder, addon } = install();
    rmSync(addon);
    writeFileSync(join(folder, 'old.cjs'), 'WebAssembly.validate = () => false;');
    expect(load(folder, undefined, ['--require', './old.cjs'])).toMatchObject({
      name: 'wasm-scalar',
      tag,
    });
  });

  test('spells and verifies tags where there is no TextEncoder or TextDecoder', () => {
    const { folder } = install();
    writeFileSync(
      join(folder, 'bare.cjs'),
      'delete globalThis.TextEncoder; delete globalThis.TextDecoder;',
    );
    const source = `${PROLOGUES[type]} const sign = backends.at(-1).algorithms.sha512;
      const tag = sign('hello', 'hex'), wide = String.fromCharCode(256 + tag.charCodeAt(0));
      console.log(tag, ...[tag, tag.toUpperCase(), wide + tag.slice(1)].map((text) => sign.verify('hello', text)));`;
    const flags = ['--require', './bare.cjs', `--input-type=${type}`, '-e', source];
    const { stdout } = node(flags, { cwd: folder });
    expect(stdout).toBe(`${hash('sha512', 'hello')} true true false\n`);
  });

  test('says so when nothing can run', () => {
    const { folder, addon } = install();
    rmSync(addon);
    expect(start(folder, undefined, ['--jitless']).stderr).toMatch(
      /no back end can run: .*no WebAssembly/,
    );
  });
});

test('the types serve strict ESM and CommonJS programs', () => {
  const { folder } = install();
  const program = `
    import { algorithms, backend, decbrwhash1305, fromHex, mac, type Output } from 'brwhash';
    import { type Algorithm, decbrwhash, type NonceMac, poly1305, wegmanCarter } from 'brwhash';
    import { backends } from 'brwhash/backends';
    import { hash2l256, type Parts, vechash2l128 } from 'brwhash';
    import { hmacSha256, sha256, sha512, type VerifyingPreparedKey } from 'brwhash';
    const key = fromHex('00');
    const fresh: Uint8Array<ArrayBuffer> = mac(key, 'text');
    const text: string = mac.withKey(key)(new DataView(fresh.buffer), 'base64url');
    const shared: Uint8Array<SharedArrayBuffer> = mac.create(key).update(fresh).digest(new Uint8Array(new SharedArrayBuffer(16)));
    const either = (output?: Output): Uint8Array | string => algorithms.decbrwhash1305(key, shared, output);
    const good: boolean = backends[0].algorithms.mac.create(key).update(text).clone().verify(undefined);
    const name: string = backend().name;
    const hash: Algorithm<'universal'> = decbrwhash1305;
    const signer: NonceMac = wegmanCarter(decbrwhash({ prime: 1271, streams: 8 }));
    const signed: boolean = signer.withKey(key).verify(key, text, signer(key, key, text, 'hex'));
    const cut: string = decbrwhash1305.bits(key, text, 3, 'hex');
    const once: boolean = poly1305.create(key).verify(poly1305(key, text));
    const flat: Uint8Array<ArrayBuffer> = algorithms.siphash24.batch(key, [text, fresh] as const);
    const texts: string[] = mac.withKey(key).batch([text], 'hex');
    const parts: Parts = ['GET', fresh];
    const joined: string[] = vechash2l128.withKey(key).batch([parts, []], 'hex');
    const fields: boolean = wegmanCarter(vechash2l128).create(key, key).next().clone().verify(vechash2l128(key, parts));
    const others: NonceMac[] = [hash, hash2l256].map(wegmanCarter);
    const named: string = sha256(text, 'hex');
    const checks: VerifyingPreparedKey[] = [sha512, hmacSha256.withKey('secret')];
    const hooked: boolean = hmacSha256.verify('secret', fresh, text, 'base64');
    // @ts-expect-error
    sha256(key, text);
    // @ts-expect-error
    sha256.withKey(key);
    // @ts-expect-error
    vechash2l128(key, text);
    // @ts-expect-error
    wegmanCarter(vechash2l128)(key, key, text);
    // @ts-expect-error
    hash2l256.create(key).next();
    // @ts-expect-error
    mac.batch(key, text);
    // @ts-expect-error
    poly1305.batch(key, texts);
    // @ts-expect-error
    poly1305.withKey(key);
    // @ts-expect-error
    wegmanCarter(mac);
    // @ts-expect-error
    mac('a string key', text);
    // @ts-expect-error
    mac(key, text, 'utf8');
    // @ts-expect-error
    decbrwhash1305.verify(key, text, text);
    // @ts-expect-error
    decbrwhash1305.create(key).verify(text);
  `;
  const files = ['program.mts', 'program.cts'];
  for (const file of files) writeFileSync(join(folder, file), program);
  const tsc = join(root, 'node_modules/typescript/bin/tsc');
  const { status, stdout } = node([tsc, '--strict', '--noEmit', '--module', 'node16', ...files], {
    cwd: folder,
  });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});

test.each(['README.md', 'docs/api.md', 'docs/choosing.md', 'docs/numbers.md'])(
  'the examples in %s run',
  (page) => {
    const examples = [...readFileSync(join(root, page), 'utf8').matchAll(/```js\n(.*?)```/gs)];
    expect(examples.length).toBeGreaterThan(0);
    const { folder } = install();
    for (const [, example] of examples) {
      const { stdout, stderr } = node(['--input-type=module', '-e', example], { cwd: folder });
      expect({ stdout, stderr }).toEqual({ stdout: 'true\n', stderr: '' });
    }
  },
);
