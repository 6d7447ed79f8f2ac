// The peers that run both in Node and in a browser, each through its fastest documented call.

import type { IHasher } from 'hash-wasm';
import type { HashCreator } from 'highwayhasher';
import { load, loadSodium, versionOf } from '../packages.js';
import {
  type Bytes,
  type Call,
  type Entry,
  EVERY_SHA2,
  HIGHWAY,
  library,
  type Peer,
  SHA2,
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
      const sodium = await loadSodium();
      const hash = sodium[name] as (message: Uint8Array, key?: Uint8Array) => Uint8Array;
      const key = longKey.subarray(0, 32);
      return isKeyed ? (message) => hash(message, key) : (message) => hash(message);
    },
  };
}

const libsodium = library('libsodium.js', versionOf('libsodium-wrappers-sumo'), [
  inSodium('poly1305', 'crypto_onetimeauth'),
  inSodium('siphash24', 'crypto_shorthash'),
  ...SHA2.map((bits) => inSodium(`sha${bits}`, `crypto_hash_sha${bits}`)),
  ...SHA2.map((bits) => inSodium(`hmacSha${bits}`, `crypto_auth_hmacsha${bits}`)),
]);

const noble = [
  ...library('noble', versionOf('@noble/ciphers'), [
    {
      algorithm: 'poly1305',
      call: 'poly1305(message, key)',
      async start(key) {
        const { poly1305 } = await load('@noble/ciphers/_poly1305.js');
        return (message) => poly1305(message, key);
      },
    },
    {
      algorithm: 'ghash',
      call: 'ghash(message, key)',
      async start(key) {
        const { ghash } = await load('@noble/ciphers/_polyval.js');
        return (message) => ghash(message, key);
      },
    },
  ]),
  ...library('noble', versionOf('@noble/hashes'), [
    ...SHA2.flatMap((bits): Entry[] => {
      const loadHash = async () => (await load('@noble/hashes/sha2.js'))[`sha${bits}`];
      return [
        { algorithm: `sha${bits}`, call: `sha${bits}(message)`, start: loadHash },
        {
          algorithm: `hmacSha${bits}`,
          call: 'keyedHasher.clone().update(message).digest()',
          async start(key) {
            const { hmac } = await load('@noble/hashes/hmac.js');
            const keyed = hmac.create(await loadHash(), key);
            return (message) => keyed.clone().update(message).digest();
          },
        },
      ];
    }),
    {
      algorithm: 'blake3',
      call: 'blake3(message, { key })',
      async start(key) {
        const { blake3 } = await load('@noble/hashes/blake3.js');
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
      const hasher = await create(await load('hash-wasm'), key);
      return (message) => hasher.init().update(message).digest('binary');
    },
  };
}

const hashWasm = library('hash-wasm', versionOf('hash-wasm'), [
  ...SHA2.flatMap((bits) => [
    reused(`sha${bits}`, (module) => module[`createSHA${bits}`]()),
    reused(`hmacSha${bits}`, (module, key) => module.createHMAC(module[`createSHA${bits}`](), key)),
  ]),
  reused('blake3', (module, key) => module.createBLAKE3(256, key)),
]);

export function highwayhasher(
  build: string,
  create: (module: typeof import('highwayhasher')) => Promise<HashCreator>,
): Peer[] {
  const entries = HIGHWAY.map(
    (bits): Entry => ({
      algorithm: `highwayhash${bits}`,
      call: `module.hash${bits}(key, message)`,
      async start(key) {
        const module = await create(await load('highwayhasher'));
        const hash = module[`hash${bits}`].bind(module);
        return (message) => hash(key, message);
      },
    }),
  );
  return library(`highwayhasher ${build}`, versionOf('highwayhasher'), entries);
}

const siphash24 = library('siphash24', versionOf('siphash24'), [
  {
    algorithm: 'siphash24',
    call: 'siphash24(message, key, output)',
    output: 'given',
    async start(key, output) {
      const { default: hash } = await load('siphash24');
      return (message) => hash(message, key, output);
    },
  },
]);

export const PORTABLE: readonly Peer[] = [
  ...[webCrypto, libsodium, noble, hashWasm, siphash24].flat(),
  ...highwayhasher('Wasm', ({ WasmHighwayHash }) => WasmHighwayHash.loadModule()),
];
