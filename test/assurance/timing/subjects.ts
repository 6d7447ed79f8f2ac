// What the test of timings covers: each kernel by its key and message, and the JavaScript that
// handles keys and tags.
import { algorithms, backend, fromBase64, fromHex, hkdfSha256, mac, wegmanCarter } from 'brwhash';
import { backends } from 'brwhash/backends';
import type { Subject } from './measure.js';

const text = (bytes: Uint8Array, encoding: BufferEncoding): string =>
  Buffer.from(bytes).toString(encoding);

type Call = (...args: unknown[]) => unknown;

/** Short of every vector kernel, and long enough for the widest. Zeros are the likeliest to be fast. */
const LENGTHS = [40, 4200];

/** `mac` refuses a key of all zeros. */
const nearlyZeros = (length: number): Uint8Array => new Uint8Array(length).fill(1, 0, 1);

const kernels: Subject[] = backends.flatMap(({ name, algorithms: all }) =>
  Object.values(all).flatMap((algorithm) =>
    LENGTHS.map((length): Subject => {
      const { keyLength, outputLength } = algorithm;
      const hash = algorithm as Call;
      const output = new Uint8Array(outputLength);
      return {
        title: `${algorithm.name} on ${name}, ${length} B`,
        fixed: nearlyZeros(keyLength + length),
        over(secret) {
          const [key, bytes] = [secret.subarray(0, keyLength), secret.subarray(keyLength)];
          const message = /^vec|Fields/.test(algorithm.name) ? [bytes] : bytes;
          return keyLength === 0 ? () => hash(message, output) : () => hash(key, message, output);
        },
      };
    }),
  ),
);

const ciphers: Subject[] = backends.flatMap(({ name, xchacha20poly1305: cipher }) =>
  LENGTHS.map((length): Subject => {
    const options = { output: new Uint8Array(length + cipher.tagLength) };
    return {
      title: `${cipher.name} on ${name}, ${length} B`,
      fixed: new Uint8Array(32 + length),
      over(secret) {
        const [key, plaintext] = [secret.subarray(0, 32), secret.subarray(32)];
        return () => cipher.encrypt(key, NONCE, plaintext, options);
      },
    };
  }),
);

const MESSAGE = new Uint8Array(16);

/** A tag that is wrong only in its last byte, against tags that are wrong from the first. */
function nearly(tag: Uint8Array): Uint8Array {
  return tag.map((byte, i) => (i === tag.length - 1 ? byte ^ 1 : byte));
}

const comparisons: Subject[] = [mac, algorithms.hmacSha512].flatMap((algorithm) => {
  const ready = algorithm.withKey(algorithm.generateKey());
  const fixed = nearly(ready(MESSAGE));
  return ([undefined, 'hex', 'base64'] as const).map(
    (encoding): Subject => ({
      title: `${algorithm.name}.verify of ${encoding ?? 'bytes'}`,
      fixed,
      remade: true,
      over(secret) {
        const tag = encoding ? text(secret, encoding) : secret;
        return () => ready.verify(MESSAGE, tag, encoding);
      },
    }),
  );
});

const masked = [algorithms.decbrwhash1305, algorithms.polyhash1271, algorithms.hash2l128].map(
  (hash) => wegmanCarter(hash),
);
const NONCE = new Uint8Array(24);

const keys: Subject[] = [
  {
    title: 'fromHex',
    fixed: new Uint8Array(32),
    remade: true,
    over(secret) {
      const digits = text(secret, 'hex');
      return () => fromHex(digits);
    },
  },
  {
    title: 'fromBase64',
    fixed: new Uint8Array(32),
    remade: true,
    over(secret) {
      const digits = text(secret, 'base64');
      return () => fromBase64(digits);
    },
  },
  { title: 'hkdfSha256', fixed: new Uint8Array(32), over: (secret) => () => hkdfSha256(secret) },
  ...(['hex', 'base64'] as const).map(
    (encoding): Subject => ({
      title: `mac to ${encoding}`,
      fixed: nearlyZeros(32),
      over: (key) => () => mac(key, MESSAGE, encoding),
    }),
  ),
  ...masked.map(
    (signer): Subject => ({
      title: signer.name,
      // A hash key of zeros is refused.
      fixed: new Uint8Array(signer.keyLength).fill(1, 32, 33),
      over: (key) => () => signer(key, NONCE, MESSAGE),
    }),
  ),
];

export const SUBJECTS: readonly Subject[] = [
  ...[...comparisons, ...keys].map((each) => ({
    ...each,
    title: `${each.title}, on ${backend().name}`,
  })),
  ...kernels,
  ...ciphers,
];

/** A comparison that stops at the first wrong byte, behind the same hash. It must be caught. */
export function control(): Subject {
  const ready = mac.withKey(mac.generateKey());
  const tag = new Uint8Array(16);
  return {
    title: 'the control, a comparison that stops early',
    fixed: nearly(ready(MESSAGE)),
    over: (given) => () => ready(MESSAGE, tag).every((byte, i) => byte === given[i]),
  };
}
