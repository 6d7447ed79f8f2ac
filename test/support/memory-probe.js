// node --expose-gc memory-probe.js SCENARIO [LENGTH…]
// Runs one scenario of memory.test.js in a process of its own, and prints what it saw as JSON.
import { setImmediate } from 'node:timers/promises';
import { mac } from 'brwhash';
import { pattern } from './bytes.js';

const key = pattern('lcg', 32);
const period = pattern('lcg', 4096);
const repeated = (length) => Buffer.alloc(length, period);
const mebibytes = (bytes) => bytes / 2 ** 20;

async function settled() {
  for (let i = 0; i < 3; i++) {
    globalThis.gc();
    await setImmediate();
  }
  const { rss, heapUsed, arrayBuffers } = process.memoryUsage();
  return { rss: mebibytes(rss), held: mebibytes(heapUsed + arrayBuffers) };
}

const scenarios = {
  /** The tag at each of the lengths, in one pass. */
  stream(lengths) {
    const source = repeated(2 ** 20 + period.length);
    const before = process.memoryUsage.rss();
    let peak = before;
    const hasher = mac.create(key);
    let done = 0;
    const result = lengths.map((length) => {
      while (done < length) {
        const size = Math.min(2 ** 20, length - done);
        hasher.update(source.subarray(done % period.length).subarray(0, size));
        done += size;
        peak = Math.max(peak, process.memoryUsage.rss());
      }
      return hasher.clone().digest('hex');
    });
    return { result, growth: mebibytes(peak - before) };
  },

  whole([length]) {
    const message = repeated(length);
    const before = process.memoryUsage.rss();
    const result = [mac.create(key).update(message).digest('hex'), mac(key, message, 'hex')];
    return { result, growth: mebibytes(1024 * process.resourceUsage().maxRSS - before) };
  },

  async drop([count]) {
    const drop = (n) => {
      for (let i = 0; i < n; i++) mac.create(key).update(period.subarray(0, 300));
    };
    // The heap and the allocator first reach their working size.
    drop(count / 5);
    const before = await settled();
    drop(count);
    const after = await settled();
    return { rss: after.rss - before.rss, held: after.held - before.held };
  },
};

const [scenario, ...lengths] = process.argv.slice(2);
console.log(JSON.stringify(await scenarios[scenario](lengths.map(Number))));
