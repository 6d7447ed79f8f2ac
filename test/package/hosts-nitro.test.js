// Nitro, which builds Nuxt's servers. In version 2, every edge preset sets the same conditions, among
// them `workerd` and `edge-light`, yet loads no .wasm file without `experimental.wasm`.
import { readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { backends } from 'brwhash/backends';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { execute, freePort, quietRuntimes, startUntil } from '../support/process.js';
import { jobsOn, newProject, printed } from '../support/project.js';
import { provided } from '../support/provided.js';

const native = backends.find(({ name }) => name.startsWith('native')).name;

const ROUTE = "import { jobs } from '../jobs.js'; export default () => jobs();";

/** A project that `name` has built: `nitropack`, which is Nitro 2, or `nitro`, which is Nitro 3. */
function built(name, settings, skip, route = ROUTE) {
  const nitro = join(provided('npm frameworks', skip), name);
  const config = { compatibilityDate: '2025-01-01', ...settings };
  const cwd = newProject({
    'nitro.config.js': `export default ${JSON.stringify(config)};`,
    'routes/index.js': route,
  });
  symlinkSync(nitro, join(cwd, 'node_modules', name));
  const args = [join(nitro, 'dist/cli/index.mjs'), 'build'];
  const { status, stdout, stderr } = execute(provided('node 26.10.0', skip), args, { cwd });
  expect(status, stdout + stderr).toBe(0);
  return cwd;
}

const REQUEST = "new Request('http://localhost/')";

function inWorkerd(folder, skip, flags = []) {
  const cwd = join(folder, '.output/server');
  writeFileSync(
    join(cwd, 'request.mjs'),
    `import app from './index.mjs';
    export default {
      async test(_, env, context) {
        console.log(await (await app.fetch(${REQUEST}, env, context)).text());
      },
    };`,
  );
  const files = readdirSync(cwd, { recursive: true }).filter((name) => /\.(mjs|wasm)$/.test(name));
  // The first is the main module.
  const modules = [...new Set(['request.mjs', ...files])].map(
    (name) =>
      `(name = "${name}", ${name.endsWith('.wasm') ? 'wasm' : 'esModule'} = embed "${name}")`,
  );
  writeFileSync(
    join(cwd, 'config.capnp'),
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [(name = "main", worker = (
      modules = [${modules}],
      compatibilityDate = "2025-01-01",
      compatibilityFlags = ${JSON.stringify(flags)},
    ))]);`,
  );
  const { status, stdout, stderr } = execute(provided('workerd', skip), ['test', 'config.capnp'], {
    cwd,
  });
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** Netlify's edge functions run on Deno. */
function inDeno(cwd, skip) {
  writeFileSync(
    join(cwd, 'request.js'),
    `import handle from './.netlify/edge-functions/server/server.js';
    console.log(await (await handle(${REQUEST}, {})).text());`,
  );
  const args = ['run', '--cached-only', '--allow-env', 'request.js'];
  return printed(execute(provided('deno', skip), args, { cwd, env: quietRuntimes(cwd) }));
}

/** Vercel's emulator, told to compile no Wasm from bytes, which Vercel's documentation forbids. */
async function inEdgeRuntime(cwd, skip) {
  const { outputFiles } = buildSync({
    entryPoints: [join(cwd, '.vercel/output/functions/__fallback.func/index.mjs')],
    bundle: true,
    external: ['node:buffer', 'node:events'],
    globalName: 'app',
    write: false,
  });
  const require = createRequire(import.meta.url);
  const { EdgeRuntime } = require(join(provided('npm frameworks', skip), 'edge-runtime'));
  const runtime = new EdgeRuntime({
    codeGeneration: { strings: false, wasm: false },
    extend: (context) => Object.assign(context, { require }),
  });
  const response = await runtime.evaluate(`${outputFiles[0].text}; app.default(${REQUEST}, {})`);
  return JSON.parse(await response.text());
}

async function inNode(cwd) {
  const env = { HOST: '127.0.0.1', PORT: String(await freePort()) };
  const [url] = await startUntil(/http:\S+/, process.execPath, ['.output/server/index.mjs'], {
    cwd,
    env,
  });
  return (await fetch(url)).json();
}

const HOSTS = {
  'cloudflare-module': inWorkerd,
  'netlify-edge': inDeno,
  'vercel-edge': inEdgeRuntime,
  'node-server': inNode,
};

test.for([
  ['cloudflare-module', false, 'js'],
  ['cloudflare-module', true, 'wasm-simd128'],
  ['netlify-edge', false, 'js'],
  ['netlify-edge', true, 'wasm-simd128'],
  ['vercel-edge', false, 'js'],
  ['node-server', false, native],
  ['node-server', true, native],
])('%s, with `experimental.wasm` %s, answers on %s', async ([preset, wasm, backend], { skip }) => {
  const cwd = built('nitropack', { preset, experimental: { wasm } }, skip);
  expect(await HOSTS[preset](cwd, skip)).toEqual(jobsOn(backend));
});

// There Nitro inlines each .wasm file and compiles it at import. No condition tells this preset apart.
test('vercel-edge, with `experimental.wasm` true, answers with `brwhash/js`', async ({ skip }) => {
  const route = `import { mac } from 'brwhash/js';
    const count = (length) => new Uint8Array(length).map((_, i) => i % 251);
    export default () => ({ tag: mac(count(32), count(200003), 'hex') });`;
  const settings = { preset: 'vercel-edge', experimental: { wasm: true } };
  const cwd = built('nitropack', settings, skip, route);
  expect(await inEdgeRuntime(cwd, skip)).toEqual({ tag: jobsOn('js').whole });
});

test('Nitro 3, which loads .wasm files by default, answers on Wasm in Cloudflare', ({ skip }) => {
  const cwd = built('nitro', { preset: 'cloudflare-module', serverDir: './' }, skip);
  expect(inWorkerd(cwd, skip, ['nodejs_compat'])).toEqual(jobsOn('wasm-simd128'));
});
