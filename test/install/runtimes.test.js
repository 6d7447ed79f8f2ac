// The main job and the vectors in Bun, Deno and workerd.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { backends } from 'brwhash/backends';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { runtime } from '../../scripts/tools/npm.ts';
import { execute, quietRuntimes } from '../support/process.js';
import { fileJobOn, jobOn, newProject, printed, vectorsOn, WASM } from '../support/project.js';

const names = backends.map(({ name }) => name);
const native = names.find((name) => name.startsWith('native'));

function runIn(name, args, skip, cwd = newProject()) {
  const program = runtime(name);
  skip(!program, `npm has no build of ${name} that runs on this system`);
  return execute(program, args, { cwd, env: quietRuntimes(cwd) });
}

describe.each([
  ['bun', ['run', '--no-install']],
  ['deno', ['run', '--cached-only', '--allow-read', '--allow-ffi']],
])('%s', (name, args) => {
  test.for(['main.js', 'main.cjs'])('runs %s native', (program, { skip }) => {
    expect(printed(runIn(name, [...args, program], skip))).toEqual(fileJobOn(native));
  });

  test('gives the vectors on every back end', ({ skip }) => {
    expect(printed(runIn(name, [...args, 'vectors-main.js'], skip))).toEqual(vectorsOn(names));
  });
});

test('deno with no permission takes Wasm', ({ skip }) => {
  const folder = newProject({
    'bare.js': "import { job } from './job.js'; console.log(JSON.stringify(await job()));",
  });
  const result = runIn('deno', ['run', '--cached-only', 'bare.js'], skip, folder);
  expect(printed(result)).toEqual(jobOn('wasm-simd128'));
});

describe('workerd', () => {
  /** Bundles as Wrangler does: with its conditions, and each .wasm file as a module of its own. */
  function runWorker(conditions, flags, skip) {
    const folder = newProject({
      'entry.js': `import { job } from './job.js';
        import { vectors } from './vectors.js';
        export default {
          async test() { console.log(JSON.stringify({ job: await job(), vectors: vectors() })); },
        };`,
    });
    const { metafile, warnings } = buildSync({
      absWorkingDir: folder,
      entryPoints: ['entry.js'],
      bundle: true,
      format: 'esm',
      conditions,
      loader: { '.wasm': 'copy' },
      outdir: 'out',
      metafile: true,
    });
    expect(warnings).toEqual([]);
    const modules = Object.keys(metafile.outputs)
      .filter((path) => path.endsWith('.wasm'))
      .map((path) => `(name = "${path}", wasm = embed "${path}")`);
    writeFileSync(
      join(folder, 'config.capnp'),
      `using Workerd = import "/workerd/workerd.capnp";
      const config :Workerd.Config = (services = [(name = "main", worker = (
        modules = [${['(name = "out/entry.js", esModule = embed "out/entry.js")', ...modules]}],
        compatibilityDate = "2026-01-01",
        compatibilityFlags = ${JSON.stringify(flags)},
      ))]);`,
    );
    return runIn('workerd', ['test', 'config.capnp'], skip, folder);
  }

  test.for([[[]], [['nodejs_compat']]])(
    'runs under its condition, with the flags %j',
    ([flags], { skip }) => {
      const { status, stdout, stderr } = runWorker(['workerd', 'worker', 'browser'], flags, skip);
      expect(status, stderr).toBe(0);
      expect(JSON.parse(stdout)).toEqual({ job: jobOn('wasm-simd128'), vectors: vectorsOn(WASM) });
    },
  );

  test('cannot compile the embedded modules without it', ({ skip }) => {
    const { status, stderr } = runWorker(['worker', 'browser'], [], skip);
    expect(stderr).toContain('WebAssembly could not start');
    expect(status).toBe(1);
  });
});
