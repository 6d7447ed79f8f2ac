// npm run bench
import { spawnSync } from 'node:child_process';
import { buildPackage } from './build/package.js';

buildPackage();

// OpenSSL reads this once, as a process starts. The mask takes away AVX-512 and leaves SHA-NI.
const { status } = spawnSync(process.execPath, [...process.execArgv, 'bench/main.ts'], {
  env: { ...process.env, OPENSSL_ia32cap: ':~0x80210000' },
  stdio: 'inherit',
});
process.exit(status ?? 1);
