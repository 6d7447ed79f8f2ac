import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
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

/** Runs Node, free of the caller's own brwhash settings. */
export function node(args, { cwd = root, env = {} } = {}) {
  const inherited = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !name.startsWith('BRWHASH_')),
  );
  return spawnSync(process.execPath, args, {
    cwd,
    env: { ...inherited, ...env },
    encoding: 'utf8',
  });
}

/** A copy of the package, in this process, that has chosen the given back end. */
export function loadOn(backend, disabled = '') {
  const require = createRequire(import.meta.url);
  for (const path of Object.keys(require.cache)) {
    if (path.startsWith(join(root, 'dist'))) delete require.cache[path];
  }
  vi.stubEnv('BRWHASH_BACKEND', backend);
  vi.stubEnv('BRWHASH_DISABLE', disabled);
  const copy = require('brwhash');
  vi.unstubAllEnvs();
  if (copy.backend().name !== backend) throw new Error(`could not force ${backend}`);
  return copy;
}

/** The same, with a record of what it binds in the addon, and of the arguments of each call. */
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
  return { brwhash, bindings, calls };
}

/** A folder outside the project that lasts for the current test. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'brwhash-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}
