// Deriving a key, and decoding one from text.
import { hkdf } from '@noble/hashes/hkdf.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { fromBase64, fromHex, hkdfSha256 } from 'brwhash';
import type { Bytes } from '../peer.js';
import { plainText } from '../references.js';
import type { Task } from '../tasks/task.js';
import { ASCII, BYTES, flat, type Input, utf8Of } from './inputs.js';
import type { Derive, Platform } from './platform.js';
import { adapted, type Data, giving, isSame, type Offer, ourOffer, taskOf } from './ways.js';

const ourHkdf: Derive = (secret, salt, info) => hkdfSha256(secret, { salt, info });

/** Derives 32 bytes. The message is the secret, and the key is the salt. */
function hkdfTask(name: string, input: Input<Data>, info: Data, { derivers }: Platform): Task {
  const way = (offer: Offer<Derive>) =>
    adapted(offer, (derive, salt) =>
      giving<Data>(
        (secret) => derive(secret, salt, info),
        (secret) => hkdf(sha256, utf8Of(secret), salt, utf8Of(info), 32),
      ),
    );
  const ours = way(ourOffer('hmacSha256', 'hkdfSha256', () => ourHkdf));
  return taskOf({ name, input, sizes: [32], ours, peers: derivers.map(way) });
}

/** A size counts the decoded bytes. */
function decodeTask(encoding: 'hex' | 'base64', { decoders }: Platform): Task {
  const way = (offer: Offer<(text: string) => Uint8Array>) =>
    adapted(offer, (run) => ({
      run,
      before: (bytes: Bytes) => flat(plainText(bytes, encoding)),
      isRight: isSame,
    }));
  const [call, decode] = encoding === 'hex' ? ['fromHex', fromHex] : ['fromBase64', fromBase64];
  return taskOf({
    ...{ name: `decode-${encoding}`, sizes: [32, 1400, 30_000] },
    input: { ...BYTES, label: 'encoded bytes' },
    ours: way(ourOffer(encoding, call, () => decode)),
    peers: decoders(encoding).map(way),
  });
}

export const keyTasks = (platform: Platform): Task[] => [
  hkdfTask('hkdf', BYTES, utf8Of('session'), platform),
  hkdfTask('hkdf-text', ASCII, 'session', platform),
  decodeTask('base64', platform),
  decodeTask('hex', platform),
];
