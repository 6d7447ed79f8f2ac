// npm run bench [-- SUITE…], or npm run bench -- cliffs NAME…
import { spawnSync } from 'node:child_process';
import { buildPackage } from './build/package.js';

const FOLDERS = ['browser', 'cliffs', 'work'];
/** Files in bench/cases, and folders in bench. */
const CASES = [
  'prime-field',
  'widest',
  'binary-field',
  'highway',
  'sip',
  'sha2',
  'batch',
  'short',
  'wasm',
];
const SUITES = [...CASES, ...FOLDERS];

const wanted = process.argv.slice(2);
// What follows `cliffs` narrows that suite.
const names = wanted.includes('cliffs') ? wanted.splice(wanted.indexOf('cliffs') + 1) : [];
if (wanted.some((name) => !SUITES.includes(name))) {
  console.error(`usage: npm run bench [-- SUITE…], with suites from: ${SUITES.join(', ')}`);
  process.exit(2);
}

buildPackage();

for (const suite of wanted.length > 0 ? wanted : SUITES) {
  const entry = FOLDERS.includes(suite) ? `bench/${suite}/main.ts` : 'bench/main.ts';
  const args = [...process.execArgv, entry, suite, ...(suite === 'cliffs' ? names : [])];
  // OpenSSL reads this once, as a process starts. The mask takes away AVX-512 and leaves SHA-NI.
  const { status } = spawnSync(process.execPath, args, {
    env: suite === 'widest' ? process.env : { ...process.env, OPENSSL_ia32cap: ':~0x80210000' },
    stdio: 'inherit',
  });
  if (status !== 0) process.exit(status ?? 1);
  console.log();
}
