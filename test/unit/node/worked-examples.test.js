// The worked examples of docs/algorithms.md: each step by the plain definitions, each result by the package.
import { hkdfSync } from 'node:crypto';
import { mac, macFields, xchacha20poly1305 } from 'brwhash';
import { chunks } from 'brwhash/chunks';
import { keyring } from 'brwhash/tokens';
import { expect, test } from 'vitest';
import { decbrwhash, streamsOf } from '../../reference/brw.js';
import { chacha20Block } from '../../reference/chacha20.js';
import { hex, pattern, utf8 } from '../../support/bytes.js';
import { blocksIn } from '../../support/docs.js';

const key = pattern('count', 32);
const derived = (salt, info) => hex(new Uint8Array(hkdfSync('sha256', key, salt, info, 32)));

/** The lines `name = value`, less any remark after two spaces. */
const [ofMac, ofFields, ofToken, ofSealed, ofStream] = blocksIn('docs/algorithms.md', 'text').map(
  (block) =>
    Object.fromEntries(
      Array.from(block.matchAll(/^(\S+) += (.*?)(?: {2}.*)?$/gm), ([, name, value]) => [
        name,
        value,
      ]),
    ),
);

function stepsOf(label, message) {
  const D = chacha20Block(key, utf8(`\0\0\0\0${label}`));
  const hash = hex(decbrwhash(1305, 4)(D.slice(0, 16), message));
  return { D, steps: { 'D[0..16]': hex(D.slice(0, 16)), 'D[32..64]': hex(D.slice(32)), hash } };
}

test('mac', () => {
  const message = pattern('count', 300);
  const { D, steps } = stepsOf('brwhash-mac1', message);
  const [Q1, Q2, Q3, Q4] = streamsOf(1305, 4)(D.slice(0, 16), message).map(
    (Q) => `0x${Q.toString(16)}`,
  );
  expect(ofMac).toEqual({ ...steps, Q1, Q2, Q3, Q4, tag: mac(key, message, 'hex') });
});

test('macFields', () => {
  const { steps } = stepsOf(
    'brwhash-vec1',
    Buffer.from(ofFields.message.replaceAll(' ', ''), 'hex'),
  );
  expect(ofFields).toEqual({
    ...steps,
    message: '505554 0300000000000000 0000000000000000 2f61 0200000000000000',
    tag: macFields(key, ['PUT', '', '/a'], 'hex'),
  });
});

test('a token', () => {
  const K = derived('', 'brwhash token 1 session');
  expect(ofToken).toEqual({
    K,
    tag: macFields(Buffer.from(K, 'hex'), ['user=7', '4102444800', 'GET'], 'hex'),
    token: keyring([key])
      .for('session')
      .sign('user=7', { expiresAt: 4102444800, bind: ['GET'] }),
  });
});

test('a sealed token', () => {
  const { K, aad, sealed } = Object.fromEntries(
    Object.entries(ofSealed).map(([name, text]) => [
      name,
      Buffer.from(text.replaceAll(' ', ''), 'hex'),
    ]),
  );
  const nonce = Buffer.alloc(24, 0xaa);
  expect(hex(K)).toBe(derived('', 'brwhash sealed token 1 session'));
  expect(hex(sealed)).toBe(hex(xchacha20poly1305.encrypt(K, nonce, 'user=7', { aad })));
  expect(ofSealed.token).toBe(`4102444800.${Buffer.concat([nonce, sealed]).toString('base64url')}`);
  expect(
    keyring([key])
      .for('session')
      .open(ofSealed.token, { bind: ['GET'] }).value,
  ).toBe('user=7');
});

test('a signed stream', () => {
  const header = Uint8Array.of(...utf8('brwstrm1'), 0, 4, 0, 0, ...new Uint8Array(32).fill(0xaa));
  const [data, { tag }] = [pattern('count', 1030), chunks(key, { context: 'v1', header })];
  expect({ ...ofStream, header: ofStream.header.replaceAll(' ', '') }).toEqual({
    header: hex(header),
    K: derived(header, 'brwhash stream 1 v1'),
    T0: hex(tag(0, data.subarray(0, 1024), false)),
    T1: hex(tag(1, data.subarray(1024), true)),
  });
});
