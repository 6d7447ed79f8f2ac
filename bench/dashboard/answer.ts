// The answer: one sentence compares with what people use today, and one with the fastest peer.
import { meaningOf } from '../suite/kinds.js';
import { isBaseline, pointAt, type Ratio, type Standing, standingOf } from '../suite/ratios.js';
import type { Line, Point } from '../suite/results.js';
import { peerName, ratioText, sizeText, throughputText, timeText } from '../suite/words.js';
import type { Choice } from './choice.js';
import { badgesOf, byId, element, isNotable } from './dom.js';
import { noiseOfResult } from './noise.js';
import { skippedPeers, type View } from './view.js';

const PARTS = ['sentence', 'fastest', 'noise', 'kind', 'facts'];

type Words = (Node | string)[];

function comparison(ours: Line, ratio: Ratio): Words {
  const strong = (text: string): Node => element('strong', { className: ratio.verdict }, text);
  const [times, peer] = [ratioText(ratio), peerName(ratio.peer)];
  const words = {
    win: ['is ', strong(times), ` as fast as ${peer}`],
    tie: [strong('ties'), ` within the noise, at ${times} the speed of ${peer}`],
    loss: ['is ', strong('slower'), `, at ${times} the speed of ${peer}`],
  }[ratio.verdict];
  const differs = ratio.peer.kind !== ours.kind || ratio.peer.needsNonce;
  const kind = differs && isNotable(ratio.peer) ? ` (${meaningOf(ratio.peer).label})` : '';
  return [...words, `${kind}.`];
}

/** The second sentence, which is omitted if it would only repeat the first. */
function aboutFastest({ ours, peers }: View, { usual, fastest }: Standing): Words {
  if (fastest === undefined) return ['This run has no peer for it.'];
  if (usual !== undefined && usual.peer !== fastest.peer) {
    return ['Against the fastest other way, it ', ...comparison(ours, fastest)];
  }
  const others = peers.filter((peer) => !isBaseline(peer)).length;
  if (others < 2) return [];
  return [`Of the ${others} other ways that were timed, the fastest is ${peerName(fastest.peer)}.`];
}

const warningOf = (line: Line): Words =>
  badgesOf(line).flatMap((badge) => [badge, ` ${meaningOf(line).use}`]);

/** The text of each of `PARTS`. */
function answerOf({ view, topic, size }: Choice): Words[] {
  const { ours, run } = view;
  const { runtime, machine } = run.results;
  const { usual, fastest } = standingOf(run.results, ours, size);
  const { nanoseconds } = pointAt(ours, size) as Point;
  const first = usual ?? fastest;
  const where = ours.backend === run.results.backend ? '' : ` on the back end ${ours.backend}`;
  return [
    [
      `At ${sizeText(size)} in ${runtime.name}${where}, `,
      element('code', {}, topic.name),
      ' ',
      ...(first ? comparison(ours, first) : [`takes ${timeText(nanoseconds)}.`]),
    ],
    aboutFastest(view, { usual, fastest }),
    noiseOfResult([usual, fastest]),
    [...warningOf(ours), topic.advice ? ` ${topic.advice}` : ''],
    [
      `A call takes ${timeText(nanoseconds)}, which is ${throughputText(size / nanoseconds)}. `,
      `It ran as ${ours.backend}, on ${machine.cpu}.`,
      ...skippedPeers(view).map((text) => ` ${text}`),
    ],
  ];
}

export function drawAnswer(choice: Choice): void {
  const answer = answerOf(choice);
  for (const [i, id] of PARTS.entries()) byId(id).replaceChildren(...answer[i]);
}
