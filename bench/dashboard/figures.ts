// The throughput chart, as ECharts options. Both the page and the README's picture use it.
import { LineChart } from 'echarts/charts';
import { GridComponent, TooltipComponent } from 'echarts/components';
import { type EChartsCoreOption, use } from 'echarts/core';
import { SVGRenderer } from 'echarts/renderers';
import { meaningOf } from '../suite/kinds.js';
import { isOurs } from '../suite/ratios.js';
import type { Line } from '../suite/results.js';
import { nameOf, sizeText, throughputText } from '../suite/words.js';

use([LineChart, GridComponent, TooltipComponent, SVGRenderer]);

export interface Ink {
  readonly text: string;
  readonly faint: string;
  readonly rule: string;
}

// Cool colours for ours and warm ones for peers. Each is visible on a light page and a dark one.
const OURS = ['#1f6feb', '#12a5a0', '#8b6cf0', '#4fb3f0', '#2f9e44', '#5c7cba', '#7bb661'];
const THEIRS = [
  '#e8590c',
  '#d6336c',
  '#c99700',
  '#868e96',
  '#a9714b',
  '#cc5de8',
  '#f08c8c',
  '#e03131',
];
const SYMBOLS = ['rect', 'triangle', 'diamond'];

export type Look = (line: Line) => { readonly colour: string; readonly symbol: string };

/** Gives each of these lines a style that is the same in every chart. */
export function looksOf(lines: readonly Line[]): Look {
  const idsOf = (ours: boolean): string[] => [
    ...new Set(lines.filter((line) => isOurs(line) === ours).map(({ id }) => id)),
  ];
  const [ours, theirs] = [idsOf(true), idsOf(false)];
  return (line) => {
    const [ids, colours] = isOurs(line) ? [ours, OURS] : [theirs, THEIRS];
    const i = ids.indexOf(line.id);
    const symbol = isOurs(line) ? 'circle' : SYMBOLS[i % SYMBOLS.length];
    return { colour: colours[i % colours.length], symbol };
  };
}

export const labelOf = (line: Line): string => `${nameOf(line)} (${meaningOf(line).label})`;

function rangeOf(values: readonly number[], base: number): { min: number; max: number } {
  const powers = values.map((value) => Math.log2(value) / Math.log2(base));
  const least = Math.floor(powers.reduce((a, b) => Math.min(a, b)));
  const most = Math.ceil(powers.reduce((a, b) => Math.max(a, b), least + 1));
  return { min: base ** least, max: base ** most };
}

/** Drops trailing zeros, as in `1.00 GB/s`. */
const plain = (text: string): string => text.replace(/[\d.]+/, (digits) => `${Number(digits)}`);

function logAxis(values: number[], base: number, text: (value: number) => string, ink: Ink) {
  return {
    type: 'log',
    logBase: base,
    splitNumber: 12,
    ...rangeOf(values, base),
    axisLabel: { color: ink.faint, formatter: text, hideOverlap: true },
    axisLine: { show: false },
    axisTick: { show: false },
    splitLine: { lineStyle: { color: ink.rule } },
  };
}

/** `all` sets the axes, so that charts side by side share them. */
export function throughputFigure(
  lines: readonly Line[],
  all: readonly Line[],
  look: Look,
  ink: Ink,
): EChartsCoreOption {
  const points = all.flatMap((line) => line.points);
  const sizes = points.map(({ bytes }) => bytes);
  const rates = points.map(({ bytes, nanoseconds }) => bytes / nanoseconds);
  return {
    animation: false,
    grid: { left: 66, right: 24, top: 16, bottom: 30 },
    xAxis: logAxis(sizes, 16, (size) => sizeText(Math.round(size)), ink),
    yAxis: logAxis(rates, 10, (rate) => plain(throughputText(rate)), ink),
    series: lines.map((line) => ({
      type: 'line',
      name: labelOf(line),
      data: line.points.map(({ bytes, nanoseconds }) => [bytes, bytes / nanoseconds]),
      color: look(line).colour,
      symbol: look(line).symbol,
      symbolSize: 7,
      lineStyle: isOurs(line) ? { width: 2.5 } : { width: 1.8, type: 'dashed' },
    })),
  };
}
