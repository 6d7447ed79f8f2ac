// The main job and the vectors in each runtime, from its oldest release to its newest.
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { backends } from 'brwhash/backends';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { addonPath, execute, quietRuntimes, root } from '../support/process.js';
import { fileJobOn, jobOn, newProject, printed, SETTLED, vectorsOn } from '../support/project.js';
import { provided, providedNames } from '../support/provided.js';

const names = backends.map(({ name }) => name);
const native = names.find((name) => name.startsWith('native'));

function runIn(name, args, skip, cwd = newProject()) {
  const program = provided(name, skip);
  return execute(program, args, { cwd, env: quietRuntimes(cwd) });
}

const FLAGS = {
  node: [],
  bun: ['run', '--no-install'],
  deno: ['run', '--cached-only', '--allow-read', '--allow-ffi'],
};

/** scripts/tools/table.ts lists them. A name with no version is the newest release. */
const RELEASES = providedNames.filter((name) => name.split(' ')[0] in FLAGS).sort();

test('each runtime has an old and a new release', () => {
  for (const kind of Object.keys(FLAGS)) {
    expect(RELEASES.filter((name) => name.startsWith(kind)).length).toBeGreaterThan(1);
  }
});

describe.each(RELEASES)('%s', (name) => {
  const [kind, version] = name.split(' ');
  const permissive = kind === 'deno' ? ['run', '--cached-only', '--allow-all'] : FLAGS[kind];
  const run = async (args, skip, cwd = newProject()) => {
    const program = provided(name, skip);
    if (version) expect(execute(program, ['--version']).stdout).toContain(version);
    return printed(execute(program, [...FLAGS[kind], ...args], { cwd, env: quietRuntimes(cwd) }));
  };

  test.for(['main.js', 'main.cjs'])('runs %s native', async (program, { skip }) => {
    expect(await run([program], skip)).toEqual(fileJobOn(native));
  });

  test('gives the vectors on every back end', async ({ skip }) => {
    expect(await run(['vectors-main.js'], skip)).toEqual(vectorsOn(names));
  });

  test('gives them in every form of call', async ({ skip }) => {
    expect(await run(['forms-main.js'], skip)).toEqual({ backends: names, forms: 22, wrong: [] });
  });

  test('signs and seals any text', async ({ skip }) => {
    expect(await run(['text-main.js'], skip)).toEqual([]);
  });

  test('cannot crash the addon with wrong arguments', ({ skip }) => {
    const args = [
      ...permissive,
      'test/assurance/boundary/addon-calls.js',
      join(root, addonPath),
      '7',
      '20000',
    ];
    const { status, stdout } = execute(provided(name, skip), args, {
      env: quietRuntimes(newProject()),
    });
    expect([status, stdout]).toEqual([0, expect.stringContaining('20000 calls')]);
  });

  test('hashes all of each source or refuses it, and then exits', async ({ skip }) => {
    const more = kind === 'deno' ? ['--allow-write', '--allow-run', '--allow-env'] : [];
    expect(await run([...more, 'sources-main.js'], skip)).toEqual([]);
  });

  test('keeps signed streams going through errors and many reads', ({ skip }) => {
    const cwd = newProject();
    const program = provided(name, skip);
    const args = [
      '-c',
      'ulimit -n 256; exec "$@"',
      'sh',
      program,
      ...permissive,
      'streams-under-load.js',
    ];
    expect(printed(execute('sh', args, { cwd, env: quietRuntimes(cwd) }))).toEqual([]);
  });

  test('runs the command', ({ skip }) => {
    const cwd = newProject({ 'site/é/a': 'text' });
    const program = provided(name, skip);
    const script = `b() { "$0" ${permissive.join(' ')} node_modules/brwhash/dist/brwhash "$@"; }
      b -r site > site/list && b -c site/list && b sign site/é/a -o s && b verify s; b absent`;
    const env = { ...quietRuntimes(cwd), BRWHASH_KEY: '01'.repeat(32) };
    expect(execute('sh', ['-c', script, program], { cwd, env })).toMatchObject({
      stdout: 'site/é/a: OK\ntext',
      stderr: 'brwhash: absent: no such file or directory\n',
    });
  });

  if (kind === 'node') {
    const tags = name.startsWith('node 20') ? [] : ['long'];
    test("hashes all of a file's Blob of 2 GiB, and of over 4 GiB", { tags }, async ({ skip }) => {
      expect(await run(['huge-blobs.js'], skip)).toEqual([]);
    });

    test.for(['before', 'after'])(
      'settles with timers mocked %s the import',
      async (when, { skip }) => {
        expect(await run(['--no-warnings', 'mock-timers.js', when], skip)).toEqual(SETTLED);
      },
    );
  }
});

test('deno with no permission takes Wasm', ({ skip }) => {
  const folder = newProject({
    'bare.js': "import { job } from './job.js'; console.log(JSON.stringify(await job()));",
  });
  const result = runIn('deno', ['run', '--cached-only', 'bare.js'], skip, folder);
  expect(printed(result)).toEqual(jobOn('wasm-simd128'));
});

test("it settles where `setImmediate` and `MessageChannel` are stubs, as in Next.js's edge runtime", async () => {
  const { outputFiles } = buildSync({
    absWorkingDir: newProject(),
    entryPoints: ['settling.js'],
    bundle: true,
    globalName: 'bundle',
    write: false,
  });
  function stub() {
    throw new Error('not supported in the Edge Runtime');
  }
  const stubs = {
    setImmediate: stub,
    MessageChannel: stub,
    process: { env: {}, dlopen: stub, getBuiltinModule: stub },
  };
  const globals = {
    ...stubs,
    setTimeout,
    clearTimeout,
    performance,
    AbortController,
    Blob,
    crypto,
  };
  const results = await runInNewContext(`${outputFiles[0].text}; bundle.settling()`, globals);
  expect({ ...results }).toEqual(SETTLED);
  expect(await runInNewContext('bundle.longHmacs()', globals)).toBe(true);
});
