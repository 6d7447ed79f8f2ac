// XChaCha20-Poly1305: `seal`, `open`, and `encrypt` of text.
import { xchacha20poly1305 as noble } from '@noble/ciphers/chacha.js';
import { xchacha20poly1305 } from 'brwhash';
import type { Bytes } from '../peer.js';
import type { Task } from '../tasks/task.js';
import { ASCII, BYTES, EMOJI, type Input, TEXTS, utf8Of } from './inputs.js';
import type { Platform, Sealer } from './platform.js';
import { adapted, type Data, giving, oneOf, ourOffer, taskOf, type Way } from './ways.js';

/** No ciphertext leaves the suite, so reusing one nonce is harmless. */
const NONCE = new Uint8Array(new ArrayBuffer(24));

function withRawKey(key: Bytes): Sealer {
  const { seal, open, encrypt } = xchacha20poly1305;
  return {
    forth: (data) => seal(key, data) as Bytes,
    back: (sealed) => open(key, sealed),
    encrypt: (nonce, text) => encrypt(key, nonce, text),
  };
}

function withPreparedKey(key: Bytes): Sealer {
  const prepared = xchacha20poly1305.withKey(key);
  return {
    forth: (data) => prepared.seal(data) as Bytes,
    back: (sealed) => prepared.open(sealed),
    encrypt: (nonce, text) => prepared.encrypt(nonce, text),
  };
}

type Use = (sealer: Sealer, key: Bytes) => Way<Data>;

const sealing: Use = (sealer) => oneOf('forth', sealer);
const opening: Use = (sealer) => oneOf('back', sealer);
const encrypting: Use = ({ encrypt }, key) =>
  giving(
    (text) => encrypt(NONCE, text as string),
    (text) => noble(key, NONCE).encrypt(utf8Of(text)),
  );

const CIPHERS: [name: string, call: string, typeof withRawKey, Use, Input<Data>[]][] = [
  ['seal', 'xchacha20poly1305.seal', withRawKey, sealing, [BYTES]],
  ['open', 'xchacha20poly1305.open', withRawKey, opening, [BYTES]],
  ['seal-prepared', 'a prepared seal', withPreparedKey, sealing, [BYTES]],
  ['open-prepared', 'a prepared open', withPreparedKey, opening, [BYTES]],
  ['seal-text', 'xchacha20poly1305.seal', withRawKey, sealing, [ASCII, EMOJI]],
  ['encrypt-text', 'xchacha20poly1305.encrypt', withRawKey, encrypting, TEXTS],
];

export const sealTasks = ({ sealers }: Platform): Task[] =>
  CIPHERS.flatMap(([name, call, load, use, inputs]) =>
    inputs.map((input) =>
      taskOf({
        ...{ name: `cipher-${name}`, input, sizes: [48, 300, 1400, 20_000, 1_000_000] },
        ours: adapted(ourOffer('xchacha20poly1305', call, load), use),
        peers: sealers.map((offer) => adapted(offer, use)),
      }),
    ),
  );
