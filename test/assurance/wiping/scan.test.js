// Searches all the memory that the package has ever made, dropped arrays included, for a key and
// for what is derived from it. test/unit/wiping.test.js holds Wasm memory to a stricter rule.
import { extract, hkdf } from '@noble/hashes/hkdf.js';
import { hmac } from '@noble/hashes/hmac.js';
import { sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { backends } from 'brwhash/backends';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { chacha20Block, hchacha20, xchacha20Block } from '../../reference/chacha20.js';
import { FIELDS } from '../../reference/fields.js';
import { toBytes, toNumber } from '../../reference/numbers.js';
import { hex, pattern, utf8 } from '../../support/bytes.js';
import { PATHS } from '../../support/ciphers.js';
import * as encrypted from '../../support/encrypted.js';
import { loadOn, ofLastCopy } from '../../support/process.js';
import { overBytes, underNonce } from '../../support/shapes.js';
import {
  cutInto,
  flipped,
  headerFor,
  joined,
  partsOf,
  streamKey,
  streamOf,
  through,
} from '../../support/signed.js';

/** The buffers that were made while `recording`. */
let made = new Set();
let recording = false;

function noted(value) {
  if (recording) made.add(value.exports?.memory.buffer ?? value.buffer ?? value);
  return value;
}

const noting = (Type) => new Proxy(Type, { construct: (_, args) => noted(new Type(...args)) });

const { slice } = Uint8Array.prototype;
const { Instance } = WebAssembly;
vi.stubGlobal('ArrayBuffer', noting(ArrayBuffer));
vi.stubGlobal('Uint8Array', noting(Uint8Array));
WebAssembly.Instance = noting(Instance);
Uint8Array.prototype.slice = function (...range) {
  return noted(slice.apply(this, range));
};
afterAll(() => {
  vi.unstubAllGlobals();
  WebAssembly.Instance = Instance;
  delete Uint8Array.prototype.slice;
});

function recorded(action) {
  recording = true;
  try {
    return action();
  } finally {
    recording = false;
  }
}

const NONCE = pattern('lcg', 24);

/** τ to each small power and to each power of two. A stored power may be p too large. */
function powersOf(bytes, { p, modulus }) {
  const tau = toNumber(bytes) % modulus;
  const powers = [tau];
  for (let i = 1; i < 32; i++) powers.push((powers.at(-1) * tau) % p);
  for (let i = 0; i < 20; i++) powers.push(powers.at(-1) ** 2n % p);
  return powers.flatMap((x) => [x, x + p]).map((x) => toBytes(x % 2n ** 128n, 16));
}

function hmacSecrets(hash, key) {
  const { iHash, oHash } = hmac.create(hash, key);
  // As the library keeps them: whole words, in the machine's order.
  const chainOf = (inner) => {
    const halves = inner.get().map((_, i, all) => all[hash === sha256 ? i : i ^ 1]);
    return new Uint8Array(Int32Array.from(halves).buffer);
  };
  return [
    ...[0x36, 0x5c].map((pad) => key.map((byte) => byte ^ pad)),
    chainOf(iHash),
    chainOf(oHash),
  ];
}

/** The key, and what is known to come of it. */
function secretsOf(name, key) {
  const inner = /^wegmanCarter\((.*)\)$/.exec(name)?.[1];
  if (inner)
    return [key, xchacha20Block(key.slice(0, 32), NONCE), ...secretsOf(inner, key.slice(32))];
  if (name.startsWith('mac')) {
    const derived = chacha20Block(key, utf8(`\0\0\0\0brwhash-${name === 'mac' ? 'mac' : 'vec'}1`));
    return [key, derived, ...powersOf(derived.slice(0, 16), FIELDS[1305])];
  }
  if (name === 'poly1305') {
    const clamped = toNumber(key.slice(0, 16)) & 0x0ffffffc0ffffffc0ffffffc0fffffffn;
    return [key, ...powersOf(toBytes(clamped, 16), FIELDS[1305])];
  }
  if (name.startsWith('hmac'))
    return [key, ...hmacSecrets({ 256: sha256, 384: sha384, 512: sha512 }[name.slice(-3)], key)];
  const field = FIELDS[name.slice(-4)];
  return [key, ...(field ? powersOf(key, field) : [])];
}

/** Counts the words of these secrets that lie in the recorded memory. */
function searchFor(secrets) {
  const words = new Set(secrets.flatMap((secret) => hex(secret).match(/.{16}/g)));
  const starts = new Set([...words].map((word) => Buffer.from(word, 'hex').readInt32LE()));
  return () => {
    let found = 0;
    for (const buffer of made) {
      const halves = new Int32Array(buffer, 0, buffer.byteLength >> 2);
      for (let i = 0; i < halves.length - 1; i++) {
        if (halves[i] === 0 || !starts.has(halves[i])) continue;
        found += words.has(Buffer.from(buffer, 4 * i, 8).toString('hex'));
      }
    }
    return found;
  };
}

const failing = (action) => expect(action).toThrow();

const ENDINGS = {
  'one call': (algorithm, key, message) => algorithm(key, message),
  'one call to text': (algorithm, key, message) => algorithm(key, message, 'hex'),
  'one call on text': (algorithm, key, message) => algorithm(key, 'é'.repeat(message.length)),
  verify: (algorithm, key, message) => algorithm.verify?.(key, message, 'wrong'),
  batch: (algorithm, key, message) => algorithm.batch?.(key, [message, 'x']),
  bits: (algorithm, key, message) => algorithm.bits?.(key, message, 8 * message.length - 3),
  digest: (algorithm, key, message) =>
    algorithm.create(key).update(message).update(message).digest(),
  'digest of text': (algorithm, key, message) =>
    algorithm.create(key).update('x'.repeat(message.length)).digest(),
  'destroy of a hasher and its clone'(algorithm, key, message) {
    const hasher = algorithm.create(key).update(message);
    for (const each of [hasher.clone?.(), hasher]) each?.destroy();
  },
  'destroy of a prepared key'(algorithm, key, message) {
    const prepared = algorithm.withKey?.(key);
    prepared?.(message);
    prepared?.create().update(message).digest();
    prepared?.destroy();
  },
  'a lone surrogate'(algorithm, key, message) {
    algorithm.verify?.(key, `${'x'.repeat(message.length)}\ud800`, 'wrong');
    if (algorithm.verify) algorithm.create(key).update(message).update('\ud800').verify('wrong');
  },
  'a refused message': (algorithm, key) => failing(() => algorithm(key, 7)),
  'a refused batch': (algorithm, key, message) => failing(() => algorithm.batch(key, [message, 7])),
};

describe.each(backends.map(({ name }) => name))('%s', (backend) => {
  const keyed = Object.values(backends[0].algorithms).filter(({ kind }) => kind !== 'hash');
  const cases = keyed.flatMap(({ name, kind }) =>
    (kind === 'universal' ? [false, true] : [false]).map((isMasked) => ({ name, isMasked })),
  );

  test('HKDF leaves nothing but the key that it gives', () => {
    const secret = pattern('lcg', 32, 99);
    for (const info of [pattern('lcg', 5), pattern('lcg', 5000)]) {
      made = new Set();
      const prk = extract(sha256, secret);
      const search = searchFor([
        secret,
        prk,
        ...hmacSecrets(sha256, prk),
        hkdf(sha256, secret, undefined, info, 96),
      ]);
      const key = recorded(() => loadOn(backend).hkdfSha256(secret, { info, length: 70 }));
      made.delete(secret.buffer); // The caller's own, of which the package has made a view.
      expect(search()).toBeGreaterThan(0);
      key.fill(0);
      expect(search()).toBe(0);
    }
  });

  test('a truncated HMAC leaves nothing of the whole tag', async () => {
    made = new Set();
    const key = pattern('lcg', 32, 99);
    const search = searchFor([hmac(sha512, key, NONCE).subarray(16)]);
    const { hmacSha512 } = recorded(() => loadOn(backend));
    const short = hmacSha512.truncated(16);
    for (const use of Object.values(ENDINGS)) recorded(() => use(short, key, NONCE));
    recorded(() => short.create(key).update(NONCE).digest());
    expect(search()).toBe(0);
    recorded(() => hmacSha512(key, NONCE));
    expect(search()).toBeGreaterThan(0);
  });

  test.each([
    ['bytes', pattern('lcg', 32, 99)],
    ['text', hex(pattern('lcg', 16, 99))],
  ])('a keyring of %s keeps no secret and no key once it is destroyed', (_, secret) => {
    made = new Set();
    const bytes = typeof secret === 'string' ? utf8(secret) : secret;
    const key = hkdf(sha256, bytes, undefined, utf8('brwhash token 1 p'), 32);
    const sealing = hkdf(sha256, bytes, undefined, utf8('brwhash sealed token 1 p'), 32);
    const prk = extract(sha256, bytes);
    // Words could match those of an error message in a module's memory.
    const [value, bound] = [1, 2].map((seed) => hex(pattern('lcg', 16, seed)));
    const [never, inRing, inPurpose] = [
      [
        prk,
        key,
        ...hmacSecrets(sha256, prk),
        utf8(value),
        Buffer.from(value, 'utf16le'),
        utf8(bound),
      ],
      [bytes],
      [...secretsOf('macFields', key), sealing],
    ].map(searchFor);
    const ring = recorded(() => loadOn(backend) && ofLastCopy('tokens').keyring([secret]));
    made.delete(bytes.buffer);
    const purpose = recorded(() => ring.for('p'));
    recorded(() => purpose.verify(purpose.sign('value', { expiresIn: 9 })));
    const bind = [bound];
    for (const each of [value, `${value}é`]) {
      recorded(() => purpose.open(purpose.seal(each, { expiresAt: 9999, bind }), { bind, now: 0 }));
    }
    expect([never(), inRing() > 0, inPurpose() > 0]).toEqual([0, true, true]);
    ring.destroy();
    purpose.destroy();
    expect([inRing(), inPurpose()]).toEqual([0, 0]);
  });

  test('a JWT leaves no secret once its keys are destroyed', () => {
    made = new Set();
    const secret = hex(pattern('lcg', 20));
    const search = searchFor([utf8(secret), ...hmacSecrets(sha256, utf8(secret))]);
    const { jwt } = recorded(() => loadOn(backend) && ofLastCopy('jwt'));
    expect(() => recorded(() => jwt([secret, '']))).toThrow('empty');
    expect(search()).toBe(0);
    const tokens = recorded(() => jwt(secret));
    recorded(() => tokens.verify(tokens.sign({}, { expiresIn: 9 })));
    expect(search()).toBeGreaterThan(0);
    tokens.destroy();
    expect(search()).toBe(0);
  });

  test.each([1, 40])("noble's hashers leave no message, after %i updates", (count) => {
    made = new Set();
    const text = hex(pattern('lcg', 32));
    const search = searchFor([utf8(text)]);
    const hasher = recorded(() => loadOn(backend) && ofLastCopy('compat').sha512.create());
    for (let i = 0; i < count; i++) recorded(() => hasher.update(text));
    const copy = recorded(() => hasher.clone());
    recorded(() => copy._cloneInto(hasher).digest());
    expect(search()).toBeGreaterThan(0);
    copy.destroy();
    expect(search()).toBe(0);
  });

  test.each(['digest', 'destroy'])('short updates leave no message after %s', (ending) => {
    made = new Set();
    const { mac } = recorded(() => loadOn(backend));
    const text = hex(pattern('lcg', 32));
    const search = searchFor([utf8(text)]);
    const hasher = recorded(() => mac.create(pattern('lcg', 32, 99)));
    for (let i = 0; i < 200; i++) recorded(() => hasher.update(text));
    expect(search()).toBeGreaterThan(8);
    recorded(() => hasher[ending]());
    expect(search()).toBe(0);
  });

  test.each(PATHS)('a cipher leaves no key and no plaintext of %i bytes', (size) => {
    made = new Set();
    const cipher = recorded(() => loadOn(backend)).xchacha20poly1305;
    const [key, text] = [pattern('lcg', 32, 99), hex(pattern('lcg', size / 2))];
    const plaintext = utf8(text);
    const sealed = recorded(() => cipher.encrypt(key, NONCE, plaintext));
    made.delete(plaintext.buffer);
    const stream = sealed.subarray(0, size).map((byte, i) => byte ^ plaintext[i]);
    const oneTimeKey = xchacha20Block(key, NONCE).subarray(0, 32);
    const search = searchFor([
      key,
      hchacha20(key, NONCE),
      ...secretsOf('poly1305', oneTimeKey),
      plaintext,
      stream,
    ]);
    const forged = sealed.map((byte, i) => (i === size ? byte ^ 1 : byte));
    const shared = new Uint8Array(new SharedArrayBuffer(size));

    const prepared = recorded(() => cipher.withKey(key));
    expect(search()).toBeGreaterThan(0);
    prepared.destroy();
    const endings = {
      text: () => cipher.encrypt(key, NONCE, text, { aad: text }),
      sealed: () => cipher.open(key, cipher.seal(key, text)).fill(0),
      decrypted: () => cipher.decrypt(key, NONCE, sealed).fill(0),
      'into shared memory': () => cipher.decrypt(key, NONCE, sealed, { output: shared }).fill(0),
      forged: () => failing(() => cipher.decrypt(key, NONCE, forged)),
      'a refused output': () => failing(() => cipher.encrypt(key, NONCE, text, { output: shared })),
      'a refused aad': () => failing(() => cipher.seal(key, text, { aad: 7 })),
    };
    for (const [name, end] of Object.entries(endings)) {
      recorded(end);
      expect(search(), name).toBe(0);
    }
  });

  test('a signed stream keeps no key, however it ends', async () => {
    const [key, header] = [pattern('lcg', 32, 99), headerFor(1024)];
    const signed = joined(partsOf(key, header, pattern('lcg', 3000)));
    const search = searchFor([key, ...secretsOf('mac', streamKey(key, header))]);
    made = new Set();
    const { chunks, openSigned, verifyStream } = recorded(
      () => loadOn(backend) && ofLastCopy('chunks'),
    );
    const apart = recorded(() => chunks(key, { header }));
    expect(search()).toBeGreaterThan(0);
    const endings = {
      destroyed: () => apart.destroy(),
      whole: () => through(verifyStream(key), [signed]),
      cut: () => through(verifyStream(key), [signed.subarray(0, 2000)]),
      'with no header': () => through(verifyStream(key), [signed.subarray(1)]),
      cancelled: () => verifyStream(key).readable.cancel(),
      aborted: () => verifyStream(key).writable.abort(),
      opened: async () => (await openSigned(key, new Blob([signed]))).destroy(),
      refused: () => openSigned(key, new Blob([signed, '!'])).catch(() => {}),
    };
    for (const [name, end] of Object.entries(endings)) {
      recording = true;
      await end();
      recording = false;
      made.delete(key.buffer);
      expect(search(), name).toBe(0);
    }
  });

  test('an encrypted stream keeps no key and no plaintext, however it ends', async () => {
    const [key, other] = [99, 98].map((seed) => pattern('lcg', 32, seed));
    const text = hex(pattern('lcg', 2500));
    const [data, header] = [utf8(text), encrypted.headerFor(1024)];
    const stream = joined(encrypted.partsOf(key, header, data));
    const short = joined(encrypted.partsOf(key, header, data.subarray(0, 900)));
    const own = encrypted.derived(key, header).subarray(0, 32);
    const search = searchFor([key, other, own, data]);
    made = new Set();
    const { decryptStream, encryptStream, openEncrypted } = recorded(
      () => loadOn(backend) && ofLastCopy('chunks'),
    );
    const encrypting = () => encryptStream(key, { chunkSize: 1024 });
    const decrypting = () => decryptStream([other, key]);
    const idle = () => new Promise((resolve) => setTimeout(resolve, 5));

    /** Reads up to `count` pieces, and wipes them as their new owner. */
    async function take(reader, count = Infinity) {
      for (let i = 0; i < count; i++) {
        const { value } = await reader.read().catch(() => ({}));
        if (!value?.fill(0)) return;
      }
    }
    /** Writes the pieces, reads a few, and then ends the stream in mid-work. */
    async function stopped({ readable, writable }, pieces, count, how) {
      const [reader, writer] = [readable.getReader(), writable.getWriter()];
      const writes = pieces.map((piece) => (piece === null ? writer.close() : writer.write(piece)));
      const settled = Promise.allSettled(writes);
      await take(reader, count);
      await idle();
      for (const { buffer } of [key, other, data]) made.delete(buffer);
      expect(searchFor([data])()).toBeGreaterThan(0);
      await (how === 'cancel' ? reader.cancel() : writer.abort());
      await settled;
    }
    const whole = (transform, pieces) => take(streamOf(pieces).pipeThrough(transform).getReader());
    async function range(bytes, use) {
      const read = async (start, end) => bytes.subarray(start, end);
      const file = await openEncrypted([other, key], { size: bytes.length, read });
      await use(file);
      await idle();
      file.destroy();
    }
    const endings = {
      encrypted: () => whole(encrypting(), cutInto(data, 56)),
      'encrypted from text': () => whole(encrypting(), [text]),
      'a bad piece': () => whole(encrypting(), [data, 7]),
      'cancelled with part of a chunk': () =>
        stopped(encrypting(), [data.subarray(0, 800)], 1, 'cancel'),
      'aborted within text': () => stopped(encrypting(), [text], 2, 'abort'),
      decrypted: () => whole(decrypting(), [stream]),
      changed: () => whole(decrypting(), [flipped(stream, 3000)]),
      cut: () => whole(decrypting(), [stream.subarray(0, 3000)]),
      'with no header': () => whole(decrypting(), [stream.subarray(1)]),
      'cancelled with a chunk ready': () => stopped(decrypting(), [stream], 1, 'cancel'),
      'aborted with a chunk ready': () => stopped(decrypting(), [stream], 1, 'abort'),
      'cancelled with the last chunk queued': () =>
        stopped(decrypting(), [short, null], 0, 'cancel'),
      opened: () => range(stream, () => {}),
      'a range within chunks': () =>
        range(stream, (file) => take(file.read(500, 3500).getReader())),
      'a range with a changed chunk': () =>
        range(flipped(stream, 1200), (file) => take(file.read().getReader())),
      'a cancelled range': () =>
        range(stream, async (file) => {
          const reader = file.read().getReader();
          await take(reader, 1);
          await reader.cancel();
        }),
      'a range that is left unfinished': () =>
        range(stream, (file) => take(file.read().getReader(), 1)),
      'a range cancelled in mid-read': () =>
        range(stream, async (file) => {
          const reader = file.read().getReader();
          await idle();
          await Promise.all([reader.read(), reader.cancel()]);
        }),
      refused: () => openEncrypted(key, new Blob([stream, '!'])).catch(() => {}),
    };
    for (const [name, end] of Object.entries(endings)) {
      recording = true;
      await end();
      recording = false;
      for (const { buffer } of [key, other, data]) made.delete(buffer);
      expect(search(), name).toBe(0);
    }
  });

  test.each(cases)('$name leaves no secret (in wegmanCarter: $isMasked)', ({ name, isMasked }) => {
    made = new Set();
    const brwhash = recorded(() => loadOn(backend));
    const bare = brwhash[name];
    const algorithm = overBytes(isMasked ? underNonce(brwhash.wegmanCarter(bare), NONCE) : bare);
    const key = pattern('lcg', algorithm.keyLength, 99);
    const search = searchFor(secretsOf(algorithm.name, key));

    // The search must be able to find: something of the key is there while it is in use.
    const holder = recorded(() => algorithm.withKey?.(key) ?? algorithm.create(key));
    expect(search()).toBeGreaterThan(0);
    holder.destroy();

    for (const length of [1, 300, 70_001]) {
      const message = pattern('lcg', length);
      for (const [ending, use] of Object.entries(ENDINGS)) {
        recorded(() => use(algorithm, key, message));
        expect(search(), `${ending}, ${length} bytes`).toBe(0);
      }
    }
  });
});
