// The native tables that hold the kernels of Hash2L and SHA-2, and how to force each.
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import type * as brwhash from 'brwhash';
import { backends } from 'brwhash/backends';

/** The value of BRWHASH_DISABLE that leads to each table, on a CPU that can run it. */
const FORCED_BY = {
  vpclmul: '',
  avx2_pclmul: 'vpclmulqdq',
  pclmul: 'avx2',
  sha_ni: '',
  avx2: 'sha_ni,avx512f',
  sse41: 'sha_ni,avx2',
  portable: 'sse4_1',
} as const;

export type Table = keyof typeof FORCED_BY;

const require = createRequire(import.meta.url);

export function canRun(table: Table): boolean {
  if (!backends[0].name.startsWith('native')) return false;
  const addon = require(`../prebuilds/${process.platform}-${process.arch}.node`);
  const disabled = FORCED_BY[table];
  const [best] = addon.backends(disabled);
  return ['hash2l128', 'sha256'].some((name) => addon.bind(best, name, disabled).table === table);
}

/** A copy of the package that takes from this table what it holds. Undefined if none can. */
export function forced(table: Table): typeof brwhash | undefined {
  const folder = dirname(require.resolve('brwhash'));
  for (const path of Object.keys(require.cache)) {
    if (path.startsWith(folder)) delete require.cache[path];
  }
  process.env.BRWHASH_DISABLE = FORCED_BY[table];
  const copy: typeof brwhash = require('brwhash');
  return canRun(table) && copy.backend().name.startsWith('native') ? copy : undefined;
}
