// The codecs and peers of Node, Bun and Deno.

import { Buffer } from 'node:buffer';
import { createHash, createHmac, createSecretKey, hkdfSync, timingSafeEqual } from 'node:crypto';
import { hash, OPENSSL } from '../libraries/node.js';
import { load, versionOf } from '../packages.js';
import type { Bytes, Peer } from '../peer.js';
import type { Claims } from './inputs.js';
import type { Codec, Derive, Encoder, Encoding, Hash, Platform, Sealer, Sha2 } from './platform.js';
import * as portable from './portable.js';
import type { Data, Offer, Pair } from './ways.js';

const { bitsOf, isKeyed, offersOf } = portable;

const byNode = offersOf('node:crypto', OPENSSL);
const bySodium = offersOf('sodium-native', versionOf('sodium-native'));

const codec: Codec = {
  encode: (bytes, encoding) => Buffer.from(bytes).toString(encoding),
  decode: (text, encoding) => Buffer.from(text, encoding),
};

const bufferFor = portable.reusedArray((length) => Buffer.allocUnsafeSlow(length));

const BUFFER_WRITE: Encoder = {
  library: 'Buffer',
  call: "Buffer's write",
  encode(text) {
    const buffer = bufferFor(text);
    return new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.write(text));
  },
};

interface Hasher {
  update(data: Data): Hasher;
  digest(): Uint8Array;
  digest(encoding: Encoding): string;
}

const hashFrom = (create: () => Hasher): Hash => ({
  once: (data, encoding) => create().update(data).digest(encoding),
  verify: (data, tag) => timingSafeEqual(create().update(data).digest(), Buffer.from(tag, 'hex')),
  inPieces(pieces) {
    const hasher = create();
    for (const piece of pieces) hasher.update(piece);
    return hasher.digest();
  },
});

const inNode = (algorithm: Sha2, secret?: string): Offer<Hash> =>
  byNode(algorithm, (key): Hash => {
    const name = `sha${bitsOf(algorithm)}`;
    if (isKeyed(algorithm)) {
      const ready = secret ?? createSecretKey(key);
      return hashFrom(() => createHmac(name, ready));
    }
    return {
      ...hashFrom(() => createHash(name)),
      once: (data, encoding) => hash(name, data, encoding),
    };
  });

interface BunHasher {
  new (name: string, key?: Data): Hasher;
  hash(name: string, data: Data, encoding: Encoding): string;
}

function inBun(algorithm: Sha2, secret?: string): Offer<Hash>[] {
  const { Bun } = globalThis as { Bun?: { CryptoHasher: BunHasher } };
  if (Bun === undefined) return [];
  const [{ CryptoHasher }, name] = [Bun, `sha${bitsOf(algorithm)}`];
  const load = (key: Bytes): Hash =>
    isKeyed(algorithm)
      ? hashFrom(() => new CryptoHasher(name, secret ?? key))
      : {
          ...hashFrom(() => new CryptoHasher(name)),
          once: (data, encoding) => CryptoHasher.hash(name, data, encoding),
        };
  return [offersOf('Bun.CryptoHasher', process.versions.bun ?? null)(algorithm, load)];
}

const COOKIES = offersOf('cookie-signature', versionOf('cookie-signature'))(
  'hmacSha256',
  async (key): Promise<Pair<string>> => {
    const { sign, unsign } = (await load('cookie-signature')).default;
    const secret = createSecretKey(key);
    return { forth: (value) => sign(value, secret), back: (token) => unsign(token, secret) };
  },
  'cookie-signature',
);

const FAST_JWT = offersOf('fast-jwt', versionOf('fast-jwt'))(
  'hmacSha256',
  async (bytes): Promise<Pair<Claims, string>> => {
    const { createSigner, createVerifier } = await load('fast-jwt');
    const key = Buffer.from(bytes);
    return {
      forth: createSigner({ key, algorithm: 'HS256', expiresIn: 3_600_000 }),
      back: createVerifier({ key, algorithms: ['HS256'], cache: false }),
    };
  },
  'fast-jwt, with no cache',
);

// sodium-native only fills arrays. Its users take new ones from `Buffer`'s pool.
const SEALER = bySodium('xchacha20poly1305', async (key): Promise<Sealer> => {
  const sodium = (await load('sodium-native')).default;
  const encrypt = sodium.crypto_aead_xchacha20poly1305_ietf_encrypt;
  const decrypt = sodium.crypto_aead_xchacha20poly1305_ietf_decrypt;
  return {
    encrypt(nonce, text) {
      const plaintext = Buffer.from(text);
      const ciphertext = Buffer.allocUnsafe(plaintext.length + 16);
      encrypt(ciphertext, plaintext, null, null, nonce, key);
      return ciphertext;
    },
    forth(data) {
      const plaintext = typeof data === 'string' ? Buffer.from(data) : data;
      const sealed = Buffer.allocUnsafe(plaintext.length + 40);
      const nonce = sealed.subarray(0, 24);
      sodium.randombytes_buf(nonce);
      encrypt(sealed.subarray(24), plaintext, null, null, nonce, key);
      return sealed;
    },
    back(sealed) {
      const plaintext = Buffer.allocUnsafe(sealed.length - 40);
      decrypt(plaintext, null, sealed.subarray(24), null, sealed.subarray(0, 24), key);
      return plaintext;
    },
  };
});

/** The format of @fastify/secure-session. */
const SESSIONS = bySodium(
  'xsalsa20poly1305',
  async (key): Promise<Pair<string>> => {
    const sodium = (await load('sodium-native')).default;
    return {
      forth(value) {
        const [plaintext, nonce] = [Buffer.from(value), Buffer.allocUnsafe(24)];
        const box = Buffer.allocUnsafe(plaintext.length + 16);
        sodium.randombytes_buf(nonce);
        sodium.crypto_secretbox_easy(box, plaintext, nonce, key);
        return `${box.toString('base64')};${nonce.toString('base64')}`;
      },
      back(token) {
        const [box, nonce] = token.split(';').map((part) => Buffer.from(part, 'base64'));
        const plaintext = Buffer.allocUnsafe(box.length - 16);
        return (
          sodium.crypto_secretbox_open_easy(plaintext, box, nonce, key) && plaintext.toString()
        );
      },
    };
  },
  "sodium-native's secretbox, in Base64",
);

const derive: Derive = (secret, salt, info) => hkdfSync('sha256', secret, salt, info, 32);

export const nodePlatform = (peers: readonly Peer[]): Platform => ({
  peers,
  builtIn: 'node:crypto',
  encoders: [BUFFER_WRITE, portable.ENCODE_INTO],
  decoders: (encoding) => [
    offersOf('Buffer', null)(
      encoding,
      () => (text: string) => Buffer.from(text, encoding),
      'Buffer.from',
    ),
    ...portable.decoders(encoding),
  ],
  hashes: (algorithm, secret) => [
    inNode(algorithm, secret),
    ...inBun(algorithm, secret),
    ...(secret ? [] : [portable.inHashWasm(algorithm, codec)]),
  ],
  derivers: [portable.NOBLE_DERIVER, byNode('hmacSha256', () => derive, 'hkdfSync')],
  signers: [COOKIES, portable.JOSE],
  jwts: [FAST_JWT, portable.JOSE_JWTS],
  sealers: [SEALER, ...portable.SEALERS],
  tokenSealers: [SESSIONS],
});
