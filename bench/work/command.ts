// The command beside OpenSSL's, as whole processes on a cached file.
import { statSync } from 'node:fs';
import { probe, run } from '../../scripts/shell.js';
import { summarise } from '../measure.js';
import { printComparisons } from '../report.js';

const ROUNDS = 9;

function nanoseconds(program: string, args: readonly string[]): number {
  const start = performance.now();
  run(program, args, { env: { PATH: process.env.PATH, BRWHASH_KEY: '07'.repeat(32) } });
  return 1e6 * (performance.now() - start);
}

export function timeCommand(file: string): void {
  const version = probe('openssl', ['version'])?.trim();
  const rounds =
    version &&
    Array.from({ length: ROUNDS }, () => [
      nanoseconds(process.execPath, ['dist/esm/cli.js', file]),
      nanoseconds('openssl', ['dgst', '-sha256', '-hmac', 'key', file]),
    ]);
  printComparisons(version ?? 'openssl is not installed')(
    { ours: 'brwhash', peer: 'openssl dgst -sha256 -hmac', size: statSync(file).size, target: 3 },
    rounds ? summarise(rounds) : undefined,
  );
  console.log();
}
