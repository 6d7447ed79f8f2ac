// Alakuijala, Cox and Wassenberg: HighwayHash, SipTreeHash and SipHash.
import { costs, type Findings, tableOf } from './claims.js';
import { build } from './cycles.js';

const SIP = { siptreehash13: 0.33, siptreehash24: 0.57, siphash13: 0.68, siphash24: 1.26 };

export async function highway(): Promise<Findings> {
  const avx2 = await build(['highwayhash64', ...Object.keys(SIP)]);
  const sse41 = await build(['highwayhash64'], ['SSE41'], 'native-portable');
  const kernels = {
    'highwayhash64 on AVX2': avx2('highwayhash64'),
    'highwayhash64 on SSE4.1': sse41('highwayhash64'),
    ...Object.fromEntries(Object.keys(SIP).map((name) => [name, avx2(name)])),
  };
  const theirs = [0.24, 0.3, ...Object.values(SIP)];
  const { rows, claimed } = tableOf(kernels, [8, 31, 32, 63, 64, 1024], 1024);
  return {
    tables: [['Cycles a byte.', ...rows]],
    claims: Object.keys(kernels).map((name, i) => costs(`${name}, 1 KiB`, theirs[i], claimed[i])),
  };
}
