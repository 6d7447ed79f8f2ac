// A MAC from any universal hash: tag = hash(message) + the XChaCha20 key stream of a nonce.
// The key is the stream's key and then the hash's.
import type { Core, Entry } from '../engines/engine.js';
import { Region } from '../engines/region.js';
import { xchacha } from '../generated/xchacha.js';
import type { Algorithm, NonceMac, VectorHash, VectorNonceMac } from '../types.js';
import { copy, lengthOf, typeName } from '../views.js';
import { destroyedError, publish, randomBytes, randomKey } from './algorithm.js';
import { checkEncoding, checkOutput, readExactly, readKey } from './arguments.js';
import { deliver, matches, wipe } from './digest.js';
import { createHasher } from './hasher.js';
import { hashMessage } from './message.js';
import { type Origin, originOf } from './registry.js';
import type { Traits } from './traits.js';
import { falseIfRefused } from './well-formed.js';

const STREAM_KEY_LENGTH = 32;
const NONCE_LENGTH = 24;

/** See native/lib/chacha/xchacha20.h. */
const PAD = { name: 'xchacha20', outputLength: 32, family: xchacha };

/** The stream's key and the nonce. */
const PAD_KEY_LENGTH = STREAM_KEY_LENGTH + NONCE_LENGTH;
/** The size of a core's `pad`. */
const ROOM = 64;

type Masking = Traits & Required<Pick<Traits, 'addPad' | 'lastKeyBits'>>;

/** The construction on one back end. Keys have been checked, and the other arguments have not. */
class Construction {
  readonly #masking: Masking;
  readonly #padCore: Core;
  /** The pad's key, and then a byte that is 1 until the core has used that key. */
  readonly #room: Region;
  readonly #roomWords: DataView;
  readonly #padKey: Uint8Array;
  readonly #hashKey: Uint8Array;
  readonly core: Core;

  constructor(masking: Masking, { declaration, engine }: Origin) {
    this.#masking = masking;
    this.#padCore = engine.load(PAD);
    this.#hashKey = new Uint8Array(declaration.keyLength);
    this.core = engine.load({ ...declaration, pad: PAD.name });
    this.#room = this.core.pad ?? new Region(new ArrayBuffer(ROOM), 0, ROOM);
    const { bytes } = this.#room;
    this.#roomWords = new DataView(bytes.buffer, bytes.byteOffset, ROOM);
    this.#padKey = bytes.subarray(0, PAD_KEY_LENGTH);
  }

  /** Lends out the hash's part of a key. */
  withHashKey<T>(key: Uint8Array, use: (hashKey: Uint8Array) => T): T {
    try {
      return use(this.#hashKeyOf(key));
    } finally {
      wipe(this.#hashKey);
    }
  }

  /** `tag` for a whole key. It makes no closure, as `withHashKey` would need. */
  rawTag(key: Uint8Array, nonce: unknown, message: unknown): Uint8Array {
    try {
      return this.tag(key, this.core.rawKey, this.#hashKeyOf(key), nonce, message);
    } finally {
      wipe(this.#hashKey);
    }
  }

  /** Returns the core's digest array, which the caller wipes. */
  tag(
    streamKey: Uint8Array,
    entry: Entry,
    hashKey: Uint8Array,
    nonce: unknown,
    message: unknown,
  ): Uint8Array {
    const room = this.#placePadKey(streamKey, nonce);
    try {
      const digest = hashMessage(this.#masking, this.core, entry, hashKey, message);
      if (room[PAD_KEY_LENGTH] === 0) {
        this.#masking.addPad(digest, room);
      } else {
        this.#masking.addPad(digest, this.#padAlone());
        wipe(this.#padCore.digest);
      }
      return digest;
    } finally {
      this.#wipeRoom();
    }
  }

  hasher(streamKey: Uint8Array, entry: Entry, hashKey: Uint8Array, nonce: unknown): object {
    this.#placePadKey(streamKey, nonce);
    const pad = deliver(this.#padAlone(), undefined) as Uint8Array;
    this.#wipeRoom();
    return createHasher(this.#masking, this.core, entry.start(hashKey), pad);
  }

  /** Under the key 0 a digest does not depend on the message, so one tag would serve them all. */
  #hashKeyOf(key: Uint8Array): Uint8Array {
    const hashKey = this.#hashKey;
    const last = hashKey.length - 1;
    let bits = 0;
    for (let i = 0; i < last; i++) {
      const byte = key[STREAM_KEY_LENGTH + i];
      hashKey[i] = byte;
      bits |= byte;
    }
    hashKey[last] = key[STREAM_KEY_LENGTH + last];
    if ((bits | (hashKey[last] & this.#masking.lastKeyBits)) === 0)
      throw zeroKeyError(this.#masking);
    return hashKey;
  }

  /** A whole key will do for the stream's: the rest of it is overwritten, or wiped with the room. */
  #placePadKey(streamKey: Uint8Array, nonce: unknown): Uint8Array {
    const nonceBytes = readExactly(this.#masking, 'nonce', NONCE_LENGTH, nonce);
    const room = this.#room;
    room.put(0, streamKey, lengthOf(streamKey));
    room.put(STREAM_KEY_LENGTH, nonceBytes, NONCE_LENGTH);
    room.bytes[PAD_KEY_LENGTH] = 1;
    return room.bytes;
  }

  /** For a core that did not make the pad along with the digest. */
  #padAlone(): Uint8Array {
    this.#padCore.rawKey.hashPlaced(this.#padKey, 0);
    return this.#padCore.digest;
  }

  #wipeRoom(): void {
    for (let at = 0; at < ROOM; at += 8) this.#roomWords.setFloat64(at, 0, true);
  }
}

function zeroKeyError({ name, keyLength }: Masking): RangeError {
  return new RangeError(
    `${name}: key must not end in a hash key of all zeros, under which every message verifies (all ${keyLength} bytes must be random)`,
  );
}

const NONCE_MEMBERS = {
  nonceLength: NONCE_LENGTH,
  generateNonce: () => randomBytes(NONCE_LENGTH),
};

function bindMac(masking: Masking, origin: Origin): NonceMac {
  let loaded: Construction | undefined;
  const construction = (): Construction => (loaded ??= new Construction(masking, origin));

  const withKeys = <T>(key: unknown, use: (whole: Uint8Array, hashKey: Uint8Array) => T): T => {
    const whole = readKey(masking, key);
    return construction().withHashKey(whole, (hashKey) => use(whole, hashKey));
  };
  const tagOf = (key: unknown, nonce: unknown, message: unknown): Uint8Array =>
    construction().rawTag(readKey(masking, key), nonce, message);

  return publish(
    masking,
    (key: unknown, nonce: unknown, message: unknown, output?: unknown) => {
      checkOutput(masking, output);
      return deliver(tagOf(key, nonce, message), output);
    },
    (key: unknown, nonce: unknown, message: unknown, tag: unknown, encoding: unknown = 'hex') => {
      checkEncoding(masking, encoding);
      try {
        return matches(tagOf(key, nonce, message), tag, encoding);
      } catch (error) {
        return falseIfRefused(error);
      }
    },
    {
      ...NONCE_MEMBERS,
      create: (key: unknown, nonce: unknown) =>
        withKeys(key, (whole, hashKey) =>
          construction().hasher(whole, construction().core.rawKey, hashKey, nonce),
        ),
      withKey: (key: unknown) =>
        withKeys(key, (whole, hashKey) => preparedMac(masking, construction(), whole, hashKey)),
      generateKey: (encoding?: unknown) => randomKey(masking, encoding),
    },
    2,
  ) as NonceMac;
}

function preparedMac(
  masking: Masking,
  construction: Construction,
  key: Uint8Array,
  hashKey: Uint8Array,
): object {
  const entry = construction.core.preparedKey;
  const prepared = construction.core.prepare(hashKey);
  const ownKey = copy(new Uint8Array(STREAM_KEY_LENGTH), 0, key, 0, STREAM_KEY_LENGTH);
  let destroyed = false;
  const streamKey = (): Uint8Array => {
    if (destroyed) throw destroyedError(masking);
    return ownKey;
  };

  return publish(
    masking,
    (nonce: unknown, message: unknown, output?: unknown) => {
      checkOutput(masking, output);
      return deliver(construction.tag(streamKey(), entry, prepared, nonce, message), output);
    },
    (nonce: unknown, message: unknown, tag: unknown, encoding: unknown = 'hex') => {
      checkEncoding(masking, encoding);
      try {
        return matches(
          construction.tag(streamKey(), entry, prepared, nonce, message),
          tag,
          encoding,
        );
      } catch (error) {
        return falseIfRefused(error);
      }
    },
    {
      ...NONCE_MEMBERS,
      create: (nonce: unknown) => construction.hasher(streamKey(), entry, prepared, nonce),
      destroy: () => {
        ownKey.fill(0);
        prepared.fill(0);
        destroyed = true;
      },
    },
    1,
  );
}

const made = /* @__PURE__ */ new WeakMap<Origin, NonceMac>();

/**
 * Makes a MAC of a universal hash, on the hash's back end. Every message needs its own nonce: one
 * that is used twice under a key lets an attacker forge tags.
 */
export function wegmanCarter(hash: VectorHash): VectorNonceMac;
/** The same for a hash of one run of bytes. */
export function wegmanCarter(hash: Algorithm<'universal'>): NonceMac;
export function wegmanCarter(hash: unknown): object {
  const origin = originOf(hash);
  const addPad = origin?.declaration.addPad;
  if (origin === undefined || addPad === undefined) {
    const got = origin
      ? `${origin.declaration.name}, whose kind is '${origin.declaration.kind}'`
      : typeName(hash);
    throw new TypeError(
      `wegmanCarter: hash must be one of this package's universal hashes, such as decbrwhash1305, got ${got}`,
    );
  }

  const known = made.get(origin);
  if (known !== undefined) return known;

  const { name, keyLength, outputLength, lastKeyBits = 0xff, vectors } = origin.declaration;
  const masking: Masking = {
    name: `wegmanCarter(${name})`,
    kind: 'mac',
    keyLength: STREAM_KEY_LENGTH + keyLength,
    outputLength,
    addPad,
    lastKeyBits,
    vectors,
  };
  const mac = bindMac(masking, origin);
  made.set(origin, mac);
  return mac;
}
