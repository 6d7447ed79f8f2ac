// npm run bench [-- SUITE…]
import { spawnSync } from 'node:child_process';
import { buildPackage } from './build/package.js';

const FOLDERS = ['browser', 'work'];
/** Files in bench/cases, and folders in bench. */
const SUITES = ['prime-field', 'binary-field', 'highway', 'sip', 'sha2', 'batch', ...FOLDERS];

const wanted = process.argv.slice(2);
if (wanted.some((name) => !SUITES.includes(name))) {
  console.error(`usage: npm run bench [-- SUITE…], with suites from: ${SUITES.join(', ')}`);
  process.exit(2);
}

buildPackage();

for (const suite of wanted.length > 0 ? wanted : SUITES) {
  const entry = FOLDERS.includes(suite) ? `bench/${suite}/main.ts` : 'bench/main.ts';
  // OpenSSL reads this once, as a process starts. The mask takes away AVX-512 and leaves SHA-NI.
  const { status } = spawnSync(process.execPath, [...process.execArgv, entry, suite], {
    env: { ...process.env, OPENSSL_ia32cap: ':~0x80210000' },
    stdio: 'inherit',
  });
  if (status !== 0) process.exit(status ?? 1);
  console.log();
}
