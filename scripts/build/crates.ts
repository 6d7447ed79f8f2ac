// Builds the Rust peers: those of the suite into one ES module that holds its Wasm, and AEGIS into
// a static library.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { announce, root, run, runPackage, toolsDirectory } from '../shell.js';
import { rustEnvironment } from '../tools/commands.js';
import { cargoEnvironment } from '../tools/install.js';
import { isFresh, refresh, type Target } from './stamp.js';

const SOURCE = 'bench/suite/rust';
const folder = join(toolsDirectory, 'crates');

/** Its exports are those of bench/suite/rust/src/lib.rs, ready to call, and `versions`. */
export const CRATES_MODULE = join(folder, 'pkg/index.js');

const targetOf = (name: string, source: string, output: string): Target => ({
  name,
  inputs: [source, 'scripts/build/crates.ts', 'scripts/tools'],
  outputs: [output],
});

/**
 * Copies a crate to where it is built, and gives the version of each crate that it depends on.
 * Cargo checks each download against its lockfile. That names a registry, so only its sums are kept.
 */
function lock(source: string, cwd: string, env: NodeJS.ProcessEnv): Record<string, string> {
  rmSync(join(cwd, 'Cargo.lock'), { force: true });
  cpSync(join(root, source), cwd, { recursive: true });
  run('cargo', ['generate-lockfile'], { cwd, env });
  const sums = JSON.parse(readFileSync(join(cwd, 'checksums.json'), 'utf8'));
  const crates = readFileSync(join(cwd, 'Cargo.lock'), 'utf8').matchAll(
    /name = "(.+)"\s+version = "(.+)"\s+source.*\s+(?:checksum = "(.+)")?/g,
  );
  return Object.fromEntries(
    Array.from(crates, ([, name, version, sum]) => {
      if (sum !== undefined && sums[`${name} ${version}`] === sum) return [name, version];
      throw new Error(`${source}/checksums.json does not give ${name} ${version} the sum ${sum}`);
    }),
  );
}

/** Gives the library's path. */
export async function buildAegis(): Promise<string> {
  const [source, cwd] = ['bench/native/aegis', join(toolsDirectory, 'aegis')];
  const library = join(cwd, 'target/release/libaegis_peer.a');
  const env = await cargoEnvironment();
  refresh(targetOf('aegis', source, library), false, () => {
    announce('Building the crate aegis');
    lock(source, cwd, env);
    run('cargo', ['build', '--release', '--target-dir', 'target'], { cwd, env });
  });
  return library;
}

export async function buildCrates(): Promise<void> {
  const target = targetOf('crates', SOURCE, CRATES_MODULE);
  if (isFresh(target)) return;
  const env = await rustEnvironment();
  refresh(target, true, () => {
    announce('Building the Rust peers');
    const versions = lock(SOURCE, folder, env);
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
