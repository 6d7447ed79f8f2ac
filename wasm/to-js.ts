// The steps before and after Binaryen's wasm2js, which turns a scalar module into the back end `js`.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';

/** Only -Oz and -O3 find the high words that are zero, and -O3 inlines what should stay apart. */
export const WASM2JS_FLAGS = ['-Oz', '--enable-bulk-memory', '--enable-bulk-memory-opt'];

const ARITHMETIC = /\((i64\.add|i64\.mul|i32\.rotl|i64\.rotl)\b/g;
const UNALIGNED = /\((i(?:32|64)\.(?:load|store))(?: offset=(\d+))? align=[12]\b/g;

/** More instructions than any function of halves.wat has. */
const ALWAYS_INLINED = 100;

/** The same module, with the functions of halves.wat in the place of their instructions. */
export async function forJavaScript(bytes: Uint8Array): Promise<Uint8Array> {
  const { default: binaryen } = await import('binaryen');
  const original = binaryen.readBinary(bytes);
  const halves = readFileSync(join(import.meta.dirname, 'halves.wat'), 'utf8');
  const module = binaryen.parseText(
    original
      .emitText()
      .replace(ARITHMETIC, (_, name) => `(call $${name}`)
      .replace(UNALIGNED, (_, name, offset = 0) => `(call $${name} (i32.const ${offset})`)
      .replace(/\)\s*$/, () => `${halves})`),
  );
  original.dispose();

  // Its types leave out one that it has.
  const { BulkMemory, BulkMemoryOpt, SignExt } = Object(binaryen.Features);
  module.setFeatures(BulkMemory | BulkMemoryOpt | SignExt);
  if (!module.validate()) throw new Error('the module needs more than wasm2js and Safari 15 have');
  binaryen.setAlwaysInlineMaxSize(ALWAYS_INLINED);
  binaryen.setPassArgument('no-inline', 'bytewise.*');
  module.runPasses(['no-inline', 'inlining-optimizing', 'remove-unused-module-elements']);
  const result = module.emitBinary();
  module.dispose();
  return result;
}

/** wasm2js creates an instance as its file loads. This gives a function `scalar(imports)` instead. */
export function asFactory(source: string): string {
  const [definitions] = source.replace(/^import .*\n/gm, '').split('var retasmFunc =');
  const factory = `function scalar(imports) { ${definitions} return asmFunc(imports); }`;
  return transformSync(factory, { minify: true, lineLimit: 500 }).code;
}
