// An HMAC whose tag is the start of the whole one, as in RFC 2104, section 5.
import { type Calls, callsOf, keyed } from '../api/declare.js';
import { checkNumber } from '../arguments.js';
import type { Driver, Key } from '../backends/contract.js';
import { matchesTag, outputDigest } from '../encoding/digest.js';

const SHORTEST = 16;

function truncate(driver: Driver, whole: number, length: number): Driver {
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

/** The shape of an HMAC: that of any keyed algorithm, and `truncated`. */
export function withTruncated(calls: Calls): object {
  const { name, outputLength: whole } = calls.declaration;
  const made = new Map<number, object>();
  const demand = `a whole number of bytes from ${SHORTEST} to ${whole}`;
  const isLength = (value: number): boolean =>
    Number.isInteger(value) && value >= SHORTEST && value <= whole;

  function make(length: number): object {
    const declaration = {
      ...calls.declaration,
      name: `${name}.truncated(${length})`,
      outputLength: length,
    };
    return keyed(
      callsOf(declaration, () => truncate(calls.driver(), whole, length), calls.readKey),
    );
  }

  function truncated(length: unknown): object {
    checkNumber(name, 'length', demand, length, isLength);
    if (!made.has(length)) made.set(length, make(length));
    return made.get(length) as object;
  }
  return keyed(calls, { truncated });
}
