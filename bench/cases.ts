// What is compared with what. Each side is called through its public API and returns fresh bytes.
import { createCipheriv, createHmac, createSecretKey, randomBytes } from 'node:crypto';
import { type BackendName, backend } from 'brwhash';
import { backends } from 'brwhash/backends';
import sodium from 'libsodium-wrappers-sumo';

export interface Contender {
  readonly label: string;
  /** Undefined if it cannot run here. */
  readonly run: ((message: Uint8Array) => unknown) | undefined;
}

export interface Comparison {
  readonly ours: Contender;
  readonly peer: Contender;
  readonly size: number;
  /** The lead that we aim for. */
  readonly target?: number;
}

const KIB = 1024;
const key = randomBytes(32);

function algorithmsOn(name: BackendName) {
  return backends.find((candidate) => candidate.name === name)?.algorithms;
}

function decbrwhash(name: BackendName): Contender {
  const hash = algorithmsOn(name)?.decbrwhash1305;
  const hashKey = key.subarray(0, 16);
  return { label: `${name} decbrwhash1305`, run: hash && ((message) => hash(hashKey, message)) };
}

function preparedMac(name: BackendName): Contender {
  return { label: `${name} mac, prepared key`, run: algorithmsOn(name)?.mac.withKey(key) };
}

// Node reaches OpenSSL's Poly1305 only through this cipher: associated data is just authenticated.
const nonce = new Uint8Array(12);
const opensslPoly1305: Contender = {
  label: 'OpenSSL Poly1305, AVX2 at most',
  run(message) {
    const cipher = createCipheriv('chacha20-poly1305', key, nonce, { authTagLength: 16 });
    cipher.setAAD(message, { plaintextLength: 0 });
    cipher.final();
    return cipher.getAuthTag();
  },
};

await sodium.ready;
const sodiumPoly1305: Contender = {
  label: 'libsodium.js Poly1305',
  run: (message) => sodium.crypto_onetimeauth(message, key),
};

const secretKey = createSecretKey(key);
const hmac: Contender = {
  label: "createHmac('sha256')",
  run: (message) => createHmac('sha256', secretKey).update(message).digest(),
};

export function comparisons(cpu: string): Comparison[] {
  const best = preparedMac(backend().name);
  const avx2Target = cpu.includes('AMD') ? 1.7 : 1.4;
  return [
    { ours: decbrwhash('native-avx2'), peer: opensslPoly1305, size: 512 * KIB, target: avx2Target },
    { ours: decbrwhash('native-portable'), peer: opensslPoly1305, size: 512 * KIB },
    { ours: decbrwhash('wasm-simd128'), peer: sodiumPoly1305, size: 64 * KIB, target: 2.1 },
    { ours: decbrwhash('wasm-scalar'), peer: sodiumPoly1305, size: 64 * KIB },
    { ours: best, peer: hmac, size: 64, target: 6 },
    { ours: best, peer: hmac, size: KIB },
    { ours: best, peer: hmac, size: KIB * KIB, target: 4 },
  ];
}
