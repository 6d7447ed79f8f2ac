// Hashes and MACs beside SHA-2 and HMAC: text in and out, verifying, hashers and batches.
import { type Algorithm, algorithms, hmacSha256, sha256 } from 'brwhash';
import type { Bytes } from '../peer.js';
import { plainText, referenceOf } from '../references.js';
import type { Task } from '../tasks/task.js';
import { ASCII, BYTES, EMOJI, flat, type Input, piecesOf, TEXTS, utf8Of } from './inputs.js';
import type { Encoding, Hash, Platform, Sha2 } from './platform.js';
import { isKeyed } from './portable.js';
import { adapted, type Data, giving, type Offer, ourOffer, taskOf, type Way } from './ways.js';

type Name = Sha2 | 'mac';

const SECRET = flat('whsec_0123456789abcdefghijklmnopqrstuv');

/** Our call takes its key as bytes, takes `SECRET`, or has its key prepared. */
type Keying = 'raw' | 'text' | 'prepared';

function ourHash(name: Name, keying: Keying, bytes: Bytes): Hash {
  const algorithm = algorithms[name] as Algorithm;
  const key = (keying === 'text' ? SECRET : bytes) as Bytes;
  const ready = (isKeyed(name) ? algorithm.withKey(key) : algorithm) as unknown as typeof sha256;
  const inPieces: Hash['inPieces'] = (pieces) => {
    const hasher = ready.create();
    for (const piece of pieces) hasher.update(piece);
    return hasher.digest();
  };
  return keying === 'prepared'
    ? { once: (data, encoding) => ready(data, encoding), verify: ready.verify, inPieces }
    : {
        once: (data, encoding) => algorithm(key, data, encoding),
        verify: (data, tag) => (algorithm as typeof hmacSha256).verify(key, data, tag),
        inPieces,
      };
}

/** A job for any library's hash. `digest` gives the right result for some bytes. */
interface Use<Value> {
  /** For people to read, after the algorithm's name. */
  readonly words: string;
  readonly way: (hash: Hash, digest: (data: Data) => Uint8Array) => Way<Value>;
}

const to = (encoding: Encoding): Use<Data> => ({
  words: ` to ${encoding}`,
  way: ({ once }, digest) =>
    giving(
      (data) => once(data, encoding),
      (data) => plainText(digest(data), encoding),
    ),
});

const VERIFY: Use<Data> = {
  words: '.verify',
  way: ({ verify }, digest) => ({
    before: (data) => ({ data, tag: flat(plainText(digest(data), 'hex')) }),
    run: ({ data, tag }: { data: Data; tag: string }) => verify(data, tag),
    isRight: async (isValid: boolean, data) =>
      isValid && !(await verify(data, plainText(digest('another'), 'hex'))),
  }),
};

const UPDATES: Use<Data[]> = {
  words: "'s hasher",
  way: ({ inPieces }, digest) =>
    giving(inPieces, (pieces) =>
      digest(Uint8Array.from(pieces.flatMap((piece) => [...utf8Of(piece)]))),
    ),
};

const SHORT = [16, 50, 200, 1400];
const EVERY = [...SHORT, 20_000, 1_000_000];
/** Five updates of 200 B, and a hundred. */
const UPDATED = [1000, 20_000];

type HashRow<Value> = [task: string, Name, Keying, Use<Value>, Input<Value>[], sizes: number[]];

const WHOLE: HashRow<Data>[] = [
  ['text-sha256', 'sha256', 'prepared', to('hex'), TEXTS, EVERY],
  ['text-sha512', 'sha512', 'prepared', to('base64'), [ASCII], EVERY],
  ['text-hmacSha256', 'hmacSha256', 'raw', to('base64url'), TEXTS, EVERY],
  ['text-hmacSha512', 'hmacSha512', 'raw', to('hex'), [ASCII], SHORT],
  ['text-prepared-hmacSha256', 'hmacSha256', 'prepared', to('base64url'), [ASCII], SHORT],
  ['text-prepared-mac', 'mac', 'prepared', to('base64url'), TEXTS, EVERY],
  ['text-key-hmacSha256', 'hmacSha256', 'text', to('hex'), [ASCII], SHORT],
  ['hex-sha256', 'sha256', 'prepared', to('hex'), [BYTES], SHORT],
  ['verify-hmacSha256', 'hmacSha256', 'text', VERIFY, [ASCII, EMOJI], EVERY],
  ['verify-mac', 'mac', 'prepared', VERIFY, [ASCII], SHORT],
];

const updates = (...inputs: Input<Data>[]) => inputs.map((input) => piecesOf(input, 200));

const IN_PIECES: HashRow<Data[]>[] = [
  ['updates-sha256', 'sha256', 'prepared', UPDATES, updates(BYTES), UPDATED],
  ['updates-hmacSha256', 'hmacSha256', 'prepared', UPDATES, updates(BYTES), UPDATED],
  ['updates-mac', 'mac', 'prepared', UPDATES, updates(BYTES), UPDATED],
  ['updates-text-sha256', 'sha256', 'prepared', UPDATES, updates(ASCII, EMOJI), UPDATED],
];

const KEYINGS = { raw: '', text: ', with a text key,', prepared: ', prepared,' };

function tasksOf<Value>(platform: Platform, row: HashRow<Value>): Task[] {
  const [task, name, keying, use, inputs, sizes] = row;
  const secret = keying === 'text' ? SECRET : undefined;
  const way = (offer: Offer<Hash>) =>
    adapted(offer, (hash, key) => {
      const reference = referenceOf(offer.algorithm);
      return use.way(hash, (data) => reference(utf8Of(secret ?? key), utf8Of(data)));
    });
  const call = `${name}${use.words}${isKeyed(name) ? KEYINGS[keying] : ''}`;
  const ours = way(ourOffer(name, call, (key) => ourHash(name, keying, key)));
  const peers = platform.hashes(name === 'mac' ? 'hmacSha256' : name, secret).map(way);
  return inputs.map((input) => taskOf({ name: task, input, sizes, ours, peers }));
}

/** A batch of strings to hex, against each peer in a loop. */
function batchOf(name: 'sha256' | 'hmacSha256', { hashes }: Platform): Task {
  const inHex = (key: Bytes) => (texts: string[]) =>
    texts.map((text) => plainText(referenceOf(name)(key, utf8Of(text)), 'hex'));
  const inLoop = ({ once }: Hash, key: Bytes) =>
    giving((texts) => {
      const digests = texts.map((text) => once(text, 'hex'));
      return digests[0] instanceof Promise ? Promise.all(digests) : digests;
    }, inHex(key));
  return taskOf({
    ...{ name: `batch-text-${name}`, input: piecesOf(ASCII, 50), sizes: [500, 20_000] },
    ours: ourOffer(name, `${name}.batch to hex`, (key) =>
      giving(
        (texts) =>
          name === 'sha256' ? sha256.batch(texts, 'hex') : hmacSha256.batch(key, texts, 'hex'),
        inHex(key),
      ),
    ),
    peers: hashes(name).map((offer) => ({
      ...adapted(offer, inLoop),
      call: `${offer.call} in a loop`,
    })),
  });
}

export const hashTasks = (platform: Platform): Task[] => [
  ...WHOLE.flatMap((row) => tasksOf(platform, row)),
  ...IN_PIECES.flatMap((row) => tasksOf(platform, row)),
  ...(['sha256', 'hmacSha256'] as const).map((name) => batchOf(name, platform)),
];
