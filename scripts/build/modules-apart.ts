// Copies of the source in which each Wasm module has moved to a file of its own in dist/.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { extract } from '../../src/backends/embedding.js';
import { root, toolsDirectory } from '../shell.js';

interface Layout {
  readonly extension: string;
  contents(text: string): string | Uint8Array;
  /** The code that stands before the family, and the member that replaces the text. */
  reference(build: string, path: string): readonly [head: string, member: string];
}

const LAYOUTS = {
  /** Required at first use, which spares a Node that runs native. Bundlers follow that too. */
  cjs: {
    extension: 'js',
    contents: (text) => `module.exports = ${JSON.stringify(text)};\n`,
    reference: (build, path) => ['', `get ${build}() { return require('${path}'); }`],
  },
  /** workerd compiles no bytes, but imports a .wasm file as a compiled module. */
  workerd: {
    extension: 'wasm',
    contents: extract,
    reference: (build, path) => [`import ${build} from '${path}';\n`, build],
  },
} satisfies Record<string, Layout>;

/** Fills dist/FORM/wasm. Gives the folder whose src/ refers to those files as ./wasm/NAME. */
export function withModulesApart(form: keyof typeof LAYOUTS): string {
  const { extension, contents, reference }: Layout = LAYOUTS[form];
  const copy = join(toolsDirectory, 'sources', form);
  rmSync(copy, { recursive: true, force: true });
  cpSync(join(root, 'src'), join(copy, 'src'), {
    recursive: true,
    filter: (path) => basename(path) !== 'tsconfig.json',
  });
  mkdirSync(join(root, 'dist', form, 'wasm'), { recursive: true });

  for (const file of readdirSync(join(copy, 'src/generated'))) {
    const source = join(copy, 'src/generated', file);
    let heads = '';
    const body = readFileSync(source, 'utf8').replace(/(\w+): (".+")/g, (_, build, literal) => {
      const path = `./wasm/${basename(file, '.ts')}-${build}.${extension}`;
      writeFileSync(join(root, 'dist', form, path), contents(JSON.parse(literal)));
      const [head, member] = reference(build, path);
      heads += head;
      return member;
    });
    writeFileSync(source, heads + body);
  }
  return copy;
}
