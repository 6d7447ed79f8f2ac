// `async` on several threads. Their count is forced, so that these run alike on any machine.
import { execFileSync } from 'node:child_process';
import {
  chownSync,
  closeSync,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { detached, pattern } from '../../support/bytes.js';
import {
  addonPath,
  execute,
  loadAddon,
  loadOn,
  node,
  temporaryFolder,
} from '../../support/process.js';
import { writeRequest } from '../../support/slot.js';

const MIB = 2 ** 20;
const LONG_ENOUGH = 60_000_000;
const addon = loadAddon();
const [best] = addon.backends();
const key = pattern('lcg', 32);
const long = pattern('lcg', 9 * MIB + 77);
const onLinux = process.platform === 'linux';

/** A copy of the package, and the counts of bytes that its threads have taken in. */
function withThreads(backend, threads, microseconds = LONG_ENOUGH) {
  const [taken, states] = [{ bytes: 0, file: 0 }, new Set()];
  const { dlopen } = process;
  const spy = vi.spyOn(process, 'dlopen').mockImplementation((holder, path) => {
    dlopen(holder, path);
    const { bind } = holder.exports;
    holder.exports.bind = (...names) => {
      const binding = bind(...names);
      const forced =
        (name, kind) =>
        (state, _microseconds, _threads, ...data) => {
          const count = binding[name](state, microseconds, threads, ...data);
          taken[kind] += count;
          states.add(state);
          return count;
        };
      return {
        ...binding,
        share: forced('share', 'bytes'),
        shareFile: forced('shareFile', 'file'),
      };
    };
  });
  const brwhash = loadOn(backend);
  spy.mockRestore();
  return { brwhash, taken, states };
}

function fileOf(bytes) {
  const path = join(temporaryFolder(), 'file');
  writeFileSync(path, bytes, { flush: true });
  return pathToFileURL(path);
}

/** As the addon takes it. */
function openFile(url) {
  const descriptor = openSync(url);
  onTestFinished(() => closeSync(descriptor));
  const { dev, ino } = fstatSync(descriptor, { bigint: true });
  return [descriptor, dev, ino, 0];
}

const binding = addon.bind(best, 'mac');

function newState(size = 2 ** 15) {
  const state = new Uint8Array(size);
  binding.start(writeRequest({ key }), undefined, state);
  return state;
}

/** Some file systems cannot read without waiting. */
function skipUnlessCached(url, skip) {
  const types = onLinux ? execute('stat', ['-fc', '%T', url.pathname]).stdout : '';
  skip(!/^(ext|xfs|btrfs|tmpfs)/.test(types), 'threads read only cached files, on Linux');
}

describe.each(addon.backends())('on %s', (backend) => {
  const streams = [1305, 1271].flatMap((prime) =>
    [1, 2, 3, 4, 7, 8, 13, 16].map((count) => [`${prime} in ${count} streams`, prime, count]),
  );

  test.for([['mac'], ...streams])('%s gives the digest of one call', async ([, prime, count]) => {
    const { brwhash, taken } = withThreads(backend, 2 + ((count ?? 0) % 3));
    const algorithm = prime ? brwhash.decbrwhash({ prime, streams: count }) : brwhash.mac;
    const own = key.subarray(0, algorithm.keyLength);
    const expected = algorithm(own, long);
    expect(await algorithm.async(own, long)).toEqual(expected);
    expect(taken.bytes).toBeGreaterThan(8 * MIB);

    const ends = [0, 1, 2 * MIB + 2, 5 * MIB - 333, 5 * MIB, long.length];
    const chunks = ends.slice(1).map((end, i) => long.subarray(ends[i], end));
    expect(await algorithm.withKey(own).async(chunks)).toEqual(expected);
    expect(taken.bytes).toBeGreaterThan(16 * MIB);
  });

  test('threads read a file', async ({ skip }) => {
    const url = fileOf(long);
    skipUnlessCached(url, skip);
    const { brwhash, taken } = withThreads(backend, 3);
    for (const algorithm of [brwhash.mac, brwhash.brwhash1271, brwhash.decbrwhash1271]) {
      const own = key.subarray(0, algorithm.keyLength);
      const onProgress = vi.fn();
      taken.file = 0;
      expect(await algorithm.async(own, url, { onProgress })).toEqual(algorithm(own, long));
      expect(onProgress).toHaveBeenLastCalledWith(long.length, long.length);
      expect(taken.file).toBeGreaterThan(8 * MIB);
    }
  });
});

test.each([2 * MIB, 64 * MIB, 65 * MIB + 1])('%i bytes, in short turns or long', async (length) => {
  const bytes = Buffer.alloc(length, long);
  for (const microseconds of [200, LONG_ENOUGH]) {
    const { brwhash, taken } = withThreads(best, 4, microseconds);
    expect(await brwhash.mac.async(key, bytes)).toEqual(brwhash.mac(key, bytes));
    expect(taken.bytes).toBeGreaterThan(0);
  }
});

test('a call ends when its time is up', () => {
  const bytes = new Uint8Array(64 * MIB);
  expect(binding.share(newState(), LONG_ENOUGH, 2, bytes)).toBe(bytes.length);
  const count = binding.share(newState(), 200, 2, bytes);
  expect(count).toBeGreaterThan(0);
  expect(count).toBeLessThan(bytes.length);
  expect(binding.share(newState(), 0, 2, bytes)).toBe(0);
});

test('other threads do a part of the work', ({ skip }) => {
  skip(!existsSync('/proc/thread-self/schedstat'), "this system does not give a thread's time");
  const own = () => Number.parseInt(readFileSync('/proc/thread-self/schedstat', 'utf8'), 10) / 1000;
  const slow = addon.bind('native-portable', 'brwhash1305');
  const [state, bytes] = [new Uint8Array(2 ** 15), new Uint8Array(64 * MIB).fill(1)];
  const [before, start] = [own(), process.cpuUsage()];
  for (let i = 0; i < 4; i++) slow.share(state, LONG_ENOUGH, 4, bytes);
  const { user, system } = process.cpuUsage(start);
  expect((own() - before) / (user + system)).toBeLessThan(0.8);
});

describe('a file', () => {
  test('that is cached only in part is read to its end', async ({ skip }) => {
    const url = fileOf(long);
    skipUnlessCached(url, skip);
    execFileSync('dd', [`if=${url.pathname}`, 'iflag=nocache', 'bs=1M', 'skip=4', 'count=0'], {
      stdio: 'ignore',
    });
    const { brwhash, taken } = withThreads(best, 4);
    expect(await brwhash.mac.async(key, url)).toEqual(brwhash.mac(key, long));
    expect(taken.file).toBeGreaterThan(0);
  });

  test.for([5 * MIB + 1, 12 * MIB])(
    'that changes to %i bytes in mid-hash gives no digest',
    async (size, { skip }) => {
      const url = fileOf(long);
      skipUnlessCached(url, skip);
      // With no time in hand, a call takes one piece.
      const { brwhash, taken } = withThreads(best, 2, 0);
      const onProgress = vi.fn().mockImplementationOnce(() => truncateSync(url, size));
      const pending = brwhash.mac.async(key, url, { onProgress });
      await expect(pending).rejects.toThrow('source changed while it was being read');
      expect(taken.file).toBeGreaterThan(4 * MIB);
    },
  );

  test('is left alone unless its descriptor, position and state all fit', ({ skip }) => {
    const url = fileOf(long);
    skipUnlessCached(url, skip);
    const file = openFile(url);
    const take = (each, state = newState()) => binding.shareFile(state, LONG_ENOUGH, 2, ...each);
    expect(take(file)).toBe(9 * MIB);
    for (const [index, bad] of [
      [0, 2 ** 31 - 1],
      [1, file[1] + 1n],
      [2, file[2] + 1n],
      [3, 2 ** 40],
    ]) {
      expect(take(file.with(index, bad))).toBe(0);
    }
    for (const index of file.keys()) expect(() => take(file.with(index, {}))).toThrow(TypeError);
    for (const index of [0, 3]) expect(() => take(file.with(index, -1))).toThrow(RangeError);
    expect(take(file.with(0, openFile(fileOf(long))[0]))).toBe(0);
    expect(take(openFile(temporaryFolder()))).toBe(0);
    const begun = newState();
    binding.updateArray(undefined, begun, key);
    expect(take(file, begun)).toBe(0);
  });
});

// The overlay is in a mount namespace that only the child has.
describe('a file in a layer of overlayfs', () => {
  const program = `const fs = require('node:fs'), path = process.argv[1];
    const { shareFile } = require('./${addonPath}').bind('${best}', 'mac');
    const descriptor = fs.openSync(path), { dev, ino } = fs.fstatSync(descriptor, { bigint: true });
    const taken = shareFile(new Uint8Array(2 ** 15), ${LONG_ENOUGH}, 2, descriptor, dev, ino, 0);
    const mapped = fs.readFileSync('/proc/self/maps', 'utf8').includes('/layered');
    const key = Buffer.from('${Buffer.from(key).toString('hex')}', 'hex');
    require('brwhash').mac.async(key, require('node:url').pathToFileURL(path)).then((tag) =>
      console.log(JSON.stringify({ taken, mapped, tag: [...tag] })));`;

  /** The bytes that threads take, once `prepare` has had the file that lies in the layer. */
  function takenFrom(layer, skip, prepare = () => {}, env = { INVOCATION_ID: undefined }) {
    const folder = temporaryFolder();
    for (const name of ['lower', 'upper', 'work', 'merged']) mkdirSync(join(folder, name));
    // Unmounting leaves a folder that its owner may not list.
    const script = `(cd "$0"
      mount -t overlay -o lowerdir=lower,upperdir=upper,workdir=work none merged
      chmod 700 work/work)
      exec "$@"`;
    const within = (...command) =>
      execute('unshare', ['-rm', 'sh', '-ec', script, folder, ...command], { env });
    skip(!onLinux || within('true').status !== 0, 'an overlay cannot be mounted here');

    const path = join(folder, layer, 'layered');
    writeFileSync(path, long, { flush: true, mode: 0o644 });
    prepare(path);
    const { stdout } = within(process.execPath, '-e', program, join(folder, 'merged', 'layered'));
    const { taken, ...rest } = JSON.parse(stdout);
    expect(rest).toEqual({ mapped: false, tag: [...loadOn(best).mac(key, long)] });
    return taken;
  }

  function evict(path, mebibyte, skip) {
    skip(/^tmpfs/.test(execute('stat', ['-fc', '%T', path]).stdout), 'tmpfs evicts nothing');
    execute('dd', [`if=${path}`, 'iflag=nocache', 'bs=1M', `skip=${mebibyte}`, 'count=0']);
  }

  test.for(['lower', 'upper'])('is read by threads in the %s one', (layer, { skip }) => {
    expect(takenFrom(layer, skip)).toBe(9 * MIB);
  });

  test.for([0, 4])('is read only as far as the %i MiB that are cached', (cached, { skip }) => {
    expect(takenFrom('lower', skip, (path) => evict(path, cached, skip))).toBe(cached * MIB);
  });

  test('is left alone in a systemd service, which may not call mincore', ({ skip }) => {
    expect(takenFrom('lower', skip, undefined, { INVOCATION_ID: '1' })).toBe(0);
  });

  test("is not taken for cached because it is another user's", ({ skip }) => {
    skip(process.getuid?.() !== 0, 'only root can give a file away');
    const giveAway = (path) => {
      chownSync(path, 12345, 12345);
      evict(path, 0, skip);
    };
    expect(takenFrom('lower', skip, giveAway)).toBe(0);
  });
});

test.each([
  ['an abort', (controller) => controller.abort(), 'aborted'],
  ['a transfer', (_, buffer) => detached(buffer), 'detached in mid-hash'],
  ['shrinking', (_, buffer) => buffer.resize(MIB), 'detached in mid-hash'],
])('%s between two calls rejects, and wipes the state', async (_, spoil, text) => {
  const { brwhash, taken, states } = withThreads(best, 4);
  const controller = new AbortController();
  const buffer = new ArrayBuffer(80 * MIB, { maxByteLength: 80 * MIB });
  const options = { signal: controller.signal, onProgress: () => spoil(controller, buffer) };
  await expect(brwhash.mac.async(key, buffer, options)).rejects.toThrow(text);
  expect(taken.bytes).toBe(64 * MIB);
  expect([...states].map((state) => state.some(Boolean))).toEqual([false]);
});

test('a worker may be terminated in mid-hash, and the process then exits by itself', () => {
  const work = `const { mac } = require('brwhash'), bytes = new Uint8Array(2 ** 26);
    const onProgress = () => require('node:worker_threads').parentPort.postMessage(0);
    (async () => { for (;;) await mac.async(new Uint8Array(32).fill(1), bytes, { onProgress }); })();`;
  const program = `const { Worker } = require('node:worker_threads'), { once } = require('node:events');
    (async () => {
      for (let i = 0; i < 3; i++) {
        const worker = new Worker(process.argv[1], { eval: true });
        for (let j = 0; j < 3; j++) await once(worker, 'message');
        console.log(await worker.terminate());
      }
    })();`;
  expect(node(['-e', program, work])).toMatchObject({ status: 0, stdout: '1\n1\n1\n' });
});

describe('the count of CPUs', () => {
  const program = `const { share } = require('./${addonPath}').bind('native-portable', 'mac');
    console.log(share(new Uint8Array(2 ** 15), 1e6, 0, new Uint8Array(2 ** 22)) > 0)`;
  const sharesUnder = (command, ...args) =>
    execute(command, [...args, process.execPath, '-e', program]).stdout;

  test('follows the affinity', ({ skip }) => {
    skip(execute('taskset', ['1', 'true']).status !== 0, 'taskset cannot run here');
    expect(sharesUnder('taskset', '1')).toBe('false\n');
  });

  const version1 = (folder, quota) =>
    `mkdir -p ${folder}; cd ${folder}; echo ${quota} > cpu.cfs_quota_us; echo 9 > cpu.cfs_period_us`;

  // The files are made up, in a mount namespace that only the child has.
  test.for([
    ['0::/a/b', 'echo max 100000 > a/b/cpu.max', true],
    ['0::/a/b', 'echo 200000 100000 > a/b/cpu.max', true],
    ['0::/a/b', 'echo 150000 100000 > a/b/cpu.max', false],
    ['0::/a/b', 'echo max 100000 > a/b/cpu.max; echo 50000 100000 > a/cpu.max', false],
    ['0::/', 'echo 100000 100000 > cpu.max', false],
    ['3:cpu,cpuacct:/x', version1('cpu', -1), true],
    ['3:cpu,cpuacct:/x', version1('cpu', 18), true],
    ...['cpu,cpuacct', 'cpuacct,cpu'].flatMap((listed) =>
      ['cpu', 'cpu,cpuacct', 'cpuacct,cpu'].map((folder) => [
        `3:${listed}:/x`,
        version1(folder, 9),
        false,
      ]),
    ),
    ['3:cpuset,cpu,cpuacct:/x', version1('cpuset,cpu,cpuacct/x', 9), false],
    ['4:cpuset:/y 3:cpu:/x:z 0::/', version1('cpu/x:z', 9), false],
    ['4:cpuacct:/y 3:cpu:/x 2:cpuset:/y', version1('cpu/y', 9), true],
  ])('follows the quota of %s after %s', ([groups, setting, shares], { skip }) => {
    const within = (script) => [
      '-rm',
      'sh',
      '-ec',
      `mount -t tmpfs none /sys/fs/cgroup
      (cd /sys/fs/cgroup; mkdir -p a/b; printf '%s\\n' ${groups} > own; ${script})
      mount --bind /sys/fs/cgroup/own /proc/$$/cgroup
      exec "$@"`,
      'sh',
    ];
    skip(availableParallelism() < 2, 'this machine has one CPU');
    skip(execute('unshare', [...within(':'), 'true']).status !== 0, 'unshare cannot run here');
    expect(sharesUnder('unshare', ...within(setting))).toBe(`${shares}\n`);
  });
});

describe('share', () => {
  test('checks every argument', () => {
    const call = (index, bad) => () =>
      binding.share(...[newState(), 1000, 2, long].with(index, bad));
    expect(() => binding.share()).toThrow(TypeError);
    for (const index of [0, 1, 2, 3]) {
      for (const bad of [undefined, '1', {}, new ArrayBuffer(32)]) {
        expect(call(index, bad)).toThrow(TypeError);
      }
    }
    expect(call(0, new Uint8Array(new SharedArrayBuffer(2 ** 15)))).toThrow('must not be shared');
    expect(call(0, newState().subarray(1))).toThrow('not aligned');
    for (const [index, bad] of [
      [1, -1],
      [2, 5],
      [2, -1],
    ]) {
      expect(call(index, bad)).toThrow(RangeError);
    }
    for (const [index, useless] of [
      [0, new Uint8Array(8)],
      [0, detached(newState())],
      [2, 1],
      [3, detached(long.slice())],
    ]) {
      expect(call(index, useless)()).toBe(0);
    }
  });

  test.each(['mac', 'brwhash1271', 'decbrwhash1305x16'])('keeps within any state of %s', (name) => {
    const { share, maxStateSize } = addon.bind(best, name);
    const memory = new Uint8Array(2 ** 17);
    const stateOf = (size) => memory.subarray(2 ** 15, 2 ** 15 + size);
    expect(share(stateOf(maxStateSize - 8), LONG_ENOUGH, 2, long)).toBe(0);
    const states = Array.from({ length: 10 }, (_, seed) => pattern('lcg', maxStateSize, seed));
    for (const contents of [new Uint8Array(maxStateSize), ...states]) {
      const state = stateOf(contents.length);
      state.set(contents);
      expect(share(state, LONG_ENOUGH, 2, long)).toBeGreaterThan(8 * MIB);
      state.fill(0);
      expect(memory.some(Boolean)).toBe(false);
    }
    // All ones is the longest message, to which nothing can be added.
    expect(share(pattern('ones', 2 ** 15), LONG_ENOUGH, 2, long)).toBe(0);
  });
});
