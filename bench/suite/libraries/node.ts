// The peers of Node, Bun and Deno, each through its fastest documented call.

import crypto, {
  createCipheriv,
  createHash,
  createHmac,
  createSecretKey,
  getCiphers,
} from 'node:crypto';
import { load, versionOf } from '../packages.js';
import { type Entry, EVERY_SHA2, library, type Peer, type Reference, SHA2 } from '../peer.js';
import { chachaPolyTag, gcmTag, NONCE } from '../references.js';
import { highwayhasher } from './portable.js';

/** Node has it from 20.12 on. */
export const hash = (crypto.hash ??
  ((name: string, data: string, encoding: 'hex') =>
    createHash(name).update(data).digest(encoding))) as typeof crypto.hash;

/** Bun lacks ChaCha20-Poly1305. */
export function requireCipher(name: string): void {
  if (!getCiphers().includes(name)) throw new Error(`this runtime has no ${name}`);
}

/** Node reaches OpenSSL's Poly1305, GHASH and GMAC only through a cipher. */
function throughCipher(
  algorithm: string,
  name: 'chacha20-poly1305' | 'aes-128-gcm',
  reference: Reference,
): Entry {
  return {
    algorithm,
    call: `createCipheriv('${name}') with the message as associated data`,
    reference,
    start(key) {
      requireCipher(name);
      const [secret, options] = [createSecretKey(key), { authTagLength: 16 }];
      return (message) => {
        const cipher = createCipheriv(name as 'aes-128-gcm', secret, NONCE, options);
        cipher.setAAD(message).final();
        return cipher.getAuthTag();
      };
    },
  };
}

export const OPENSSL = `OpenSSL ${process.versions.openssl}`;

const nodeCrypto = library('node:crypto', OPENSSL, [
  throughCipher('poly1305', 'chacha20-poly1305', chachaPolyTag),
  throughCipher('ghash', 'aes-128-gcm', gcmTag),
  throughCipher('gmac', 'aes-128-gcm', gcmTag),
  ...EVERY_SHA2.flatMap((bits): Entry[] => {
    const name = `sha${bits}`;
    return [
      {
        algorithm: name,
        call: "hash(name, message, 'buffer')",
        start: () => (message) => hash(name, message, 'buffer'),
      },
      {
        algorithm: `hmacSha${bits}`,
        call: 'createHmac(name, keyObject).update(message).digest()',
        start(key) {
          const secret = createSecretKey(key);
          return (message) => createHmac(name, secret).update(message).digest();
        },
      },
    ];
  }),
]);

function inSodium(
  algorithm: string,
  name: `crypto_${'onetimeauth' | 'shorthash' | `hash_sha${256 | 512}`}`,
): Entry {
  return {
    algorithm,
    call: `${name}(output, message${name.startsWith('crypto_hash') ? '' : ', key'})`,
    output: 'given',
    async start(key, output) {
      const fill = (await load('sodium-native')).default[name];
      return (message) => {
        fill(output, message, key);
        return output;
      };
    },
  };
}

const sodiumNative = library('sodium-native', versionOf('sodium-native'), [
  inSodium('poly1305', 'crypto_onetimeauth'),
  inSodium('siphash24', 'crypto_shorthash'),
  ...SHA2.map((bits) => inSodium(`sha${bits}`, `crypto_hash_sha${bits}`)),
]);

const blakeHash = library('@napi-rs/blake-hash', versionOf('@napi-rs/blake-hash'), [
  {
    algorithm: 'blake3',
    call: 'keyedHasher.reset(), update(message).digestBuffer()',
    async start(key) {
      const hasher = (await load('@napi-rs/blake-hash')).Blake3Hasher.newKeyed(Buffer.from(key));
      return (message) => {
        hasher.reset();
        // Its types require a Buffer, but it accepts any Uint8Array.
        return hasher.update(message as Buffer).digestBuffer();
      };
    },
  },
]);

export const NODE_ONLY: readonly Peer[] = [
  ...nodeCrypto,
  ...sodiumNative,
  ...blakeHash,
  ...highwayhasher('addon', ({ HighwayHash }) => HighwayHash.loadModule()),
];
