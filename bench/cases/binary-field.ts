import { createCipheriv, createHmac, createSecretKey, randomBytes } from 'node:crypto';
import { ghash } from '@noble/ciphers/_polyval.js';
import * as brwhash from 'brwhash';
import { forced, type Table } from '../tables.js';
import { type Comparison, type Contender, KIB, key, oneShot, rows } from './comparison.js';

const shortKey = key.subarray(0, 16);

// Node reaches OpenSSL's GHASH only through this cipher: associated data is just authenticated.
const nonce = new Uint8Array(12);
const opensslGhash: Contender = {
  label: 'OpenSSL GHASH, AVX2 at most',
  run(message) {
    const cipher = createCipheriv('aes-128-gcm', shortKey, nonce);
    cipher.setAAD(message);
    cipher.final();
    return cipher.getAuthTag();
  },
};

const nobleGhash: Contender = {
  label: '@noble/ciphers GHASH',
  run: (message) => ghash(message, shortKey),
};

function kernel(label: string, table: Table): (bits: 128 | 256) => Contender {
  const copy = forced(table);
  return (bits) => {
    const hash = copy?.[`hash2l${bits}`];
    const ownKey = key.subarray(0, bits / 8);
    return {
      label: `hash2l${bits}, ${label}`,
      run: hash && ((message) => hash(ownKey, message)),
    };
  };
}

const vpclmul = kernel('VPCLMULQDQ', 'vpclmul');
const pclmul = kernel('PCLMULQDQ', 'avx2_pclmul');
const pclmulSse = kernel('PCLMULQDQ without AVX', 'pclmul');
const portable = kernel('portable', 'portable');

// Nothing is published, so one nonce does no harm here.
const sign = brwhash.wegmanCarter(brwhash.vechash2l128).withKey(randomBytes(48));
const oneNonce = new Uint8Array(24);
const secretKey = createSecretKey(key);
const signedRequest: Contender = {
  label: 'wegmanCarter(vechash2l128), three parts',
  run: (body) => sign(oneNonce, ['POST', '/orders', body]),
};
const hmacOfRequest: Contender = {
  label: "createHmac('sha256')",
  run: (body) => createHmac('sha256', secretKey).update('POST /orders\n').update(body).digest(),
};

export const comparisons: Comparison[] = [
  rows(vpclmul(128), opensslGhash, [512 * KIB, 2]),
  rows(pclmul(128), opensslGhash, [512 * KIB, 1.15]),
  rows(pclmulSse(128), opensslGhash, [512 * KIB]),
  rows(portable(128), opensslGhash, [512 * KIB]),
  rows(vpclmul(256), vpclmul(128), [8 * KIB, 0.57]),
  rows(pclmul(256), pclmul(128), [8 * KIB, 0.57]),
  rows(oneShot('wasm-simd128', 'hash2l128'), nobleGhash, [KIB], [16 * KIB], [64 * KIB, 2]),
  rows(oneShot('wasm-scalar', 'hash2l128'), nobleGhash, [64 * KIB]),
  rows(oneShot('wasm-simd128', 'hash2l256'), oneShot('wasm-simd128', 'hash2l128'), [64 * KIB]),
  rows(signedRequest, hmacOfRequest, [64], [64 * KIB]),
].flat();
