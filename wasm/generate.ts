// The files of src/generated/FAMILY/: the same code, in each form that some host needs. All export the
// same two names, and `#modules/FAMILY` in package.json's `imports` says which build gets which.

const HEADER = '// Made by `npm run build:wasm` from native/lib and wasm/. Do not edit.\n';
const TYPES = "import type { Instantiate, WasmBuilds } from '../../hosts/wasm.js';\n";

export interface Compiled {
  readonly simd128: Buffer;
  readonly scalar: Buffer;
  /** From ./to-js.ts. It defines the function `scalar`. */
  readonly javaScript: string;
}

/** The strings are inside functions, so that an engine only skims them when it loads the file. */
const asHex = ({ simd128, scalar }: Compiled): string => `${TYPES}\
import { instantiateHex } from '../../hosts/wasm.js';

const simd128: Instantiate = (imports) => instantiateHex(imports, '${simd128.toString('hex')}');
export const scalar: Instantiate = (imports) => instantiateHex(imports, '${scalar.toString('hex')}');
export const wasm: WasmBuilds = { simd128, scalar };
`;

/** For CommonJS, which can read the hex at first use. A process that runs native never does. */
const asLazy = (family: string): string => `${TYPES}
const load = (): WasmBuilds => require('#hex/${family}').wasm;
export const scalar: Instantiate = (imports) => load().scalar(imports);
export const wasm: WasmBuilds = { simd128: (imports) => load().simd128(imports), scalar };
`;

/** For edge hosts, which compile an imported file and no bytes. They all have SIMD128. */
const asImport = (path: string): string => `${TYPES}\
import compiled from '${path}';

export const scalar: Instantiate = (imports) => new WebAssembly.Instance(compiled, imports).exports;
export const wasm: WasmBuilds = { simd128: scalar, scalar };
`;

const asJavaScript = ({ javaScript }: Compiled): string => `${javaScript}\
export { scalar };
export const wasm = { simd128: scalar, scalar };
`;

export const wasmFileOf = (family: string): string => `src/generated/${family}/${family}.wasm`;

/** The contents of the family's files, by their paths. */
export function generatedFiles(family: string, compiled: Compiled): [string, Buffer][] {
  const sources = {
    'hex.ts': asHex(compiled),
    'lazy.ts': asLazy(family),
    'workerd.ts': asImport(`./${family}.wasm`),
    'edge-light.ts': asImport(`./${family}.wasm?module`),
    'js.js': asJavaScript(compiled),
  };
  const folder = `src/generated/${family}`;
  const files = Object.entries(sources).map(([name, source]): [string, Buffer] => [
    `${folder}/${name}`,
    Buffer.from(HEADER + source),
  ]);
  return [...files, [wasmFileOf(family), compiled.simd128]];
}
