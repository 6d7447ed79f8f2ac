// How results are formatted, in the terminal, the docs and the dashboard alike.
import type { Ratio } from './ratios.js';
import type { Line, Point, Results } from './results.js';

/** Up to this size, the time per call is more informative than the throughput. */
const SHORT = 1024;

const rounded = (x: number): string => (x >= 100 ? x.toFixed(0) : x.toPrecision(3));

export function exactSizeText(size: number): string {
  if (size === 0 || size % 2 ** 10 !== 0) return `${size} B`;
  return size % 2 ** 20 === 0 ? `${size / 2 ** 20} MiB` : `${size / 2 ** 10} KiB`;
}

/** The exact size if that is easy to read, and otherwise a rounded one. */
export function sizeText(size: number): string {
  const exact = exactSizeText(size);
  if (Number.parseInt(exact, 10) < 10_000) return exact;
  const power = Math.min(Math.floor(Math.log2(size) / 10), 3);
  return `${rounded(size / 1024 ** power)} ${['KiB', 'MiB', 'GiB'][power - 1]}`;
}

export const timeText = (nanoseconds: number): string =>
  nanoseconds < 999.5
    ? `${rounded(nanoseconds)} ns`
    : nanoseconds < 999.5e3
      ? `${rounded(nanoseconds / 1e3)} µs`
      : `${rounded(nanoseconds / 1e6)} ms`;

export const throughputText = (perNanosecond: number): string =>
  perNanosecond < 0.9995
    ? `${rounded(1e3 * perNanosecond)} MB/s`
    : `${rounded(perNanosecond)} GB/s`;

export const speedText = ({ bytes, nanoseconds }: Point): string =>
  bytes <= SHORT ? timeText(nanoseconds) : throughputText(bytes / nanoseconds);

/** Half the interquartile range, as a fraction of the median. */
export const spreadText = (median: number, { low, high }: Pick<Ratio, 'low' | 'high'>): string =>
  `±${((50 * (high - low)) / median).toFixed(0)}%`;

export const ratioText = ({ median }: Ratio): string =>
  `${median.toFixed(median < 10 ? 2 : median < 100 ? 1 : 0)}×`;

export function nameOf({ library, backend, algorithm, task, call }: Line): string {
  if (backend !== null) return `${task === undefined ? algorithm : call}, ${library} ${backend}`;
  return task === undefined ? `${algorithm}, ${library}` : call;
}

const TITLES = new Map([
  ...[256, 384, 512].flatMap((bits) => [
    [`sha${bits}`, `SHA-${bits}`] as const,
    [`hmacSha${bits}`, `HMAC-SHA-${bits}`] as const,
  ]),
  ['aes256gcm', 'AES-256-GCM'],
  ['blake3', 'keyed BLAKE3'],
  ['chacha20poly1305', 'ChaCha20-Poly1305'],
  ['xchacha20poly1305', 'XChaCha20-Poly1305'],
  ['gmac', 'GMAC'],
  ['ghash', 'GHASH'],
  ['poly1305', 'Poly1305'],
]);

/** Such as `WebCrypto's GMAC`. */
export function ownedName({ library, algorithm }: Pick<Line, 'library' | 'algorithm'>): string {
  if (library === algorithm) return `the package ${library}`;
  const title = TITLES.get(algorithm) ?? algorithm;
  return library.startsWith('Rust ') ? `Rust's ${title} in Wasm` : `${library}'s ${title}`;
}

/** What to call a peer in a sentence. */
export const peerName = (line: Line): string =>
  line.task === undefined ? ownedName(line) : line.call;

export const OUTPUTS = { new: 'new bytes', given: 'a given array' } as const;

export const runtimeOf = ({ runtime }: Results): string => `${runtime.name} ${runtime.version}`;

export const titleOf = (run: Results): string => `${runtimeOf(run)} on ${run.machine.cpu}`;
