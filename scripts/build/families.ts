// The ways in which a build can hold the families of src/generated, other than as they are.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { extract } from '../../src/backends/embedding.js';
import { root } from '../shell.js';

export interface Family {
  readonly name: string;
  /** The file of src/generated. */
  readonly source: string;
  /** What that exports. */
  readonly exports: readonly string[];
}

/** Writes files to the folder, which a build knows as ./modules. Gives the family's new source. */
export type Layout = (family: Family, folder: string) => string;

const EMBEDDED = /(\w+): (".+")/g;

function write(path: string, contents: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}

/** A file for each family lets a bundler drop the file, with all that it imports. */
function fromOwnFile({ name, exports }: Family, folder: string, code: string): string {
  write(join(folder, `${name}.js`), code);
  return `export { ${exports.map((each) => `default as ${each}`)} } from './modules/${name}.js';`;
}

/** Required at first use, which spares a Node that runs native. Bundlers follow that too. */
export const required: Layout = ({ name, source }, folder) =>
  source.replace(EMBEDDED, (_, build, literal) => {
    write(join(folder, `${name}-${build}.js`), `module.exports = ${literal};\n`);
    return `get ${build}() { return require('./modules/${name}-${build}.js'); }`;
  });

const importing = (path: string): string => `import wasm from '${path}';\nexport default wasm;\n`;

/** workerd imports a .wasm file as a compiled module. */
export const compiled: Layout = (family, folder) => {
  const found = [...family.source.matchAll(EMBEDDED)].filter(([, build]) => build === 'simd128');
  write(join(folder, `${family.name}.wasm`), extract(JSON.parse(found[0][2])));
  return fromOwnFile(family, folder, importing(`./${family.name}.wasm`));
};

/** Next.js and Vercel do so with the same files, given this ending. */
export const compiledForEdge: Layout = (family, folder) =>
  fromOwnFile(family, folder, importing(`../../workerd/modules/${family.name}.wasm?module`));

export const translated =
  (format: 'esm' | 'cjs'): Layout =>
  (family, folder) => {
    const code = readFileSync(join(root, `src/generated/js/${family.name}.js`), 'utf8');
    if (format === 'esm') return fromOwnFile(family, folder, code);
    return fromOwnFile(
      family,
      folder,
      code.replace(/export\{(\w+) as default\}/, 'module.exports=$1'),
    );
  };
