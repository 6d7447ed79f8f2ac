// Against other libraries, which share no code with this package or its references.
import fc from 'fast-check';
import { HighwayHash, WasmHighwayHash } from 'highwayhasher';
import sodium from 'sodium-native';
import { expect, test } from 'vitest';
import { xchacha20Block } from '../../reference/chacha20.js';
import { bytesOf, holds, messages } from '../../support/arbitraries.js';
import { hex } from '../../support/bytes.js';
import { allGive, named } from '../../support/candidates.js';

const keys = fc.oneof(bytesOf(fc.constant(32)), fc.uint8Array({ minLength: 32, maxLength: 32 }));

test('poly1305 gives the tags of sodium-native', () => {
  const poly1305 = named.find(({ name }) => name === 'poly1305');
  holds(3000, keys, messages, (key, message) => {
    const tag = new Uint8Array(16);
    sodium.crypto_onetimeauth(tag, message, key);
    allGive(poly1305, hex(tag), key, message);
  });
});

test('siphash24 gives the digests of sodium-native', () => {
  const siphash24 = named.find(({ name }) => name === 'siphash24');
  holds(3000, keys, messages, (longKey, message) => {
    const [key, digest] = [longKey.subarray(16), new Uint8Array(8)];
    sodium.crypto_shorthash(digest, message, key);
    allGive(siphash24, hex(digest), key, message);
  });
});

test.each([64, 128, 256])('highwayhash%i gives the digests of highwayhasher', async (bits) => {
  const ours = named.find(({ name }) => name === `highwayhash${bits}`);
  // Its addon is built for a few systems only.
  const peer = await HighwayHash.loadModule().catch(() => WasmHighwayHash.loadModule());
  holds(1500, keys, messages, (key, message) => {
    allGive(ours, hex(peer[`hash${bits}`](key, message)), key, message);
  });
});

test("the reference's pad is the XChaCha20 key stream of sodium-native", () => {
  holds(100, keys, bytesOf(fc.constant(24)), (key, nonce) => {
    const stream = new Uint8Array(64);
    sodium.crypto_stream_xchacha20(stream, nonce, key);
    expect(xchacha20Block(key, nonce)).toEqual(stream);
  });
});
