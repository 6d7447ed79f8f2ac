// Finds or installs what builds the Rust peers: Rust with its Wasm target, wasm-pack and wasm-bindgen.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { announce, probe, run, toolsDirectory } from '../shell.js';
import { compilerEnvironment } from './compiler.js';
import { condaEnvironment } from './conda.js';
import { toolFolder } from './folder.js';

const RUST = '1.96.0';
const WASM_PACK = '0.14.0';
const TARGET = 'wasm32-unknown-unknown';

const isVersion = (program: string, version: string): boolean =>
  probe(program, ['--version'])?.split(/\s/)[1] === version;

function hasRust(): boolean {
  const library = probe('rustc', ['--print', 'target-libdir', '--target', TARGET]);
  return isVersion('rustc', RUST) && library !== undefined && existsSync(library.trim());
}

/** An environment with those on its PATH. wasm-bindgen's command must match its crate's version. */
export async function rustEnvironment(wasmBindgen: string): Promise<NodeJS.ProcessEnv> {
  const missing = [
    ...(hasRust() ? [] : [`rust=${RUST}`, `rust-std-${TARGET}=${RUST}`]),
    ...(isVersion('wasm-pack', WASM_PACK) ? [] : [`wasm-pack=${WASM_PACK}`]),
  ];
  // Cargo links its build scripts with the C compiler.
  const env = { ...(await compilerEnvironment()) };
  const addToPath = (prefix: string): void => {
    env.PATH = `${join(prefix, 'bin')}${delimiter}${env.PATH}`;
  };
  if (missing.length > 0) addToPath(await condaEnvironment('rust', missing));
  if (!probe('cargo', ['--version'])) env.CARGO_HOME = join(toolsDirectory, 'cargo');

  if (!isVersion('wasm-bindgen', wasmBindgen)) {
    const install = (folder: string): void => {
      announce(`Compiling wasm-bindgen ${wasmBindgen} into .tools`);
      // Unoptimised, it compiles in a fraction of the time and writes the same module.
      const options = ['--locked', '--debug', '--bin', 'wasm-bindgen', '--root', folder];
      run('cargo', ['install', `wasm-bindgen-cli@${wasmBindgen}`, ...options], {
        env: { ...env, CARGO_PROFILE_DEV_DEBUG: 'false' },
      });
    };
    addToPath(toolFolder(`wasm-bindgen-${wasmBindgen}`, install));
  }
  return env;
}
