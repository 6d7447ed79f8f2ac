// How results are spelled, in the terminal, the docs and the dashboard alike.
import type { Ratio } from './ratios.js';
import type { Line, Point, Results } from './results.js';

/** Up to this size a call's time says more than its throughput. */
export const SHORT = 1024;

export function sizeText(size: number): string {
  if (size % 2 ** 20 === 0) return `${size / 2 ** 20} MiB`;
  return size % 2 ** 10 === 0 ? `${size / 2 ** 10} KiB` : `${size} B`;
}

const rounded = (x: number): string => (x >= 100 ? x.toFixed(0) : x.toPrecision(3));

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

/** Half the distance between the quartiles, as a share of the median. */
export const spreadText = (median: number, { low, high }: Pick<Ratio, 'low' | 'high'>): string =>
  `±${((50 * (high - low)) / median).toFixed(0)}%`;

export const ratioText = ({ median }: Ratio): string =>
  `${median.toFixed(median < 10 ? 2 : median < 100 ? 1 : 0)}×`;

export const nameOf = ({ library, backend, algorithm }: Line): string =>
  `${algorithm}, ${backend === null ? library : `${library} ${backend}`}`;

export const OUTPUTS = { new: 'new bytes', given: 'a given array' } as const;

export const runtimeOf = ({ runtime }: Results): string => `${runtime.name} ${runtime.version}`;

export const titleOf = (run: Results): string => `${runtimeOf(run)} on ${run.machine.cpu}`;
