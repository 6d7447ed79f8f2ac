// Builds bench/suite/rust with wasm-pack, into one ES module that holds its Wasm.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { announce, root, run, runPackage, toolsDirectory } from '../shell.js';
import { rustEnvironment } from '../tools/commands.js';
import { isFresh, refresh, type Target } from './stamp.js';

const SOURCE = 'bench/suite/rust';
const folder = join(toolsDirectory, 'crates');

/** Its exports are those of bench/suite/rust/src/lib.rs, ready to call, and `versions`. */
export const CRATES_MODULE = join(folder, 'pkg/index.js');

const target: Target = {
  name: 'crates',
  inputs: [SOURCE, 'scripts/build/crates.ts', 'scripts/tools'],
  outputs: ['.tools/crates/pkg/index.js'],
};

const pins = (): string[][] =>
  Array.from(
    readFileSync(join(root, SOURCE, 'Cargo.toml'), 'utf8').matchAll(/^([\w-]+) = "=(.+)"$/gm),
    (match) => match.slice(1),
  );

/** Cargo checks each download against its lockfile. That names a registry, so only its sums are kept. */
function refuseUnknown(): void {
  const sums = JSON.parse(readFileSync(join(folder, 'checksums.json'), 'utf8'));
  const lock = readFileSync(join(folder, 'Cargo.lock'), 'utf8');
  const crates = /name = "(.+)"\s+version = "(.+)"\s+source.*\s+(?:checksum = "(.+)")?/g;
  for (const [, name, version, sum] of lock.matchAll(crates)) {
    if (sum !== undefined && sums[`${name} ${version}`] === sum) continue;
    throw new Error(`${SOURCE}/checksums.json does not give ${name} ${version} the sum ${sum}`);
  }
}

export async function buildCrates(): Promise<void> {
  if (isFresh(target)) return;
  const versions = Object.fromEntries(pins());
  const env = await rustEnvironment();
  refresh(target, true, () => {
    announce('Building the Rust peers');
    rmSync(join(folder, 'Cargo.lock'), { force: true });
    cpSync(join(root, SOURCE), folder, { recursive: true });
    run('cargo', ['generate-lockfile'], { cwd: folder, env });
    refuseUnknown();
    run('wasm-pack', ['build', '--release', '--target', 'web', '--mode', 'no-install'], {
      cwd: folder,
      env: { ...env, RUSTFLAGS: '-C target-feature=+simd128' },
    });

    const wasm = join(folder, 'pkg/peers_bg.wasm');
    runPackage('binaryen/bin/wasm-opt', ['-O3', wasm, '-o', wasm]);
    const lines = [
      "import { initSync } from './peers.js';",
      `const text = atob('${readFileSync(wasm, 'base64')}');`,
      'initSync({ module: Uint8Array.from(text, (character) => character.charCodeAt(0)) });',
      "export * from './peers.js';",
      `export const versions = ${JSON.stringify(versions)};`,
    ];
    writeFileSync(CRATES_MODULE, lines.join('\n'));
  });
}

/** The benchmarks go on without them, and list them as skipped. */
export async function tryBuildCrates(): Promise<void> {
  await buildCrates().catch((error: Error) => {
    rmSync(CRATES_MODULE, { force: true });
    announce(`The Rust peers were not built: ${error.message}`);
  });
}
