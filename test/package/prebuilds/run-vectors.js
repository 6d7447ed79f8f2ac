// node test/package/prebuilds/run-vectors.js FOLDER TARGET [GLIBC] [--features=LIST] [--picks=LIST] [--quick]
//
// Runs the vectors through the package that is installed in FOLDER, on every native kernel that
// this CPU has. Fails unless they ran in prebuilds/TARGET.node, and on that glibc if one is given.
//
//   --features   all that the addon must detect of the CPU
//   --picks      ALGORITHM:TABLE, for the kernels that it must choose
//   --quick      leaves out long messages, and the back ends and kernels that it does not choose
//
// It needs no other package and starts no process, so it runs in a bare container or an emulator.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { hex, messageOf } from '../../support/bytes.js';
import { readCases } from '../../support/cases.js';
import { holdsOn } from '../../support/cipher-cases.js';
import { underAnyKey, underNonce } from '../../support/shapes.js';
import { writeRequest } from '../../support/slot.js';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { features: { type: 'string' }, picks: { type: 'string' }, quick: { type: 'boolean' } },
});
const [folder, target, glibc] = positionals;
assert(target, 'usage: node test/package/prebuilds/run-vectors.js FOLDER TARGET [GLIBC] [OPTION…]');
const require = createRequire(resolve(folder, 'user.js'));

const opened = [];
const { dlopen } = process;
process.dlopen = (holder, path) => {
  dlopen(holder, path);
  opened.push({ file: basename(path), addon: holder.exports });
};

/** A fresh copy of the package, with these settings. */
function load(backend, disabled) {
  for (const path of Object.keys(require.cache)) delete require.cache[path];
  Object.assign(process.env, { BRWHASH_BACKEND: backend, BRWHASH_DISABLE: disabled });
  return require('brwhash');
}

const bytes = (text) => Uint8Array.from(Buffer.from(text, 'hex'));

function algorithmOf(brwhash, { file, prime, streams, hash, nonce }) {
  if (file === 'decbrwhash-streams') return brwhash.decbrwhash({ prime, streams });
  if (file === 'wegman-carter')
    return underNonce(brwhash.wegmanCarter(brwhash[hash]), bytes(nonce));
  return underAnyKey(brwhash[file === 'rfc8439' ? 'poly1305' : (hash ?? file)]);
}

/** The digest in hex, by each of the addon's ways in. */
function digestsOf(algorithm, { key, message, bits }) {
  if (bits !== undefined) return [algorithm.bits(key, message, bits, 'hex')];
  const output = () => new Uint8Array(algorithm.outputLength);
  const digests = [algorithm(key, message, 'hex'), hex(algorithm(key, message, output()))];
  if (algorithm.withKey) digests.push(hex(algorithm.withKey(key)(message)));
  if (algorithm.batch) digests.push(...algorithm.batch(key, [message, message], 'hex'));
  if (!Array.isArray(message)) {
    const [head, tail] = [message.subarray(0, 7), message.subarray(7)];
    digests.push(algorithm.create(key).update(head).update(tail).digest('hex'));
  }
  return digests;
}

const unforced = load('', '');
assert.match(unforced.backend().name, /^native-/, unforced.backend().reason);
const [{ file, addon }] = opened;
assert.equal(file, `${target}.node`);
if (glibc) assert.equal(process.report.getReport().header.glibcVersionRuntime, glibc);
if (values.features) assert.deepEqual(addon.features(), values.features.split(','));
for (const pick of values.picks?.split(',') ?? []) {
  const [name] = pick.split(':');
  assert.equal(`${name}:${addon.bind(unforced.backend().name, name).table}`, pick);
}

// The portable kernels would pass the vectors too, so each feature must be seen to bring its own.
if (process.arch === 'arm64') {
  assert.deepEqual(addon.backends(), ['native-neon', 'native-portable']);
  assert.deepEqual(addon.backends('asimd'), ['native-portable']);
  assert.equal(unforced.backend().name, 'native-neon');
  for (const [feature, name, table] of [
    ['asimd', 'mac', 'neon'],
    ['asimd', 'highwayhash64', 'neon'],
    ['pmull', 'hash2l128', 'pmull'],
    ['sha2', 'sha256', 'arm_sha256'],
    ['sha512', 'sha512', 'arm_sha512'],
  ]) {
    const best = (disabled) => addon.bind(addon.backends(disabled)[0], name, disabled).table;
    assert.equal(best(''), addon.features().includes(feature) ? table : 'portable');
    assert.equal(best(feature), 'portable');
    assert.equal(addon.bind('native-portable', name, '').table, 'portable');
  }
}

// The package tries both of Linux's addons, so the one for the other C library must be refused.
if (process.platform === 'linux') {
  const other = target.endsWith('-musl') ? target.replace('-musl', '') : `${target}-musl`;
  const path = join(require.resolve('brwhash/package.json'), `../prebuilds/${other}.node`);
  assert.throws(() => dlopen({ exports: {} }, path), { code: 'ERR_DLOPEN_FAILED' });
}

const isWanted = ({ length }) => !(values.quick && length > 20_000);
const cases = readCases()
  .filter(isWanted)
  .map((item) => ({
    ...item,
    key: bytes(item.key),
    message: messageOf(item, bytes),
  }));
assert(cases.length > 0);
const cipherCases = JSON.parse(
  readFileSync(new URL('../../vectors/ciphers.json', import.meta.url)),
);
const tables = new Set();
// Taking away one feature at a time uncovers the kernels of older CPUs.
for (const disabled of values.quick ? [''] : ['', ...addon.features()]) {
  for (const backend of addon.backends(disabled).slice(0, values.quick ? 1 : undefined)) {
    const names = Object.keys(unforced.algorithms);
    const used = names.map((name) => addon.bind(backend, name, disabled).table);
    if (disabled !== '' && used.every((table, i) => tables.has(`${table} ${names[i]}`))) continue;
    for (const [i, table] of used.entries()) tables.add(`${table} ${names[i]}`);

    const brwhash = load(backend, disabled);
    assert.equal(brwhash.backend().name, backend);
    for (const [i, item] of cipherCases.entries()) {
      assert(holdsOn(brwhash, item, bytes), `case ${i} of ciphers.json on ${backend}`);
    }
    for (const item of cases) {
      for (const digest of digestsOf(algorithmOf(brwhash, item), item)) {
        // RFC 4231 gives only the start of one tag.
        const shown = item.file === 'rfc4231' ? digest.slice(0, item.digest.length) : digest;
        const place = `case ${item.index} of ${item.file}.json on ${backend}`;
        assert.equal(shown, item.digest, `${place}${disabled && ` without ${disabled}`}`);
      }
    }
  }
}

// The count of threads is forced, and each call has all the time that it wants.
const long = Buffer.alloc(2 ** 22 + 5, 'an odd period');
for (const backend of addon.backends()) {
  const { start, share, updateArray, finish } = addon.bind(backend, 'mac');
  const [key, state, tag] = [32, 2 ** 15, 16].map((size) => new Uint8Array(size));
  const slot = writeRequest({ key: key.fill(1) });
  start(slot, undefined, state);
  assert.equal(share(state, 1e9, 4, long), 2 ** 22);
  updateArray(slot, state, long.subarray(2 ** 22));
  finish(state, 0, tag);
  assert.deepEqual(tag, unforced.mac(key, long), `threads on ${backend}`);
}
// This counts the CPUs, and on Linux has the threads read a file.
const temporary = mkdtempSync(join(tmpdir(), 'brwhash-'));
const url = pathToFileURL(join(temporary, 'long'));
writeFileSync(url, long);
const sign = unforced.mac.withKey(new Uint8Array(32).fill(1));
const tags = [await sign.async(long), await sign.async(url)];
rmSync(temporary, { recursive: true });
assert.deepEqual(tags, [sign(long), sign(long)]);

// Each system has its own source of nonces. The runtime's, which would stand in, is taken away.
load('', '');
Object.defineProperty(globalThis, 'crypto', { value: undefined });
const sessions = require('brwhash/tokens')
  .keyring(['s'.repeat(32)])
  .for('session');
const value = 'Zoë, 山田 and 😀 '.repeat(40);
const tokens = Array.from({ length: 20 }, () => sessions.seal(value, { expiresIn: Infinity }));
for (const token of tokens) assert.equal(sessions.open(token).value, value);
for (let digit = 1; digit <= 32; digit++) {
  assert(new Set(tokens.map((token) => token[digit])).size > 4, 'a part of the nonce repeats');
}
assert.equal(
  unforced.sha256(value, 'base64'),
  Buffer.from(unforced.sha256(value)).toString('base64'),
);

const kernels = new Set([...tables].map((pair) => pair.split(' ')[0]));
console.log(
  `${cases.length} vectors agree on ${addon.backends().join(' and ')}, ` +
    `with the kernels ${[...kernels].sort().join(', ')}`,
);
