// brwhash info
import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { fromUnicode, print } from './output.js';
import { type AnyAlgorithm, loadBackends, loadPackage, supportedAlgorithms } from './package.js';

const KINDS: Readonly<Record<AnyAlgorithm['kind'], string>> = {
  mac: 'MAC',
  prf: 'keyed hash (PRF)',
  hash: 'hash, not a MAC',
};

export function version(): string {
  return JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8')).version;
}

export async function info(): Promise<void> {
  const { backend } = await loadPackage();
  const { cpuFeatures: features } = await loadBackends();
  const row = (name: string, key: number | string, output: number | string, kind: string): string =>
    `${name.padEnd(16)}${`${key}`.padStart(3)}${`${output}`.padStart(8)}  ${kind}\n`;
  const rows = (await supportedAlgorithms()).map(({ name, keyLength, outputLength, kind }) =>
    row(name, keyLength, outputLength, KINDS[kind]),
  );
  print(
    fromUnicode(`version       ${version()}
back end      ${backend().name} (${backend().reason})
CPU           ${cpus()[0]?.model.trim() ?? 'unknown'}, ${process.arch}
CPU features  ${features ? features.join(' ') || 'none that the addon uses' : 'unknown without the addon'}

${row('algorithm', 'key', 'output', 'kind (lengths are in bytes)')}${rows.join('')}`),
  );
}
