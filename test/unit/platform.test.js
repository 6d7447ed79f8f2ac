// Where WebAssembly was taken for want of an addon, the platform's SHA-2 stands in for long messages.
import { hmac } from '@noble/hashes/hmac.js';
import { sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import * as root from 'brwhash';
import { backends } from 'brwhash/backends';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { detached, hex, pattern, utf8 } from '../support/bytes.js';
import { inNode } from '../support/hosts.js';

const MIB = 2 ** 20;
const key = pattern('lcg', 32);
const long = pattern('lcg', 100_001);
const KEYS = [key, 'é', pattern('lcg', 200), pattern('lcg', 5000), 'k'.repeat(5000)];
const bytesOf = (data) => (typeof data === 'string' ? utf8(data) : data);
const isWiped = (bytes) => bytes.every((byte) => byte === 0);

afterEach(() => vi.restoreAllMocks());

/** In Node, a copy that has neither the addon nor node:crypto. */
function loadForWeb() {
  if (!inNode) return root;
  const copy = inNode.loadWithoutAddon();
  const { getBuiltinModule } = process;
  process.getBuiltinModule = undefined;
  for (const each of [copy.hmacSha256, copy.hmacSha384, copy.hmacSha512]) each(key, '');
  for (const each of [copy.sha256, copy.sha384, copy.sha512]) each('');
  process.getBuiltinModule = getBuiltinModule;
  return copy;
}

const web = loadForWeb();
const node = inNode?.loadWithoutAddon();
const named = [...backends.map((each) => each.algorithms), inNode?.loadOn('wasm-simd128')].filter(
  Boolean,
);

describe.each(Object.entries({ web, ...(node && { node }) }))('with the %s platform', (_, copy) => {
  test.each([
    [256, sha256],
    [384, sha384],
    [512, sha512],
  ])('SHA-%i and its HMAC are right on either side of each limit', async (bits, reference) => {
    const [plain, keyed] = [copy[`sha${bits}`], copy[`hmacSha${bits}`]];
    const messages = [4095, 4096, 2 ** 15 - 1, 2 ** 15, long.length].flatMap((length) => [
      long.subarray(-length),
      `a${'😀'.repeat(length >> 1)}`,
    ]);
    for (const [i, message] of messages.entries()) {
      const own = KEYS[i % KEYS.length];
      const digest = reference(bytesOf(message));
      const tag = hmac(reference, bytesOf(own), bytesOf(message));
      const prepared = keyed.withKey(own);
      expect([plain(message), await plain.async(message)]).toStrictEqual([digest, digest]);
      expect([
        keyed(own, message),
        prepared(message, new Uint8Array(bits / 8)),
        prepared.create().update(message).clone().digest(),
        prepared.batch([message]),
        await keyed.async(own, message),
        await prepared.async(message),
        await prepared.async([message, '']),
      ]).toStrictEqual(Array(7).fill(tag));
      const short = keyed.truncated(17);
      expect([short(own, message), await short.async(own, message)]).toStrictEqual(
        Array(2).fill(tag.slice(0, 17)),
      );
      expect(await keyed.verifyAsync(own, message, hex(tag))).toBe(true);
      expect([tag, digest].map((each) => prepared.verify(message, each))).toEqual([true, false]);
    }
  });

  test('bytes may be of any kind', async () => {
    const buffers = [new ArrayBuffer(MIB), new ArrayBuffer(MIB, { maxByteLength: MIB })];
    if (globalThis.SharedArrayBuffer) buffers.push(new SharedArrayBuffer(MIB));
    for (const buffer of buffers) {
      const all = new Uint8Array(buffer).fill(7, 9);
      for (const [message, bytes] of [
        [buffer, all],
        [new DataView(buffer, 3), all.subarray(3)],
        [new Uint32Array(buffer, 8, 9000), all.subarray(8, 36_008)],
      ]) {
        const tag = hmac(sha256, key, bytes);
        expect(copy.hmacSha256(key, message)).toEqual(tag);
        expect(await copy.hmacSha256.async(key, message)).toEqual(tag);
      }
    }
  });

  test('what is refused stays refused', async () => {
    const { hmacSha256 } = copy;
    const text = `${'a'.repeat(70_000)}\ud800`;
    expect(() => hmacSha256(key, text)).toThrow('message must be well-formed');
    expect(hmacSha256.verify(key, text, hmacSha256(key, text.toWellFormed()))).toBe(false);
    await expect(hmacSha256.async(key, text)).rejects.toThrow('source must be well-formed');
    expect(copy.sha256(text)).toEqual(sha256(utf8(text)));
    expect(() => hmacSha256(key, 7)).toThrow('message must be a string');
    await expect(hmacSha256.async('', long)).rejects.toThrow('key must not be empty');

    const bytes = long.slice();
    const pending = hmacSha256.async(key, bytes);
    detached(bytes);
    await expect(pending).rejects.toThrow(/source (is|was) detached/);

    const [controller, output] = [new AbortController(), new Uint8Array(32)];
    const aborted = hmacSha256.async(key, long, { output, signal: controller.signal });
    controller.abort(7);
    await expect(aborted).rejects.toBe(7);
    expect(isWiped(output)).toBe(true);
  });

  test('the key is copied at once', async () => {
    const [own, prepared] = [key.slice(), copy.hmacSha256.withKey(key)];
    const pending = [copy.hmacSha256.async(own, long), prepared.async(long)];
    own.fill(0);
    prepared.destroy();
    expect(await Promise.all(pending)).toEqual(Array(2).fill(hmac(sha256, key, long)));
  });

  test("a prepared key's copy of the key is wiped with it", () => {
    const made = [];
    const construct = (Type, args) => made[made.push(new Type(...args)) - 1];
    vi.stubGlobal('Uint8Array', new Proxy(Uint8Array, { construct }));
    const prepared = copy.hmacSha256.withKey(key);
    vi.unstubAllGlobals();
    expect(made).toContainEqual(key);
    prepared.destroy();
    expect(made.every(isWiped)).toBe(true);
  });
});

describe('WebCrypto', () => {
  test('takes 16 MiB at a time, and the copy of the key is wiped', async () => {
    const [importKey, sign] = ['importKey', 'sign'].map((name) => vi.spyOn(crypto.subtle, name));
    const bytes = new Uint8Array(6 * MIB);
    const tags = await Promise.all([1, 2, 3].map(() => web.hmacSha256.async(key, bytes)));
    expect(tags).toEqual(Array(3).fill(hmac(sha256, key, bytes)));
    expect(sign).toHaveBeenCalledTimes(2);
    expect(importKey.mock.calls.map(([, raw]) => isWiped(raw))).toEqual([true, true]);
  });

  test('takes each of a run of messages', async () => {
    const digest = vi.spyOn(crypto.subtle, 'digest');
    const bytes = new Uint8Array(8 * MIB);
    for (let i = 0; i < 5; i++) await web.sha256.async(bytes);
    expect(digest).toHaveBeenCalledTimes(5);
  });

  test('is left alone by a back end that was asked for by name, and for progress', async () => {
    const digest = vi.spyOn(crypto.subtle, 'digest');
    for (const algorithms of named) await algorithms.sha256.async(long);
    await web.sha256.async(long, { onProgress() {} });
    expect(digest).not.toHaveBeenCalled();
  });
});

if (node) {
  test('node:crypto takes long messages and sources, unless a back end was asked for by name', async () => {
    const createHmac = vi.spyOn(process.getBuiltinModule('node:crypto'), 'createHmac');
    for (const { hmacSha256 } of [...named, node]) {
      expect(createHmac).not.toHaveBeenCalled();
      hmacSha256(key, long.subarray(0, 4095));
      hmacSha256(key, long);
      await hmacSha256.async(key, new Blob([long]));
      await expect(hmacSha256.async(key, [long, 7])).rejects.toThrow('a chunk of source');
    }
    expect(createHmac.mock.calls.map(([, raw]) => isWiped(raw))).toEqual([true, true, true]);
    for (const { value } of createHmac.mock.results)
      expect(() => value.update('')).toThrow('Digest already called');
  });
}
