// Builds dist/workerd. That runtime compiles no bytes, but imports a .wasm file as a compiled module.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type BuildOptions, buildSync } from 'esbuild';
import { extract } from '../../src/engines/embedding.js';
import { root, toolsDirectory } from '../shell.js';

/** Bundles a copy of the source in which each embedded module has become an import. */
export function buildWorkerd(options: BuildOptions): void {
  const copy = join(toolsDirectory, 'workerd-source');
  const outdir = join(root, 'dist/workerd');
  rmSync(copy, { recursive: true, force: true });
  cpSync(join(root, 'src'), join(copy, 'src'), {
    recursive: true,
    filter: (path) => basename(path) !== 'tsconfig.json',
  });
  mkdirSync(outdir, { recursive: true });

  for (const file of readdirSync(join(copy, 'src/generated'))) {
    const path = join(copy, 'src/generated', file);
    const imports: string[] = [];
    const body = readFileSync(path, 'utf8').replace(/(\w+): (".+")/g, (_, build, literal) => {
      const wasm = `${basename(file, '.ts')}-${build}.wasm`;
      writeFileSync(join(outdir, wasm), extract(JSON.parse(literal)));
      imports.push(`import ${build} from './${wasm}';\n`);
      return build;
    });
    writeFileSync(path, imports.join('') + body);
  }
  buildSync({ ...options, absWorkingDir: copy, outdir, external: ['*.wasm'] });
}
