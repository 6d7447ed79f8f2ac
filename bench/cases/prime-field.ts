import { randomBytes } from 'node:crypto';
import { type BackendName, backend, poly1305, wegmanCarter } from 'brwhash';
import sodiumNative from 'sodium-native';
import { cpu } from '../cpu.js';
import {
  algorithmsOn,
  type Comparison,
  type Contender,
  KIB,
  key,
  MIB,
  nodeHmac,
  oneShot,
  opensslPoly1305,
  prepared,
  rows,
} from './comparison.js';

const openssl = opensslPoly1305('OpenSSL Poly1305, AVX2 at most');

const hmac = nodeHmac('sha256');

const tag = Buffer.alloc(16);
const poly1305Into: Contender = {
  label: `${backend().name} poly1305, into an array`,
  run: (message) => poly1305(key, message, tag),
};
const sodiumNativeInto: Contender = {
  label: 'sodium-native, into an array',
  run: (message) => sodiumNative.crypto_onetimeauth(tag, message, key),
};

// Nothing is published, so one nonce does no harm here.
function preparedWegmanCarter(name: BackendName): Contender {
  const hash = algorithmsOn(name)?.decbrwhash1305;
  const sign = hash && wegmanCarter(hash).withKey(randomBytes(48));
  const oneNonce = new Uint8Array(24);
  return {
    label: `${name} wegmanCarter, prepared key`,
    run: sign && ((message) => sign(oneNonce, message)),
  };
}

/** The lead that takes this share off the peer's time. */
const lessTime = (share: number): number => 1 / (1 - share);

const avx2 = oneShot('native-avx2', 'decbrwhash1305');
const others = ['decbrwhash1271', 'brwhash1305', 'brwhash1271', 'polyhash1271'] as const;

export const comparisons: Comparison[] = [
  rows(prepared(backend().name, 'mac'), hmac, [64, 6], [KIB], [MIB, 4]),
  rows(preparedWegmanCarter(backend().name), hmac, [64]),
  rows(avx2, openssl, [512 * KIB, cpu.includes('AMD') ? 1.7 : 1.4]),
  rows(oneShot('native-portable', 'decbrwhash1305'), openssl, [512 * KIB]),
  rows(oneShot('native-avx2', 'poly1305'), openssl, [512 * KIB, 1.1]),
  rows(oneShot('native-portable', 'poly1305'), openssl, [512 * KIB]),
  rows(poly1305Into, sodiumNativeInto, [64, 1], [256, 1.1], [KIB, 1.3], [16 * KIB, 1.8]),
  rows(
    avx2,
    oneShot('native-avx2', 'polyhash1305'),
    [4 * KIB, lessTime(0.16)],
    [512 * KIB, lessTime(0.23)],
  ),
  ...others.map((name) => rows(oneShot('native-avx2', name), avx2, [512 * KIB])),
].flat();
