import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { onTestFinished, vi } from 'vitest';

export const root = join(import.meta.dirname, '../..');
export const addonPath = `prebuilds/${process.platform}-${process.arch}.node`;

export const loadAddon = () => createRequire(import.meta.url)(join(root, addonPath));

/** Undefined where the system does not list them. */
export const cpuFlags = existsSync('/proc/cpuinfo')
  ? readFileSync('/proc/cpuinfo', 'utf8').split(/\s+/)
  : undefined;

export function skipWithout(needs, skip) {
  const missing = needs.filter((flag) => !cpuFlags?.includes(flag));
  skip(missing.length > 0, `this system does not report ${missing}, so that kernel is untested`);
}

/** The caller's environment, free of its own brwhash settings and of the test runner's mode. */
export function environment(added = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !name.startsWith('BRWHASH_') && name !== 'NODE_ENV',
  );
  return { ...Object.fromEntries(inherited), ...added };
}

/** For Bun and Deno: no update check or crash report, and no cache outside the folder. */
export const quietRuntimes = (folder) => ({
  DO_NOT_TRACK: '1',
  BUN_RUNTIME_TRANSPILER_CACHE_PATH: '0',
  DENO_NO_UPDATE_CHECK: '1',
  DENO_DIR: join(folder, '.deno'),
});

/** Runs a program to its end. The runner cannot interrupt this, so it has its own time limit. */
export function execute(program, args, { cwd = root, env, input } = {}) {
  return spawnSync(program, args, {
    cwd,
    env: environment(env),
    input,
    encoding: 'utf8',
    timeout: 900_000,
  });
}

export const node = (args, options) => execute(process.execPath, args, options);

/**
 * Starts a program that lasts for the current test. Gives the first match in a line of its output.
 * The program gets its own process group, so that its children stop with it: a browser's would
 * otherwise go on writing to a folder that the test is about to remove.
 * With `onFinished`, the caller gets the function that stops it, and chooses when.
 */
export function startUntil(pattern, program, args, options = {}) {
  const { cwd = root, env, onFinished = onTestFinished } = options;
  const child = spawn(program, args, { cwd, env: environment(env), detached: true });
  const ended = once(child, 'exit');
  // This event waits for every process that holds the program's output open.
  const closed = new Promise((resolve) => child.on('close', resolve));
  const stop = () => {
    try {
      if (child.pid) process.kill(-child.pid);
    } catch (error) {
      if (error.code !== 'ESRCH') throw error;
    }
  };
  // The terminal sends Ctrl-C only to its own group.
  process.once('SIGINT', stop);
  onFinished(async () => {
    process.off('SIGINT', stop);
    stop();
    await closed;
  });
  let errors = '';
  child.stderr.on('data', (text) => {
    errors += text;
  });
  return new Promise((resolve, reject) => {
    createInterface(child.stdout).on('line', (line) => {
      if (pattern.test(line)) resolve(line.match(pattern));
    });
    ended.then(() => reject(new Error(`${program} ended early\n${errors}`)), reject);
  });
}

/** For a program that cannot be told to choose its own. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

function loadWith(backend, disabled) {
  const require = createRequire(import.meta.url);
  for (const path of Object.keys(require.cache)) {
    if (path.startsWith(join(root, 'dist'))) delete require.cache[path];
  }
  vi.stubEnv('BRWHASH_BACKEND', backend);
  vi.stubEnv('BRWHASH_DISABLE', disabled);
  const copy = require(backend === 'js' ? 'brwhash/js' : 'brwhash');
  vi.unstubAllEnvs();
  return copy;
}

/** A copy of the package, in this process, that has fallen back to WebAssembly by itself. */
export function loadWithoutAddon() {
  const spy = vi.spyOn(process, 'dlopen').mockImplementation(() => {});
  const copy = loadWith('', '');
  spy.mockRestore();
  return copy;
}

/** A copy that has been told to take the given back end. */
export function loadOn(backend, disabled = '') {
  const copy = loadWith(backend, disabled);
  if (copy.backend().name !== backend) throw new Error(`could not force ${backend}`);
  return copy;
}

/** `brwhash/tokens` or `brwhash/chunks`, on the copy that was loaded last. */
export const ofLastCopy = (entry) => createRequire(import.meta.url)(`brwhash/${entry}`);

/** As `loadOn`, with a record of what it binds in the addon, and of the arguments of each call. */
export function watchAddon(backend, disabled) {
  const [bindings, calls] = [[], []];
  const record = (member) =>
    typeof member !== 'function'
      ? member
      : (...args) => {
          calls.push(args);
          return member(...args);
        };
  const { dlopen } = process;
  const spy = vi.spyOn(process, 'dlopen').mockImplementation((holder, path) => {
    dlopen(holder, path);
    const { bind } = holder.exports;
    holder.exports.bind = (...names) => {
      bindings.push(bind(...names));
      return Object.fromEntries(
        Object.entries(bindings.at(-1)).map(([name, member]) => [name, record(member)]),
      );
    };
  });
  const brwhash = loadOn(backend, disabled);
  spy.mockRestore();
  // So far they are those of the self-test.
  bindings.length = calls.length = 0;
  return { brwhash, bindings, calls };
}

/** Not `rmSync`: in Node 20 its retries miss a file that was written in the meantime. */
export const removeFolder = (folder) => rm(folder, { recursive: true, force: true, maxRetries: 5 });

/** A folder outside the project that lasts for the current test. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'brwhash-'));
  onTestFinished(() => removeFolder(folder));
  return folder;
}
