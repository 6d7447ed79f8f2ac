// The peers that run both in Node and in a browser, each through its fastest documented call.
import { poly1305 } from '@noble/ciphers/_poly1305.js';
import { ghash } from '@noble/ciphers/_polyval.js';
import { blake3 } from '@noble/hashes/blake3.js';
import { hmac } from '@noble/hashes/hmac.js';
import { sha256, sha512 } from '@noble/hashes/sha2.js';
import type { IHasher } from 'hash-wasm';
import type { HashCreator } from 'highwayhasher';
import {
  type Bytes,
  type Call,
  type Entry,
  EVERY_SHA2,
  HIGHWAY,
  library,
  type Peer,
  SHA2,
  VERSIONS,
} from '../peer.js';
import { gcmTag, NONCE } from '../references.js';

export const webCryptoHmac =
  (hash: string) =>
  async (key: Bytes): Promise<(message: BufferSource) => Promise<ArrayBuffer>> => {
    const { subtle } = crypto;
    const ready = await subtle.importKey('raw', key, { name: 'HMAC', hash }, false, ['sign']);
    return (message) => subtle.sign('HMAC', ready, message);
  };

const webCrypto = library('WebCrypto', null, [
  ...EVERY_SHA2.flatMap((bits): Entry[] => {
    const hash = `SHA-${bits}`;
    return [
      {
        algorithm: `sha${bits}`,
        call: 'await subtle.digest(name, message)',
        start: () => {
          const { subtle } = crypto;
          return (message) => subtle.digest(hash, message);
        },
      },
      {
        algorithm: `hmacSha${bits}`,
        call: "await subtle.sign('HMAC', importedKey, message)",
        start: webCryptoHmac(hash),
      },
    ];
  }),
  ...['ghash', 'gmac'].map(
    (algorithm): Entry => ({
      algorithm,
      call: 'await subtle.encrypt, AES-GCM with the message as associated data',
      reference: gcmTag,
      async start(key) {
        const [{ subtle }, empty] = [crypto, new Uint8Array(0)];
        const ready = await subtle.importKey('raw', key, 'AES-GCM', false, ['encrypt']);
        return (additionalData) =>
          subtle.encrypt({ name: 'AES-GCM', iv: NONCE, additionalData }, ready, empty);
      },
    }),
  ),
]);

function inSodium(
  algorithm: string,
  name: `crypto_${'onetimeauth' | 'shorthash' | `${'hash_' | 'auth_hmac'}sha${256 | 512}`}`,
): Entry {
  const isKeyed = !name.startsWith('crypto_hash');
  return {
    algorithm,
    call: `${name}(message${isKeyed ? ', key' : ''})`,
    async start(longKey) {
      const { default: sodium } = await import('libsodium-wrappers-sumo');
      await sodium.ready;
      const hash = sodium[name] as (message: Uint8Array, key?: Uint8Array) => Uint8Array;
      const key = longKey.subarray(0, 32);
      return isKeyed ? (message) => hash(message, key) : (message) => hash(message);
    },
  };
}

const libsodium = library('libsodium.js', VERSIONS['libsodium-wrappers-sumo'], [
  inSodium('poly1305', 'crypto_onetimeauth'),
  inSodium('siphash24', 'crypto_shorthash'),
  ...SHA2.map((bits) => inSodium(`sha${bits}`, `crypto_hash_sha${bits}`)),
  ...SHA2.map((bits) => inSodium(`hmacSha${bits}`, `crypto_auth_hmacsha${bits}`)),
]);

const noble = [
  ...library('noble', VERSIONS['@noble/ciphers'], [
    {
      algorithm: 'poly1305',
      call: 'poly1305(message, key)',
      start: (key) => (message) => poly1305(message, key),
    },
    {
      algorithm: 'ghash',
      call: 'ghash(message, key)',
      start: (key) => (message) => ghash(message, key),
    },
  ]),
  ...library('noble', VERSIONS['@noble/hashes'], [
    ...SHA2.flatMap((bits): Entry[] => {
      const hash = { 256: sha256, 512: sha512 }[bits];
      return [
        { algorithm: `sha${bits}`, call: `sha${bits}(message)`, start: () => hash },
        {
          algorithm: `hmacSha${bits}`,
          call: 'keyedHasher.clone().update(message).digest()',
          start(key) {
            const keyed = hmac.create(hash, key);
            return (message) => keyed.clone().update(message).digest();
          },
        },
      ];
    }),
    {
      algorithm: 'blake3',
      call: 'blake3(message, { key })',
      start(key) {
        const options = { key };
        return (message) => blake3(message, options);
      },
    },
  ]),
];

function reused(
  algorithm: string,
  create: (module: typeof import('hash-wasm'), key: Uint8Array) => Promise<IHasher>,
): Entry {
  return {
    algorithm,
    call: "hasher.init().update(message).digest('binary')",
    async start(key): Promise<Call> {
      const hasher = await create(await import('hash-wasm'), key);
      return (message) => hasher.init().update(message).digest('binary');
    },
  };
}

const hashWasm = library('hash-wasm', VERSIONS['hash-wasm'], [
  ...SHA2.flatMap((bits) => [
    reused(`sha${bits}`, (module) => module[`createSHA${bits}`]()),
    reused(`hmacSha${bits}`, (module, key) => module.createHMAC(module[`createSHA${bits}`](), key)),
  ]),
  reused('blake3', (module, key) => module.createBLAKE3(256, key)),
]);

export function highwayhasher(
  build: string,
  load: (module: typeof import('highwayhasher')) => Promise<HashCreator>,
): Peer[] {
  const entries = HIGHWAY.map(
    (bits): Entry => ({
      algorithm: `highwayhash${bits}`,
      call: `module.hash${bits}(key, message)`,
      async start(key) {
        const module = await load(await import('highwayhasher'));
        const hash = module[`hash${bits}`].bind(module);
        return (message) => hash(key, message);
      },
    }),
  );
  return library(`highwayhasher ${build}`, VERSIONS.highwayhasher, entries);
}

const siphash24 = library('siphash24', VERSIONS.siphash24, [
  {
    algorithm: 'siphash24',
    call: 'siphash24(message, key, output)',
    output: 'given',
    async start(key, output) {
      const { default: hash } = await import('siphash24');
      return (message) => hash(message, key, output);
    },
  },
]);

export const PORTABLE: readonly Peer[] = [
  ...[webCrypto, libsodium, noble, hashWasm, siphash24].flat(),
  ...highwayhasher('Wasm', ({ WasmHighwayHash }) => WasmHighwayHash.loadModule()),
];
