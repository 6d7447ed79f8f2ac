export function quantile(values: readonly number[], fraction: number): number {
  const sorted = [...values].sort((a, b) => a - b);
  const place = fraction * (sorted.length - 1);
  const below = sorted[Math.floor(place)];
  return below + (place % 1) * (sorted[Math.ceil(place)] - below);
}

export const quartiles = (values: readonly number[]): number[] =>
  [0.25, 0.5, 0.75].map((fraction) => quantile(values, fraction));

export const median = (values: readonly number[]): number => quantile(values, 0.5);
