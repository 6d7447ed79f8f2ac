// What changed from one run to another, and whether that is noise.
import { type Change, changesOf, changeText, noiseText, summaryOf } from '../suite/compare.js';
import { differencesOf } from '../suite/differences.js';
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
