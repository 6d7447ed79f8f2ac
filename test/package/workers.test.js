// Cloudflare Workers: what Wrangler would upload, run in workerd.
import { readdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { blocksIn } from '../support/docs.js';
import { execute, quietRuntimes, root } from '../support/process.js';
import { jobOn, jobsOn, newProject, vectorsOn } from '../support/project.js';
import { provided } from '../support/provided.js';

const workerWith = (imports, result) =>
  `${imports}
  export default { async test() { console.log(JSON.stringify(${result})); } };`;

const MAC_ALONE = workerWith("import { job } from './job.js';", 'await job()');
const EVERYTHING = workerWith(
  `import { jobs } from './jobs.js';
  import { signedStreams } from './signed-streams.js';
  import { vectors } from './vectors.js';
  import { webSources } from './web-sources.js';`,
  '[await jobs(), vectors(), await webSources(), await signedStreams()]',
);
const ALL_RIGHT = [jobsOn('wasm-simd128'), vectorsOn(['wasm-simd128']), [], []];

const modulesIn = (cwd) =>
  readdirSync(join(cwd, 'upload')).filter((name) => name.endsWith('.wasm'));

/** Runs upload/worker.js, with each .wasm file beside it as a module. */
function inWorkerd(cwd, skip, flags = []) {
  const modules = [['worker.js', 'esModule'], ...modulesIn(cwd).map((name) => [name, 'wasm'])];
  writeFileSync(
    join(cwd, 'config.capnp'),
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [(name = "main", worker = (
      modules = [${modules.map(([name, type]) => `(name = "${name}", ${type} = embed "upload/${name}")`)}],
      compatibilityDate = "2025-01-01",
      compatibilityFlags = ${JSON.stringify(flags)},
    ))]);`,
  );
  return execute(provided('workerd', skip), ['test', 'config.capnp'], {
    cwd,
    env: quietRuntimes(cwd),
  });
}

function resultIn(...args) {
  const { status, stdout, stderr } = inWorkerd(...args);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** A project whose upload/ holds what Wrangler would send. */
function deployed(source, settings, skip) {
  const config = { name: 'test', main: 'worker.js', compatibility_date: '2025-01-01', ...settings };
  const cwd = newProject({ 'worker.js': source, 'wrangler.json': JSON.stringify(config) });
  const wrangler = join(provided('npm tools'), 'wrangler/bin/wrangler.js');
  const env = {
    ...{ WRANGLER_SEND_METRICS: 'false', WRANGLER_HIDE_BANNER: 'true', XDG_CONFIG_HOME: cwd },
    PATH: [join(root, 'node_modules/.bin'), process.env.PATH].join(delimiter),
  };
  const args = [wrangler, 'deploy', '--dry-run', '--outdir', 'upload'];
  const { status, stdout, stderr } = execute(provided('node 26.10.0', skip), args, { cwd, env });
  expect(status, stdout + stderr).toBe(0);
  expect(stdout + stderr).not.toMatch(/warn/i);
  return cwd;
}

test.for([[[]], [['nodejs_compat']]])(
  'it needs no settings, with the flags %j',
  ([flags], { skip }) => {
    const cwd = deployed(EVERYTHING, { compatibility_flags: flags }, skip);
    expect(resultIn(cwd, skip, flags)).toEqual(ALL_RIGHT);
  },
);

test('it may first be imported in a request, as frameworks do', ({ skip }) => {
  const cwd = deployed(workerWith('', "await (await import('./job.js')).job()"), {}, skip);
  expect(resultIn(cwd, skip)).toEqual(jobOn('wasm-simd128'));
});

test('with the settings in docs/install.md, `mac` uploads one module', ({ skip }) => {
  const [settings] = blocksIn('docs/install.md', 'json');
  const cwd = deployed(`import 'cloudflare:workers'; ${MAC_ALONE}`, JSON.parse(settings), skip);
  expect(modulesIn(cwd)).toEqual([expect.stringMatching(/-mac-\w+\.wasm$/)]);
  expect(resultIn(cwd, skip)).toEqual(jobOn('wasm-simd128'));
});

test('a bundle made without its condition says so', ({ skip }) => {
  const cwd = newProject({ 'worker.js': MAC_ALONE });
  buildSync({
    absWorkingDir: cwd,
    entryPoints: ['worker.js'],
    bundle: true,
    format: 'esm',
    outdir: 'upload',
  });
  const { status, stderr } = inWorkerd(cwd, skip);
  expect(stderr).toMatch(/mac: WebAssembly could not start \(.* export condition, 'workerd'/);
  expect(status).toBe(1);
});
