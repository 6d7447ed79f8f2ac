// Every result of one run, with the worst ratio first.
import { worstFirst } from '../suite/ratios.js';
import { peerName, sizeText, timeText } from '../suite/words.js';
import { byId } from './dom.js';
import {
  figureCell,
  fillTable,
  ratioCell,
  resultLink,
  textCell,
  twoLines,
  variantOf,
} from './tables.js';
import { topicOf } from './topics.js';
import type { Run } from './view.js';

export function drawWorst(run: Run): void {
  const rows = worstFirst(run.results);
  const count = (verdict: string): number =>
    rows.filter(({ ratio }) => ratio.verdict === verdict).length;
  byId('worst-summary').textContent =
    rows.length === 0
      ? 'This run has no peers to compare with.'
      : `Losses: ${count('loss')}. Ties: ${count('tie')}. Wins: ${count('win')}.`;
  fillTable(
    'worst-table',
    { Job: 'text', 'Fastest peer': 'text', Size: 'number', 'Our time': 'number', Ratio: 'number' },
    rows.map(({ line, point, ratio }) => [
      twoLines(variantOf(line), resultLink(topicOf(line).title, run, line, point.bytes)),
      textCell('Fastest peer', peerName(ratio.peer)),
      figureCell('Size', sizeText(point.bytes)),
      figureCell('Our time', timeText(point.nanoseconds)),
      ratioCell('Ratio', ratio),
    ]),
  );
}
