// `async` on several threads, beside one thread and the memory's bandwidth.
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { mac } from 'brwhash';
import { summarise } from '../measure.js';
import { printComparisons } from '../report.js';

const ROUNDS = 9;

/** A search for a byte that is not there does little but read. */
const SCANNER = `const { parentPort } = require('node:worker_threads');
  parentPort.on('message', (bytes) =>
    parentPort.postMessage(Buffer.prototype.indexOf.call(bytes, 0)));`;

async function nanoseconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return 1e6 * (performance.now() - start);
}

export async function timeThreads(file: string): Promise<void> {
  const { size } = statSync(file);
  const bytes = new Uint8Array(new SharedArrayBuffer(size)).fill(1);
  const key = new Uint8Array(32).fill(7);
  const scanners = [0, 1].map(() => new Worker(SCANNER, { eval: true }));
  const scan = (threads: number): Promise<unknown> =>
    Promise.all(
      scanners.slice(0, threads).map((scanner, i) => {
        scanner.postMessage(bytes.subarray((i * size) / threads, ((i + 1) * size) / threads));
        return once(scanner, 'message');
      }),
    );

  const alone = ['mac, one buffer', () => mac(key, bytes)] as const;
  const printRow = printComparisons(`Threads, on ${availableParallelism()} CPUs`);
  for (const [ours, work, peer, other, target] of [
    ['mac.async, one buffer', () => mac.async(key, bytes), ...alone, 1.5],
    ['mac.async, a file URL', () => mac.async(key, pathToFileURL(file)), ...alone],
    ['reading memory, two threads', () => scan(2), 'reading memory, one thread', () => scan(1)],
  ] as const) {
    const rounds = [];
    for (let i = 0; i < ROUNDS; i++)
      rounds.push([await nanoseconds(work), await nanoseconds(other)]);
    printRow({ ours, peer, size, target }, summarise(rounds));
  }
  await Promise.all(scanners.map((scanner) => scanner.terminate()));
  console.log();
}
