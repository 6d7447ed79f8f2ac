// Nath and Sarkar: decBRWHash, polyHash and BRWHash over both primes.
import { sizeText } from '../suite/words.js';
import { costs, cyclesText, type Findings, type Row, saves } from './claims.js';
import { type Build, build, countCycles, PATIENCE, saving } from './cycles.js';

const PRIMES = [1305, 1271];
const FAMILIES = ['decbrwhash', 'polyhash', 'brwhash'];
const NAMES = PRIMES.flatMap((prime) => FAMILIES.map((family) => `${family}${prime}`));
const SIZES = [256, 2 ** 10, 2 ** 12, 2 ** 15, 2 ** 19];
const POWERS = [
  [false, 'in the call'],
  [true, 'precomputed'],
] as const;

/** Build i has t = i + 2 and g = i + 1. Neither touches the other's hashes. */
function sweep(builds: readonly Build[], name: string): Row[] {
  const lines = POWERS.flatMap(([isPrepared, powers]) =>
    builds.map((each, i) => ({
      kernel: each(name, isPrepared),
      labels: [name, name.startsWith('poly') ? `g = ${i + 1}` : `t = ${i + 2}`, powers],
    })),
  );
  const kernels = lines.map(({ kernel }) => kernel);
  const columns = SIZES.map((size) => countCycles(kernels, size));
  return lines.map(({ labels }, i) => [...labels, ...columns.map((each) => cyclesText(each[i]))]);
}

/** From 64 KiB down to 64 B. */
const GRID = Array.from({ length: 10 }, (_, i) => [2 ** (16 - i), 3 * 2 ** (14 - i)])
  .flat()
  .concat(64);

/** The least size of the grid from which `one` is always the faster. */
function crossover(shipped: Build, one: string, other: string, isPrepared: boolean): string {
  const kernels = [one, other].map((name) => shipped(name, isPrepared));
  const lost = GRID.findIndex((size) => {
    const [own, theirs] = countCycles(kernels, size, PATIENCE.none);
    return saving(own, theirs) <= 0;
  });
  if (lost === 0) return `not at ${sizeText(GRID[0])}`;
  return lost < 0 ? '64 B or less' : sizeText(GRID[lost - 1]);
}

function crossovers(shipped: Build): Row[] {
  const pairs = PRIMES.flatMap((prime) => {
    const [dec, poly, brw] = FAMILIES.map((family) => `${family}${prime}`);
    return [
      [dec, poly],
      [dec, brw],
      [poly, brw],
    ];
  });
  return pairs.map(([one, other]) => [
    ...[one, other],
    ...POWERS.map(([isPrepared]) => crossover(shipped, one, other, isPrepared)),
  ]);
}

function claims(shipped: Build): Row[] {
  const kernels = NAMES.map((name) => shipped(name));
  const [dec, poly, brw, dec1271, poly1271] = countCycles(kernels, 2 ** 19, PATIENCE.claim);
  const [shortDec, shortPoly] = countCycles(kernels.slice(0, 2), 2 ** 12, PATIENCE.claim);
  return [
    costs('decbrwhash1305, 512 KiB', 0.332, dec),
    costs('polyhash1305, 512 KiB', 0.425, poly),
    costs('Scalar brwhash1305, 512 KiB', 0.65, brw),
    saves('decbrwhash1305 over polyhash1305, 512 KiB', [22], dec, poly),
    saves('decbrwhash1305 over polyhash1305, 4 KiB', [16], shortDec, shortPoly),
    saves('decbrwhash1305 over decbrwhash1271, 512 KiB', [], dec, dec1271),
    saves('polyhash1305 over polyhash1271, 512 KiB', [], poly, poly1271),
  ];
}

export async function brw(): Promise<Findings> {
  const builds: Build[] = [];
  for (const g of [1, 2, 3, 4]) builds.push(await build(NAMES, [`T=${g + 1}`, `G=${g}`]));
  const shipped = await build(NAMES);
  return {
    tables: [
      [
        'Cycles a byte. g is a limit: a short message reduces more often.',
        ['Hash', 'Parameter', 'Powers', ...SIZES.map(sizeText)],
        ...NAMES.flatMap((name) => sweep(builds, name)),
      ],
      [
        'Crossovers, with the t and g that ship: the size from which the first stays ahead.',
        ['Hash', 'Overtakes', ...POWERS.map(([, powers]) => `Powers ${powers}`)],
        ...crossovers(shipped),
      ],
    ],
    claims: claims(shipped),
  };
}
