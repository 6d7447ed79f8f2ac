// Chakraborty, Ghosh and Sarkar: Hash2L against GHASH.
import { canRun } from '../tables.js';
import { costs, type Findings, saves, tableOf } from './claims.js';
import { build, type Kernel } from './cycles.js';

const NAMES = ['hash2l128', 'hash2l256'];

export async function hash2l(): Promise<Findings> {
  const narrow = await build([...NAMES, 'ghash'], ['PCLMUL', 'GHASH']);
  const kernels: Record<string, Kernel> = {
    [`GHASH, OpenSSL ${process.versions.openssl}`]: narrow('ghash'),
  };
  for (const name of NAMES) kernels[`${name}, PCLMULQDQ`] = narrow(name);
  if (canRun('vpclmul')) {
    const wide = await build(NAMES, ['PCLMUL', 'VPCLMUL']);
    for (const name of NAMES) kernels[`${name}, VPCLMULQDQ`] = wide(name);
  }
  const { rows, claimed } = tableOf(kernels, [512, 2 ** 10, 2 ** 12, 2 ** 13, 2 ** 19], 2 ** 13);
  const [ghash, short, long] = claimed;
  return {
    tables: [
      ["Cycles a byte. Ours include the key's powers and the last block. GHASH's do not.", ...rows],
    ],
    claims: [
      costs('hash2l128 on PCLMULQDQ, 8 KiB', 0.301, short),
      costs('hash2l256 on PCLMULQDQ, 8 KiB', 0.525, long),
      saves("hash2l128 over OpenSSL's GHASH, 8 KiB", [10, 19], short, ghash),
    ],
  };
}
