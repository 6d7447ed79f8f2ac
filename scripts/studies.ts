// npm run bench -- STUDY…: the timings that the suite has no form for.
import { spawnSync } from 'node:child_process';

const FOLDERS = ['browser', 'cliffs', 'work'];
/** Files in bench/cases, and folders in bench. */
export const STUDIES = [
  ...['prime-field', 'widest', 'binary-field', 'highway', 'sip', 'sha2', 'batch', 'short', 'wasm'],
  ...FOLDERS,
];

export function runStudies(words: readonly string[]): void {
  const wanted = [...words];
  // What follows `cliffs` narrows that study.
  const names = wanted.includes('cliffs') ? wanted.splice(wanted.indexOf('cliffs') + 1) : [];
  const unknown = wanted.find((name) => !STUDIES.includes(name));
  if (unknown !== undefined) {
    throw new Error(`There is no study named "${unknown}". To pick an algorithm, use --algorithm.`);
  }
  for (const study of wanted) {
    const entry = FOLDERS.includes(study) ? `bench/${study}/main.ts` : 'bench/cases/main.ts';
    const args = [...process.execArgv, entry, study, ...(study === 'cliffs' ? names : [])];
    // OpenSSL reads this once, as a process starts. The mask takes away AVX-512 and leaves SHA-NI.
    const { status } = spawnSync(process.execPath, args, {
      env: study === 'widest' ? process.env : { ...process.env, OPENSSL_ia32cap: ':~0x80210000' },
      stdio: 'inherit',
    });
    if (status !== 0) process.exit(status ?? 1);
    console.log();
  }
}
