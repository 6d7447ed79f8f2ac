// The peers that need nothing of Node's, each through its fastest ordinary calls.

import { equalBytes } from '@noble/ciphers/utils.js';
import { load, loadSodium, type Version, versionOf } from '../packages.js';
import type { Bytes } from '../peer.js';
import { ownedName } from '../words.js';
import { type Claims, utf8Of } from './inputs.js';
import type { Codec, Derive, Encoder, Hash, Platform, Sealer, Sha2 } from './platform.js';
import { adapted, type Data, type Offer, type Pair } from './ways.js';

/** Returns a function that makes the offers of one library. */
export const offersOf =
  (library: string, version: Version) =>
  <T>(algorithm: string, start: Offer<T>['load'], call?: string): Offer<T> => ({
    ...{ library, version, algorithm, load: start },
    call: call ?? ownedName({ library, algorithm }),
  });

const byNoble = offersOf('noble', versionOf('@noble/hashes'));
const bySodium = offersOf('libsodium.js', versionOf('libsodium-wrappers-sumo'));

export const bitsOf = (algorithm: Sha2): 256 | 512 => (algorithm.endsWith('256') ? 256 : 512);
export const isKeyed = (algorithm: string): boolean => !algorithm.startsWith('sha');

/** Returns a function that gives one array, large enough for the UTF-8 of the text. */
export function reusedArray<T extends Uint8Array>(
  make: (length: number) => T,
): (text: string) => T {
  let array = make(0);
  return ({ length }) => {
    if (array.length < 3 * length) array = make(3 * length);
    return array;
  };
}

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
const arrayFor = reusedArray((length) => new Uint8Array(new ArrayBuffer(length)));

export const ENCODE_INTO: Encoder = {
  library: 'TextEncoder',
  call: 'encodeInto',
  encode(text) {
    const array = arrayFor(text);
    return new Uint8Array(array.buffer, 0, encoder.encodeInto(text, array).written);
  },
};

/** The bytes last until the next call. */
export const briefBytes = (data: Data): Bytes =>
  typeof data === 'string' ? ENCODE_INTO.encode(data) : data;

const hashFrom = (digest: (pieces: readonly Data[]) => Uint8Array, codec: Codec): Hash => ({
  once: (data, encoding) => codec.encode(digest([data]), encoding),
  verify: (data, tag) => equalBytes(digest([data]), codec.decode(tag, 'hex')),
  inPieces: digest,
});

/** It makes an HMAC only through a promise, so it is no peer where each call brings its key. */
export const inHashWasm = (algorithm: Sha2, codec: Codec): Offer<Hash> =>
  offersOf('hash-wasm', versionOf('hash-wasm'))(algorithm, async (key) => {
    const module = await load('hash-wasm');
    const plain = module[`createSHA${bitsOf(algorithm)}`]();
    const hasher = await (isKeyed(algorithm) ? module.createHMAC(plain, key) : plain);
    return hashFrom((pieces) => {
      hasher.init();
      for (const piece of pieces) hasher.update(briefBytes(piece));
      return hasher.digest('binary');
    }, codec);
  });

export const inNoble = (algorithm: Sha2, codec: Codec, secret?: string): Offer<Hash> =>
  byNoble(algorithm, async (key) => {
    const { hmac } = await load('@noble/hashes/hmac.js');
    const hash = (await load('@noble/hashes/sha2.js'))[`sha${bitsOf(algorithm)}`];
    const prepared = isKeyed(algorithm) ? hmac.create(hash, key) : hash.create();
    return hashFrom((pieces) => {
      const hasher = secret ? hmac.create(hash, briefBytes(secret)) : prepared.clone();
      for (const piece of pieces) hasher.update(briefBytes(piece));
      return hasher.digest();
    }, codec);
  });

export const NOBLE_DERIVER = byNoble(
  'hmacSha256',
  async (): Promise<Derive> => {
    const { hkdf } = await load('@noble/hashes/hkdf.js');
    const { sha256 } = await load('@noble/hashes/sha2.js');
    return (secret, salt, info) => hkdf(sha256, utf8Of(secret), utf8Of(salt), utf8Of(info), 32);
  },
  "noble's hkdf",
);

export const JOSE_JWTS: Offer<Pair<Claims, string>> = offersOf('jose', versionOf('jose'))(
  'hmacSha256',
  async (key) => {
    const { jwtVerify, SignJWT } = await load('jose');
    const method = { name: 'HMAC', hash: 'SHA-256' };
    const secret = await crypto.subtle.importKey('raw', key, method, false, ['sign', 'verify']);
    return {
      forth: (claims: Claims) =>
        new SignJWT(claims)
          .setProtectedHeader({ alg: 'HS256' })
          .setIssuedAt()
          .setExpirationTime('1h')
          .sign(secret),
      back: async (token: string) => (await jwtVerify(token, secret)).payload,
    };
  },
  'jose',
);

export const JOSE = adapted(
  JOSE_JWTS,
  ({ forth, back }): Pair<string> => ({
    forth: (sub) => forth({ sub }),
    back: async (token) => ((await back(token)) as Claims).sub,
  }),
);

export const SEALERS: readonly Offer<Sealer>[] = [
  bySodium('xchacha20poly1305', async (key) => {
    const sodium = await loadSodium();
    const encrypt = (nonce: Uint8Array, data: Data): Uint8Array =>
      sodium.crypto_aead_xchacha20poly1305_ietf_encrypt(briefBytes(data), null, null, nonce, key);
    return {
      encrypt,
      forth(data) {
        // Its own randombytes_buf asks the runtime for each byte.
        const nonce = crypto.getRandomValues(new Uint8Array(24));
        const ciphertext = encrypt(nonce, data);
        const sealed = new Uint8Array(24 + ciphertext.length);
        sealed.set(nonce);
        sealed.set(ciphertext, 24);
        return sealed;
      },
      back(sealed) {
        const [nonce, rest] = [sealed.subarray(0, 24), sealed.subarray(24)];
        return sodium.crypto_aead_xchacha20poly1305_ietf_decrypt(null, rest, null, nonce, key);
      },
    };
  }),
  offersOf('noble', versionOf('@noble/ciphers'))('xchacha20poly1305', async (key) => {
    const { xchacha20poly1305 } = await load('@noble/ciphers/chacha.js');
    const { managedNonce } = await load('@noble/ciphers/utils.js');
    const managed = managedNonce(xchacha20poly1305)(key);
    return {
      encrypt: (nonce, text) => xchacha20poly1305(key, nonce).encrypt(briefBytes(text)),
      forth: (data) => managed.encrypt(briefBytes(data)) as Bytes,
      back: (sealed) => managed.decrypt(sealed),
    };
  }),
];

export const sodiumTokens = ({ encode, decode }: Codec): Offer<Pair<string>> =>
  bySodium(
    'xsalsa20poly1305',
    async (key) => {
      const sodium = await loadSodium();
      return {
        forth(value) {
          const nonce = crypto.getRandomValues(new Uint8Array(24));
          const box = sodium.crypto_secretbox_easy(briefBytes(value), nonce, key);
          return `${encode(box, 'base64')};${encode(nonce, 'base64')}`;
        },
        back(token) {
          const [box, nonce] = token.split(';').map((part) => decode(part, 'base64'));
          return decoder.decode(sodium.crypto_secretbox_open_easy(box, nonce, key));
        },
      };
    },
    "libsodium.js's secretbox, in Base64",
  );

/** TypeScript does not know these yet. */
export const Modern = Uint8Array as unknown as {
  fromHex(text: string): Uint8Array;
  fromBase64(text: string, options?: { alphabet: string }): Uint8Array;
};

export const decoders: Platform['decoders'] = (encoding) => {
  const method = encoding === 'hex' ? 'fromHex' : 'fromBase64';
  const builtIn = offersOf('Uint8Array', null)(
    encoding,
    () => (text: string) => Modern[method](text),
    `Uint8Array.${method}`,
  );
  const inSodium = bySodium(
    encoding,
    async () => {
      const sodium = await loadSodium();
      const { ORIGINAL } = sodium.base64_variants;
      return (text: string) =>
        encoding === 'hex' ? sodium.from_hex(text) : sodium.from_base64(text, ORIGINAL);
    },
    `libsodium.js's from_${encoding}, constant-time`,
  );
  return [
    ...(method in Uint8Array ? [builtIn] : []),
    inSodium,
    ...(encoding === 'hex'
      ? [
          byNoble(
            'hex',
            async () => (await load('@noble/hashes/utils.js')).hexToBytes,
            "noble's hexToBytes",
          ),
        ]
      : []),
  ];
};
