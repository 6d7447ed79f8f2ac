// The best native back end against OpenSSL with every instruction set that it will use.
import { type BackendName, backend } from 'brwhash';
import { cpu } from '../cpu.js';
import { type Comparison, KIB, oneShot, opensslPoly1305, rows } from './comparison.js';

const best = backend().name;
const peer = opensslPoly1305("OpenSSL's best Poly1305");
const target = best === 'native-avx512ifma' ? 3 : cpu.includes('AMD') ? 1.8 : 1.4;

const NAMES = [
  ...['decbrwhash1305', 'decbrwhash1271', 'brwhash1305', 'brwhash1271'],
  ...['poly1305', 'polyhash1271', 'siptreehash24'],
] as const;

function against(wider: BackendName, narrower: BackendName): Comparison[] {
  return NAMES.flatMap((name) =>
    rows(oneShot(wider, name), oneShot(narrower, name), [4 * KIB], [512 * KIB]),
  );
}

export const comparisons: Comparison[] = [
  ...rows(oneShot(best, 'decbrwhash1305'), peer, [512 * KIB, target]),
  ...rows(oneShot(best, 'poly1305'), peer, [512 * KIB, 1.1]),
  ...against(best, best === 'native-neon' ? 'native-portable' : 'native-avx2'),
];
