import { references } from '../reference/index.js';
import { wegmanCarter as plainWegmanCarter } from '../reference/wegman-carter.js';
import { hex, pattern } from './bytes.js';
import { hosts } from './hosts.js';
import { overBytes, referenceOverBytes, underNonce } from './shapes.js';

function subject(backend, algorithm, reference) {
  const key = pattern('lcg', algorithm.keyLength);
  return {
    title: `${algorithm.name} on ${backend.name}`,
    backend: backend.name,
    algorithm: overBytes(algorithm),
    key,
    expected: (message) => hex(referenceOverBytes(algorithm, reference)(key, message)),
  };
}

const nonce = pattern('lcg', 24);

/**
 * Every algorithm on every host, and `wegmanCarter` of every universal hash, with
 * a key and the reference under that key.
 */
export const subjects = hosts.flatMap((backend) =>
  Object.values(backend.algorithms).flatMap((algorithm) => {
    const reference = references[algorithm.name];
    const plain = subject(backend, algorithm, reference);
    if (algorithm.kind !== 'universal') return [plain];
    const masked = (key, message) => plainWegmanCarter(reference, key, nonce, message);
    return [
      plain,
      subject(backend, underNonce(backend.copy.wegmanCarter(algorithm), nonce), masked),
    ];
  }),
);

/** The algorithm with its key fixed: by `withKey` where it has that, and else by hand. */
export function keyed(algorithm, key) {
  if (algorithm.kind !== 'one-time-mac') return algorithm.withKey(key);
  const own = key.slice();
  return Object.assign((...rest) => algorithm(own, ...rest), {
    verify: (...rest) => algorithm.verify(own, ...rest),
    create: () => algorithm.create(own),
  });
}

function fed(hasher, message) {
  if (!Array.isArray(message)) return hasher.update(message);
  for (const [i, part] of message.entries()) (i === 0 ? hasher : hasher.next()).update(part);
  return hasher;
}

/** Each way that an algorithm has from a key and a message to a digest in hex. */
export function routesOf({ kind, batch, outputLength }, sample) {
  // A hasher starts inside a part, so it cannot hash a message of no parts.
  const streams = !Array.isArray(sample) || sample.length > 0;
  const into = (call) => hex(call(new Uint8Array(outputLength)));
  return {
    'one call': (algorithm, key, message) => algorithm(key, message, 'hex'),
    'given array': (algorithm, key, message) => into((output) => algorithm(key, message, output)),
    ...(streams && {
      hasher: (algorithm, key, message) => fed(algorithm.create(key), message).digest('hex'),
    }),
    ...(kind !== 'one-time-mac' && {
      'prepared key': (algorithm, key, message) => algorithm.withKey(key)(message, 'hex'),
      'prepared key and given array': (algorithm, key, message) =>
        into((output) => algorithm.withKey(key)(message, output)),
      ...(streams && {
        'prepared hasher': (algorithm, key, message) =>
          fed(algorithm.withKey(key).create(), message).digest('hex'),
      }),
    }),
    ...(batch && { batch: (algorithm, key, message) => algorithm.batch(key, [message], 'hex')[0] }),
  };
}
