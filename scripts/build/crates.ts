// Builds the Rust peers: those of the suite into one ES module that holds its Wasm, and AEGIS into
// a static library.
import { cpSync, readFileSync } from 'node:fs';
import { announce, inRoot, inTools, readText, remove, runAsync, writeText } from '../shell.js';
import { cargoEnvironment, tool } from '../tools/install.js';
import { refreshAsync } from './stamp.js';

/** Its exports are those of bench/suite/rust/src/lib.rs, ready to call, and `versions`. */
export const CRATES_MODULE = inTools('crates/pkg/index.js');

const inputsOf = (source: string) => [source, 'scripts/build/crates.ts', 'scripts/tools/table.ts'];

/**
 * Copies a crate to where it is built, and returns the version of each of its dependencies.
 * A Cargo.lock names a registry, so the repository keeps only its checksums, to compare with.
 */
async function lock(source: string, cwd: string): Promise<Record<string, string>> {
  remove(`${cwd}/Cargo.lock`);
  cpSync(inRoot(source), cwd, { recursive: true });
  await runAsync('cargo', ['generate-lockfile'], { cwd, env: await cargoEnvironment() });
  const sums = JSON.parse(readText(`${source}/checksums.json`));
  const crates = readText(`${cwd}/Cargo.lock`).matchAll(
    /name = "(.+)"\s+version = "(.+)"\s+source.*\s+(?:checksum = "(.+)")?/g,
  );
  const versions = Array.from(crates, ([, name, version, sum]) => {
    if (sum !== undefined && sums[`${name} ${version}`] === sum) return [name, version];
    throw new Error(`${source}/checksums.json does not give ${name} ${version} the sum ${sum}`);
  });
  return Object.fromEntries(versions);
}

/** Returns the library's path. */
export async function buildAegis(): Promise<string> {
  const [source, cwd] = ['bench/native/aegis', inTools('aegis')];
  const library = `${cwd}/target/release/libaegis_peer.a`;
  await refreshAsync({ name: 'aegis', inputs: inputsOf(source), outputs: [library] }, async () => {
    announce('Building the crate aegis');
    await lock(source, cwd);
    const env = await cargoEnvironment();
    await runAsync('cargo', ['build', '--release', '--target-dir', 'target'], { cwd, env });
  });
  return library;
}

export function buildCrates(): Promise<void> {
  const [source, cwd] = ['bench/suite/rust', inTools('crates')];
  const target = { name: 'crates', inputs: inputsOf(source), outputs: [CRATES_MODULE] };
  return refreshAsync(target, async () => {
    const env = await cargoEnvironment(await tool('wasm-bindgen'));
    announce('Building the Rust peers');
    const versions = await lock(source, cwd);
    await runAsync('wasm-pack', ['build', '--release', '--target', 'web', '--mode', 'no-install'], {
      cwd,
      env: { ...env, RUSTFLAGS: '-C target-feature=+simd128' },
    });

    const wasm = `${cwd}/pkg/peers_bg.wasm`;
    const optimizer = 'node_modules/binaryen/bin/wasm-opt';
    await runAsync(process.execPath, [optimizer, '-O3', wasm, '-o', wasm]);
    const lines = [
      "import { initSync } from './peers.js';",
      `const text = atob('${readFileSync(wasm, 'base64')}');`,
      'initSync({ module: Uint8Array.from(text, (character) => character.charCodeAt(0)) });',
      "export * from './peers.js';",
      `export const versions = ${JSON.stringify(versions)};`,
    ];
    writeText(CRATES_MODULE, lines.join('\n'));
  });
}

/** If that fails, or `NO_RUST` is set, the benchmarks list the peers that they lack as skipped. */
export async function tryBuildCrates(): Promise<void> {
  if (process.env.NO_RUST) return;
  await buildCrates().catch((error: Error) => {
    remove(CRATES_MODULE);
    announce(`The Rust peers were not built: ${error.message}`);
  });
}
