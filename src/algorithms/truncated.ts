// An HMAC whose tag is the start of the whole one, as in RFC 2104, section 5.
import { type HashCalls, hashCalls } from '../api/hash/calls.js';
import { keyed } from '../api/hash/members.js';
import { checkNumber } from '../arguments.js';
import type { HashDriver, Key } from '../backends/contract.js';
import { matchesTag, outputDigest } from '../encoding/digest.js';

const MIN_LENGTH = 16;

function truncate(driver: HashDriver, whole: number, length: number): HashDriver {
  const scratch = new Uint8Array(new ArrayBuffer(whole));
  /** A view of the tag, with the rest of the digest wiped. */
  const cut = (digest: Uint8Array): Uint8Array => digest.fill(0, length).subarray(0, length);
  const tagOf = (key: Key, message: unknown): Uint8Array =>
    cut(driver.hash(key, undefined, message, scratch) as Uint8Array);
  return {
    ...driver,
    hash: (key, _, message, output) => outputDigest(tagOf(key, message), output),
    verify: (key, _, message, tag, encoding) => matchesTag(tagOf(key, message), tag, encoding),
    batch(key, messages, tags, at) {
      const digests = new Uint8Array(messages.length * whole);
      try {
        driver.batch(key, messages, digests, 0);
        for (let i = 0; i < messages.length; i++) {
          tags.set(digests.subarray(i * whole, i * whole + length), at + i * length);
        }
      } finally {
        digests.fill(0);
      }
    },
    finish: (state) => cut(driver.finish(state, 0)),
    offload: (key, message) =>
      driver
        .offload?.(key, message)
        ?.then((digest) => outputDigest(cut(digest), undefined) as Uint8Array),
    forSources: driver.forSources && truncate(driver.forSources, whole, length),
  };
}

/** Returns an HMAC's member `truncated`. */
export function truncatedOf(calls: HashCalls): (length: unknown) => object {
  const { name, outputLength: whole } = calls.declaration;
  const byLength = new Map<number, object>();
  const expected = `a whole number of bytes from ${MIN_LENGTH} to ${whole}`;
  const isLength = (value: number): boolean =>
    Number.isInteger(value) && value >= MIN_LENGTH && value <= whole;

  function make(length: number): object {
    const declaration = {
      ...calls.declaration,
      name: `${name}.truncated(${length})`,
      outputLength: length,
    };
    return keyed(
      hashCalls(declaration, () => truncate(calls.driver(), whole, length), calls.readKey),
    );
  }

  function truncated(length: unknown): object {
    checkNumber(name, 'length', expected, length, isLength);
    if (!byLength.has(length)) byLength.set(length, make(length));
    return byLength.get(length) as object;
  }
  return truncated;
}
