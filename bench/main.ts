// Prints each comparison as a row of a Markdown table. `npm run bench` starts this file with
// OpenSSL held to AVX2.
import { randomBytes } from 'node:crypto';
import { cpus } from 'node:os';
import { comparisons } from './cases.js';
import { measure } from './measure.js';

function sizeText(size: number): string {
  if (size >= 2 ** 20) return `${size / 2 ** 20} MiB`;
  return size >= 2 ** 10 ? `${size / 2 ** 10} KiB` : `${size} B`;
}

function speedText(size: number, nanoseconds: number): string {
  return size <= 1024 ? `${nanoseconds.toFixed(0)} ns` : `${(size / nanoseconds).toFixed(2)} GB/s`;
}

const WIDTHS = [32, 30, 7, 10, 12, 20, 12];

function printRow(cells: readonly string[]): void {
  console.log(`| ${WIDTHS.map((width, i) => (cells[i] ?? '').padEnd(width)).join(' | ')} |`);
}

const cpu = cpus().at(0)?.model.trim() ?? 'an unknown CPU';
console.log(`${cpu}, Node ${process.versions.node}, OpenSSL ${process.versions.openssl}\n`);
printRow(['Ours', 'Peer', 'Size', 'Our speed', "Peer's speed", 'Lead (quartiles)', 'Target']);
printRow(WIDTHS.map((width) => '-'.repeat(width)));

for (const { ours, peer, size, target } of comparisons(cpu)) {
  const names = [ours.label, peer.label, sizeText(size)];
  const [runOurs, runPeer] = [ours.run, peer.run];
  if (!runOurs || !runPeer) {
    printRow([...names, '', '', 'cannot run here']);
    continue;
  }
  const message = randomBytes(size);
  const result = measure(
    () => runOurs(message),
    () => runPeer(message),
  );
  const [low, lead, high] = result.lead;
  printRow([
    ...names,
    speedText(size, result.ours),
    speedText(size, result.peer),
    `${lead.toFixed(2)}× (${low.toFixed(2)}–${high.toFixed(2)})`,
    target === undefined ? '' : `${target}× ${lead >= target ? 'met' : 'missed'}`,
  ]);
}
