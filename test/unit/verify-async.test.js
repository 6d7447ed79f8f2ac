import { hmacSha256, mac, VerificationError } from 'brwhash';
import * as js from 'brwhash/js';
import { describe, expect, test, vi } from 'vitest';
import { detached, hex, pattern } from '../support/bytes.js';
import { hosts } from '../support/hosts.js';
import { overBytes } from '../support/shapes.js';
import { stalledStream, streamOf } from '../support/sources.js';

const message = pattern('lcg', 100_000);
const failureOf = (promise) =>
  promise.then(
    () => expect.unreachable('it resolved'),
    (error) => error,
  );

describe.each(hosts)('on $name', ({ algorithms }) => {
  test.each(Object.keys(algorithms))('%s has it if it has `verify`', async (name) => {
    const algorithm = overBytes(algorithms[name]);
    const key = pattern('lcg', algorithm.keyLength);
    const prepared = algorithm.withKey?.(key);
    for (const owner of [algorithm, prepared ?? algorithm]) {
      expect('verifyAsync' in owner).toBe('verify' in owner);
    }
    if (!algorithm.verify) return;

    const tag = algorithm(key, message);
    const forms = [(...rest) => algorithm.verifyAsync(key, ...rest), prepared?.verifyAsync];
    for (const verify of forms.filter(Boolean)) {
      for (const form of [tag, tag.buffer, hex(tag), hex(tag).toUpperCase()]) {
        expect(await verify(new Blob([message]), form)).toBe(true);
      }
      for (const encoding of ['hex', 'base64', 'base64url']) {
        expect(await verify([message], algorithm(key, message, encoding), { encoding })).toBe(true);
      }
      const tags = [
        tag.with(0, tag[0] ^ 1),
        tag.slice(1),
        detached(tag.slice()),
        '',
        undefined,
        null,
        {},
      ];
      const errors = await Promise.all([
        failureOf(verify(message.subarray(1), tag)),
        ...tags.map((each) => failureOf(verify(message, each))),
      ]);
      for (const error of errors) {
        expect(error).toBeInstanceOf(Error);
        expect(`${error}`).toBe(`VerificationError: ${name}: the data is not authentic`);
      }
    }
  });
});

const key = pattern('lcg', 32);
const tag = mac(key, 'kept');

test('the error is the exported one', async () => {
  expect(await failureOf(mac.verifyAsync(key, 'other', tag))).toBeInstanceOf(VerificationError);
});

test('the key and the tag are copied at once', async () => {
  const [ownKey, ownTag] = [key.slice(), tag.slice()];
  const pending = mac.verifyAsync(ownKey, 'kept', ownTag);
  ownKey.fill(0);
  ownTag.fill(0);
  expect(await pending).toBe(true);
});

test('a mistake is no verdict, and leaves the source unread', async () => {
  const stream = streamOf(['kept']);
  for (const [pending, text] of [
    [() => mac.verifyAsync(key.subarray(1), stream, tag), 'key must be 32 bytes'],
    [() => hmacSha256.verifyAsync(undefined, stream, tag), 'key must be'],
    [() => mac.verifyAsync(key, 7, tag), 'source must be'],
    [
      () => mac.verifyAsync(key, stream, tag, 'hex'),
      'options must be { encoding, signal, onProgress }',
    ],
    [() => mac.verifyAsync(key, stream, tag, { output: 'hex' }), 'got the option output'],
    [() => mac.verifyAsync(key, stream, tag, { encoding: 'utf8' }), 'encoding must be'],
  ]) {
    const error = await failureOf(pending());
    expect(error).not.toBeInstanceOf(VerificationError);
    expect(error.message).toContain(text);
  }
  expect(await mac.verifyAsync(key, stream, tag)).toBe(true);
});

test('it reports progress, and passes on an abort or a failed read', async () => {
  const controller = new AbortController();
  const onProgress = vi.fn(() => controller.abort(7));
  const options = { signal: controller.signal, onProgress };
  await expect(mac.verifyAsync(key, stalledStream().stream, tag, options)).rejects.toBe(7);
  expect(onProgress.mock.calls).toEqual([[5, undefined]]);

  const failing = new ReadableStream({ pull: (source) => source.error(8) });
  await expect(mac.verifyAsync(key, failing, tag)).rejects.toBe(8);
});

test("`instanceof` knows another copy's VerificationError, and no other error", () => {
  class Own extends VerificationError {}
  const values = [new js.VerificationError(), new Own(), new Error(), undefined, 'text'];
  expect(values.map((value) => value instanceof VerificationError)).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
  expect(values.map((value) => value instanceof Own)).toEqual([false, true, false, false, false]);
});
