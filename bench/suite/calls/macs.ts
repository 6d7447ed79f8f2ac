// Calls that return bytes, beside the peers of the one-shot tables: short and long messages, fields
// and text.
import { hmacSha256, mac, macFields, sha256, siphash24 } from 'brwhash';
import type { Bytes, Peer } from '../peer.js';
import { referenceOf } from '../references.js';
import type { Task } from '../tasks/task.js';
import { ownedName } from '../words.js';
import { ASCII, BYTES, EMOJI, fieldsOf, TEXTS, utf8Of } from './inputs.js';
import type { Platform } from './platform.js';
import { type Data, giving, type Offer, ourOffer, overBytes, taskOf, type Way } from './ways.js';

const SHORT = [16, 33, 64, 200];
const LONG = [1400, 17_000, 70_000, 1_000_000];

type Start<Value> = (key: Bytes) => (value: Value) => Uint8Array;

const ourWay = <Value extends Data>(algorithm: string, call: string, start: Start<Value>) =>
  ourOffer(algorithm, call, (key) =>
    giving(start(key), (value) => referenceOf(algorithm)(key, utf8Of(value))),
  );

const viaHasher =
  (hash: typeof mac | typeof hmacSha256): Start<Bytes> =>
  (key) => {
    const prepared = hash.withKey(key);
    return (message) => prepared.create().update(message).digest();
  };

const viaNewKey =
  (hash: typeof mac | typeof hmacSha256): Start<Bytes> =>
  (key) =>
  (message) => {
    const prepared = hash.withKey(key);
    const tag = prepared(message);
    prepared.destroy();
    return tag;
  };

/** Which of the one-shot peers a call meets. */
type Rivals = (peer: Peer, platform: Platform) => boolean;

const builtInHmac: Rivals = ({ algorithm, library }, { builtIn }) =>
  algorithm === 'hmacSha256' && library === builtIn;
const anyMac: Rivals = (peer, platform) =>
  peer.algorithm === 'blake3' || builtInHmac(peer, platform);
const every =
  (name: string): Rivals =>
  ({ algorithm, output }) =>
    algorithm === name && output === undefined;

const rivalsOf = (isRival: Rivals, platform: Platform): Peer[] =>
  platform.peers
    .filter((peer) => isRival(peer, platform))
    .map((peer) => ({ ...peer, call: ownedName(peer) }));

const HMAC = 'hmacSha256';

const OF_BYTES: [task: string, algorithm: string, call: string, Start<Bytes>, Rivals][] = [
  ['short-raw-key', 'mac', 'mac', (key) => (message) => mac(key, message), anyMac],
  ['short-prepared-key', 'mac', 'prepared mac', mac.withKey, anyMac],
  ['short-hasher-mac', 'mac', "prepared mac's hasher", viaHasher(mac), anyMac],
  [`short-hasher-${HMAC}`, HMAC, `prepared ${HMAC}'s hasher`, viaHasher(hmacSha256), builtInHmac],
  ['short-withKey-mac', 'mac', 'mac.withKey and one tag', viaNewKey(mac), builtInHmac],
  [
    `short-withKey-${HMAC}`,
    HMAC,
    `${HMAC}.withKey and one tag`,
    viaNewKey(hmacSha256),
    builtInHmac,
  ],
  ['long-mac', 'mac', 'prepared mac', mac.withKey, anyMac],
  [`long-${HMAC}`, HMAC, `prepared ${HMAC}`, hmacSha256.withKey, every(HMAC)],
  ['long-sha256', 'sha256', 'sha256', () => sha256, every('sha256')],
];

const ourFields = ourOffer('macFields', 'prepared macFields', (key): Way<Data[]> => {
  const prepared = macFields.withKey(key);
  return giving(
    (fields) => prepared(fields),
    (fields) => macFields(key, fields.map(utf8Of)),
  );
});

/** The peers of `macFields` have less to do: they leave the fields' boundaries ambiguous. */
function fieldTasks(platform: Platform): Task[] {
  const [rivals, [{ encode }]] = [rivalsOf(anyMac, platform), platform.encoders];
  const join = (fields: string[]): string => fields.join('\n');
  const hmacs = platform.hashes('hmacSha256').filter(({ library }) => library === platform.builtIn);
  const ofJoined = [
    ...hmacs.map(
      (offer): Offer<Way<string[]>> => ({
        ...offer,
        async load(key) {
          const { inPieces } = await offer.load(key);
          return giving(
            (fields) => inPieces([join(fields)]),
            (fields) => hmacSha256(key, utf8Of(join(fields))),
          );
        },
      }),
    ),
    ...rivals
      .filter(({ algorithm }) => algorithm === 'blake3')
      .map((peer) =>
        overBytes<string[]>(
          peer,
          (fields) => encode(join(fields)),
          (fields) => utf8Of(join(fields)),
        ),
      ),
  ].map((offer) => ({ ...offer, call: `${offer.call} of them joined` }));
  return [
    taskOf<Bytes[]>({
      ...{ name: 'short-fields', input: fieldsOf(BYTES), sizes: SHORT },
      ...{ ours: ourFields, peers: rivals },
    }),
    ...[ASCII, EMOJI].map((input) =>
      taskOf<string[]>({
        ...{ name: 'sign-fields', input: fieldsOf(input), sizes: [33, 100, 1400] },
        ...{ ours: ourFields, peers: ofJoined },
      }),
    ),
  ];
}

/** A string given to us, against each of the runtime's encoders and then our call on the bytes. */
function encodingTasks({ encoders }: Platform): Task[] {
  const ours = ourWay<string>('mac', 'prepared mac', (key) => mac.withKey(key));
  const peers = encoders.map(({ library, call, encode }) => ({
    ...ourWay<string>('mac', `${call}, then prepared mac`, (key) => {
      const prepared = mac.withKey(key);
      return (text) => prepared(encode(text));
    }),
    ...{ library, version: null },
  }));
  const sizes = [16, 200, 1400, 20_000, 1_000_000];
  return TEXTS.map((input) => taskOf({ name: 'text-mac', input, sizes, ours, peers }));
}

function tableKeyTasks(platform: Platform): Task[] {
  const [{ encode }] = platform.encoders;
  const ours = ourWay<string>('siphash24', 'prepared siphash24', (key) => siphash24.withKey(key));
  const peers = rivalsOf(every('siphash24'), platform).map((peer) =>
    overBytes(peer, encode, utf8Of),
  );
  return [ASCII, EMOJI].map((input) =>
    taskOf({ name: 'text-siphash24', input, sizes: [16, 50, 200], ours, peers }),
  );
}

export const macTasks = (platform: Platform): Task[] => [
  ...OF_BYTES.map(([name, algorithm, call, start, rivals]) =>
    taskOf({
      ...{ name, input: BYTES, sizes: name.startsWith('short') ? SHORT : LONG },
      ...{ ours: ourWay(algorithm, call, start), peers: rivalsOf(rivals, platform) },
    }),
  ),
  ...[fieldTasks, encodingTasks, tableKeyTasks].flatMap((tasksOn) => tasksOn(platform)),
];
