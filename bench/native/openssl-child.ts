// Counts the cycles of variants that openssl.ts has built, and prints their rounds as JSON.
import { buildId, type Compiler, countCycles, type Schedule, type Variant } from './cycles.js';

export interface Job {
  readonly variants: readonly Variant[];
  readonly length: number;
  readonly schedule: Schedule;
  /** By `buildId`. */
  readonly paths: Record<string, string>;
}

const { variants, length, schedule, paths }: Job = JSON.parse(process.argv[2]);
const prebuilt: Compiler = {
  version: '',
  canRun: () => true,
  compile: async (table, macros) => paths[buildId(table, macros)],
};
console.log(JSON.stringify(await countCycles(prebuilt, variants, length, schedule)));
