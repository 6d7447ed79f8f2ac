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

function refuseUnpinned(versions: Readonly<Record<string, string>>): void {
  const lock = readFileSync(join(folder, 'Cargo.lock'), 'utf8');
  for (const [, name, version] of lock.matchAll(/name = "(.+)"\r?\nversion = "(.+)"\r?\nsource/g)) {
    if (versions[name] !== version) throw new Error(`${SOURCE} must pin ${name} = "=${version}"`);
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
    run('wasm-pack', ['build', '--release', '--target', 'web', '--mode', 'no-install'], {
      cwd: folder,
      env: { ...env, RUSTFLAGS: '-C target-feature=+simd128' },
    });
    refuseUnpinned(versions);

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
