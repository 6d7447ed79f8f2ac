// Which back end the installed package takes, in fresh processes.
import { hash } from 'node:crypto';
import { readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { backends } from 'brwhash/backends';
import { describe, expect, test } from 'vitest';
import { mac } from '../reference/mac.js';
import { hex, utf8 } from '../support/bytes.js';
import { node } from '../support/process.js';
import { newProject } from '../support/project.js';

const names = backends.map(({ name }) => name);
const tag = hex(mac(new Uint8Array(32).fill(1), utf8('hello')));

/** Changes every addon, since the package may try more than one. */
function withAddons(change) {
  const folder = newProject();
  const prebuilds = join(folder, 'node_modules/brwhash/prebuilds');
  for (const name of readdirSync(prebuilds)) change(join(prebuilds, name));
  return folder;
}

const PROLOGUES = {
  module: "import { backend, mac } from 'brwhash'; import { backends } from 'brwhash/backends';",
  commonjs:
    "const { backend, mac } = require('brwhash'), { backends } = require('brwhash/backends');",
};

describe.each(Object.keys(PROLOGUES))('loaded as %s', (type) => {
  const start = (cwd, forced, flags = []) => {
    const report =
      "{ ...backend(), tag: mac(new Uint8Array(32).fill(1), 'hello', 'hex'), all: backends.map((b) => b.name) }";
    const source = `${PROLOGUES[type]} console.log(JSON.stringify(${report}))`;
    const env = forced === undefined ? {} : { BRWHASH_BACKEND: forced };
    return node([...flags, `--input-type=${type}`, '-e', source], { cwd, env });
  };
  const load = (...args) => {
    const { stdout, stderr } = start(...args);
    expect(stderr).toBe('');
    return JSON.parse(stdout);
  };

  const expectFallback = (folder, flags, cause) => {
    expect(load(folder, undefined, flags)).toEqual({
      name: 'wasm-simd128',
      reason: expect.stringContaining(cause),
      tag,
      all: ['wasm-simd128', 'wasm-scalar'],
    });
    expect(start(folder, 'native', flags).stderr).toContain(cause);
  };

  test('takes the best back end', () => {
    const folder = newProject();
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
    const { stdout } = node([`--input-type=${type}`, '-e', source], { cwd: newProject() });
    expect(stdout).toBe(`true ${names.length}\n`);
  });

  test('obeys BRWHASH_BACKEND', () => {
    const folder = newProject();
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
    const folder = newProject();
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
    ['missing', rmSync, []],
    ['not a library', (addon) => writeFileSync(addon, 'x'.repeat(5000)), []],
    ['forbidden', () => {}, ['--no-addons']],
  ])('falls back to Wasm, silently, when the addon is %s', (_, spoil, flags) => {
    expectFallback(withAddons(spoil), flags, 'the addon did not load');
  });

  test.each([
    ['a prepared key', 'prepare: (slot, _, target) => binding.prepare(slot, _, target.slice(0))'],
    [
      'a state',
      'updateArray: (slot, state, data) => binding.updateArray(slot, state.slice(), data)',
    ],
    [
      'a one-shot call',
      'hashWindow: (slot, key) => binding.hashWindow(slot, new ArrayBuffer(key.byteLength))',
    ],
    ['a call that throws', 'finish: () => binding.finish()'],
  ])('falls back to Wasm where the addon goes wrong in %s', (_, member) => {
    const folder = newProject({
      'faulty.cjs': `const { dlopen } = process;
        process.dlopen = (holder, path) => {
          dlopen(holder, path);
          const { bind } = holder.exports;
          holder.exports.bind = (...names) => {
            const binding = bind(...names);
            return { ...binding, ${member} };
          };
        };`,
    });
    expectFallback(folder, ['--require', './faulty.cjs'], 'the addon failed its self-test');
  });

  test('runs native from a linked folder of another name', () => {
    const folder = newProject();
    renameSync(join(folder, 'node_modules/brwhash'), join(folder, 'elsewhere'));
    symlinkSync('../elsewhere', join(folder, 'node_modules/brwhash'));
    expect(load(folder).name).toBe(names[0]);
  });

  test('takes scalar Wasm where SIMD128 does not validate', () => {
    const folder = withAddons(rmSync);
    writeFileSync(join(folder, 'old.cjs'), 'WebAssembly.validate = () => false;');
    expect(load(folder, undefined, ['--require', './old.cjs'])).toMatchObject({
      name: 'wasm-scalar',
      tag,
    });
  });

  test('encodes and verifies tags where there is no TextEncoder or TextDecoder', () => {
    const folder = newProject();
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

  test('verifies and opens tokens where there is no TextDecoder, as in jsdom', () => {
    const cwd = newProject({
      'bare.cjs': 'delete globalThis.TextEncoder; delete globalThis.TextDecoder;',
    });
    const source = `import('brwhash/tokens').then(({ keyring }) => {
      const each = keyring(['s'.repeat(32)]).for('a'), [value, options] = ['\\ufeffé', { expiresIn: 60 }];
      console.log([each.verify(each.sign(value, options)), each.open(each.seal(value, options))].map((found) => found.value === value).join());
    });`;
    const flags = ['--require', './bare.cjs', `--input-type=${type}`, '-e', source];
    expect(node(flags, { cwd })).toMatchObject({ stdout: 'true,true\n', stderr: '' });
  });

  test('does all of that on polyfills that are incomplete', () => {
    const cwd = newProject({
      'partial.cjs': `delete TextEncoder.prototype.encodeInto;
        globalThis.TextDecoder = function () { throw new Error('fatal is unsupported'); };
        crypto.getRandomValues = (array) => require('node:crypto').randomBytes(array.length);`,
    });
    const source = `Promise.all([import('brwhash'), import('brwhash/tokens')]).then(([{ mac }, { keyring }]) => {
      const each = keyring([mac.generateKey()]).for('a'), [value, options] = ['é'.repeat(50), { expiresAt: 4e9 }];
      const link = each.signUrl('/report(1).pdf', options);
      console.log(
        each.verify(each.sign(value, options)).value === value,
        each.open(each.seal(value, options)).value === value,
        each.seal(value, options) !== each.seal(value, options),
        each.verifyUrl(link) !== null && each.verifyUrl(link.replace('1', '2')) === null,
      );
    });`;
    const flags = ['--require', './partial.cjs', `--input-type=${type}`, '-e', source];
    const result = node(flags, { cwd, env: { BRWHASH_BACKEND: 'wasm' } });
    expect(result).toMatchObject({ stdout: 'true true true true\n', stderr: '' });
  });

  test('hashes any string as its UTF-8 where there is no TextEncoder', () => {
    const edges = '\x7f\x80\u07ff\u0800\uffff\u{10000}\u{10ffff}\udc00\ud800';
    const texts = ['', 'é', 'plain ASCII, but more than twenty', edges, edges.repeat(2000)];
    const cwd = newProject({
      'bare.cjs': `delete globalThis.TextEncoder; globalThis.texts = ${JSON.stringify(texts)};`,
    });
    const source = `${PROLOGUES[type]} const { sha256, polyhash1305 } = backends[0].algorithms;
      for (const text of globalThis.texts) {
        const [key, bytes] = [new Uint8Array(16).fill(7), Buffer.from(text)];
        const byBits = polyhash1305.bits(key, text, 8 * bytes.length, 'hex');
        console.log(sha256(text, 'hex'), byBits === polyhash1305(key, bytes, 'hex'));
      }`;
    const flags = ['--require', './bare.cjs', `--input-type=${type}`, '-e', source];
    expect(node(flags, { cwd })).toMatchObject({
      stdout: texts.map((text) => `${hash('sha256', text)} true\n`).join(''),
      stderr: '',
    });
  });
});
