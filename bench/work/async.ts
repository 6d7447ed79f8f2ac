// How fast `async` runs, and how long it keeps the event loop from turning.
import { createReadStream, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { backends } from 'brwhash/backends';
import { quartiles } from '../quartiles.js';
import { printTable } from '../report.js';

/** Gives the milliseconds that the work took, and those of each turn of the loop, sorted. */
async function watch(work: () => Promise<unknown>): Promise<[number, number[]]> {
  const turns: number[] = [];
  const start = performance.now();
  let last = start;
  const tick = (): void => {
    const now = performance.now();
    turns.push(now - last);
    last = now;
  };
  // A timer, since a chain of immediates would keep a core from the threads that read.
  const timer = setInterval(tick, 1);
  await work();
  tick();
  clearInterval(timer);
  return [last - start, turns.sort((a, b) => a - b)];
}

export async function timeAsync(file: string): Promise<void> {
  const bytes = readFileSync(file);
  const blob = new Blob([bytes]);
  const key = new Uint8Array(32).fill(7);
  const [best, slowest] = [backends[0], backends[backends.length - 1]];
  const { mac } = best.algorithms;
  const eighth = bytes.subarray(0, bytes.length / 8);
  const cases: [string, number, () => Promise<unknown>][] = [
    ['mac, one buffer, without async', bytes.length, async () => mac(key, bytes)],
    ['mac, one buffer', bytes.length, () => mac.async(key, bytes)],
    [
      'mac, eight buffers at once',
      bytes.length,
      () => Promise.all(Array.from({ length: 8 }, () => mac.async(key, eighth))),
    ],
    ['mac, a file URL', bytes.length, () => mac.async(key, pathToFileURL(file))],
    ['mac, a Node stream', bytes.length, () => mac.async(key, createReadStream(file))],
    ['mac, a Blob', bytes.length, () => mac.async(key, blob)],
    [
      `hash2l256 on ${slowest.name}, one buffer`,
      eighth.length,
      () => slowest.algorithms.hash2l256.async(key, eighth),
    ],
  ];

  const printRow = printTable([
    [`async on ${best.name}`, 38],
    ['Speed', 10],
    ['Turn, 99th percentile', 0],
    ['Longest turn', 0],
  ]);
  for (const [label, size, work] of cases) {
    const runs: [number, number[]][] = [];
    for (let i = 0; i < 5; i++) runs.push(await watch(work));
    const median = (of: (run: [number, number[]]) => number): number => quartiles(runs.map(of))[1];
    const turn = (share: number): string =>
      `${median(([, turns]) => turns[Math.ceil(share * turns.length) - 1]).toFixed(1)} ms`;
    printRow([
      label,
      `${(size / median(([time]) => time) / 1e6).toFixed(2)} GB/s`,
      turn(0.99),
      turn(1),
    ]);
  }
}
