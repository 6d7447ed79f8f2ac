// Gives functions with other arguments the common shape, so that the common tests apply to them.
import { utf8 } from './bytes.js';

function shape(call, source, members) {
  Object.defineProperty(call, 'name', { value: source.name });
  const present = Object.entries(members).filter(([name]) => name in source);
  return Object.assign(call, source, Object.fromEntries(present));
}

/** A nonce-based MAC with its nonce fixed. */
export function underNonce(mac, nonce) {
  const prepared = (ready) =>
    shape((...rest) => ready(nonce, ...rest), ready, {
      verify: (...rest) => ready.verify(nonce, ...rest),
      create: () => ready.create(nonce),
    });
  return shape((key, ...rest) => mac(key, nonce, ...rest), mac, {
    verify: (key, ...rest) => mac.verify(key, nonce, ...rest),
    create: (key) => mac.create(key, nonce),
    withKey: (key) => prepared(mac.withKey(key)),
  });
}

/** If the algorithm takes no key, it ignores one, and is its own prepared key. */
export function underAnyKey(algorithm) {
  if (algorithm.kind !== 'hash') return algorithm;
  const keyed = shape((_, ...rest) => algorithm(...rest), algorithm, {
    verify: (_, ...rest) => algorithm.verify(...rest),
    batch: (_, ...rest) => algorithm.batch(...rest),
    async: (_, ...rest) => algorithm.async(...rest),
    verifyAsync: (_, ...rest) => algorithm.verifyAsync(...rest),
    create: () => algorithm.create(),
  });
  return Object.assign(keyed, { withKey: () => algorithm });
}

/** False where there is no key, or one of any length. */
export const hasFixedKey = ({ kind, name }) => kind !== 'hash' && !name.startsWith('hmac');

export const isMac = ({ kind }) => kind === 'mac' || kind === 'one-time-mac';

/** Its key or nonce serves one message, so its hashers have no `clone`. */
export const isOneTime = ({ kind, name }) => kind === 'one-time-mac' || name.startsWith('wegman');

/** The text, made well formed if the algorithm would refuse it. */
export const acceptable = (algorithm, text) => (isMac(algorithm) ? text.toWellFormed() : text);

export const takesParts = ({ name }) => /vechash|Fields/.test(name);

export const HEAD = utf8('a first part');
const partsOf = (message) => [HEAD, message];

/** If the algorithm takes parts, a message becomes the second of two. */
export function overBytes(algorithm) {
  if (!takesParts(algorithm)) return algorithm;
  const secondPart = (hasher) => hasher.update(HEAD).next();
  const prepared = (ready) =>
    shape((message, output) => ready(partsOf(message), output), ready, {
      verify: (message, ...rest) => ready.verify(partsOf(message), ...rest),
      batch: (messages, output) => ready.batch(messages.map(partsOf), output),
      verifyAsync: (source, ...rest) => ready.verifyAsync(partsOf(source), ...rest),
      create: () => secondPart(ready.create()),
    });
  return shape((key, message, output) => algorithm(key, partsOf(message), output), algorithm, {
    verify: (key, message, ...rest) => algorithm.verify(key, partsOf(message), ...rest),
    batch: (key, messages, output) => algorithm.batch(key, messages.map(partsOf), output),
    verifyAsync: (key, source, ...rest) => algorithm.verifyAsync(key, partsOf(source), ...rest),
    create: (key) => secondPart(algorithm.create(key)),
    withKey: (key) => prepared(algorithm.withKey(key)),
  });
}

/** The same for the algorithm's reference. */
export function referenceOverBytes(algorithm, reference) {
  return takesParts(algorithm) ? (key, message) => reference(key, partsOf(message)) : reference;
}
