// The native tables that hold Hash2L's kernels, and how to force each.
import { createRequire } from 'node:module';
import { backends } from 'brwhash/backends';

/** The value of BRWHASH_DISABLE that leads to each table, on a CPU that can run it. */
export const FORCED_BY = {
  vpclmul: '',
  avx2_pclmul: 'vpclmulqdq',
  pclmul: 'avx2',
  portable: 'pclmulqdq',
} as const;

export type Table = keyof typeof FORCED_BY;

export function canRun(table: Table): boolean {
  if (!backends[0].name.startsWith('native')) return false;
  const path = `../prebuilds/${process.platform}-${process.arch}.node`;
  const addon = createRequire(import.meta.url)(path);
  const [best] = addon.backends(FORCED_BY[table]);
  return addon.bind(best, 'hash2l128', FORCED_BY[table]).table === table;
}
