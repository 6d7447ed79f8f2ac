// What changed from one run to another, and whether that is noise.
import { type Change, changesOf, changeText, differencesOf, noiseText } from '../suite/compare.js';
import { peerName, sizeText, timeText } from '../suite/words.js';
import type { Choice } from './choice.js';
import { byId, element } from './dom.js';
import { figureCell, fillTable, MARKS, textCell, twoLines, variantOf } from './tables.js';
import { topicOf } from './topics.js';

const VERDICTS = {
  slower: { text: 'slower', tone: 'loss' },
  faster: { text: 'faster', tone: 'win' },
  same: { text: 'noise', tone: 'tie' },
  unknown: { text: 'cannot tell', tone: 'tie' },
} as const;

const verdictOf = ({ verdict, noise }: Change): keyof typeof VERDICTS =>
  noise === Infinity ? 'unknown' : verdict;

function rowOf(change: Change): HTMLElement[] {
  const { line, bytes, before, after, peer } = change;
  const { text, tone } = VERDICTS[verdictOf(change)];
  const basis = peer ? `ratio to ${peerName(peer)}` : 'our time';
  return [
    twoLines(variantOf(line), topicOf(line).title),
    textCell('Judged by', basis),
    figureCell('Size', sizeText(bytes)),
    figureCell('Before', timeText(before.nanoseconds)),
    figureCell('After', timeText(after.nanoseconds)),
    figureCell('Change', changeText(change)),
    figureCell('Noise', noiseText(change)),
    figureCell('Verdict', `${MARKS[tone]} ${text}`, '', tone),
  ];
}

function summaryOf(changes: readonly Change[]): string {
  if (changes.length === 0) return 'These runs have no result in common.';
  const count = (verdict: string): number => changes.filter((c) => verdictOf(c) === verdict).length;
  const unknown = count('unknown') > 0 ? ` Not comparable: ${count('unknown')}.` : '';
  return `Slower: ${count('slower')}. Faster: ${count('faster')}. Within the noise: ${count('same')}.${unknown}`;
}

export function drawChanges({ address, before, after }: Choice): void {
  const isPair = before !== after;
  const changes = isPair ? changesOf(before.results, after.results) : [];
  const differences = isPair ? differencesOf(before.results, after.results) : [];
  byId('compare-summary').textContent = isPair
    ? summaryOf(changes)
    : 'Choose two different runs. You can load saved runs below.';
  byId('differences').replaceChildren(...differences.map((text) => element('li', {}, text)));
  fillTable(
    'compare-table',
    {
      ...{ Job: 'text', 'Judged by': 'text', Size: 'number', Before: 'number', After: 'number' },
      ...{ Change: 'number', Noise: 'number', Verdict: 'number' },
    },
    changes.filter(({ verdict }) => !address['only-changes'] || verdict !== 'same').map(rowOf),
  );
}
