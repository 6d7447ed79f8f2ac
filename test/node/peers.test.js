// Against libsodium, which shares no code with this package or its references.
import fc from 'fast-check';
import sodium from 'sodium-native';
import { expect, test } from 'vitest';
import { xchacha20Block } from '../reference/chacha20.js';
import { bytesOf, holds, messages } from '../support/arbitraries.js';
import { hex } from '../support/bytes.js';
import { allGive, named } from '../support/candidates.js';

const keys = fc.oneof(bytesOf(fc.constant(32)), fc.uint8Array({ minLength: 32, maxLength: 32 }));

test('poly1305 gives the tags of sodium-native', () => {
  const poly1305 = named.find(({ name }) => name === 'poly1305');
  holds(3000, keys, messages, (key, message) => {
    const tag = new Uint8Array(16);
    sodium.crypto_onetimeauth(tag, message, key);
    allGive(poly1305, hex(tag), key, message);
  });
});

test("the reference's pad is the XChaCha20 key stream of sodium-native", () => {
  holds(100, keys, bytesOf(fc.constant(24)), (key, nonce) => {
    const stream = new Uint8Array(64);
    sodium.crypto_stream_xchacha20(stream, nonce, key);
    expect(xchacha20Block(key, nonce)).toEqual(stream);
  });
});
