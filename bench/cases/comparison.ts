// What a comparison is. Each side is called through its public API, and returns fresh bytes unless
// its label says otherwise.
import { createCipheriv, createHmac, createSecretKey, randomBytes } from 'node:crypto';
import type { algorithms, BackendName } from 'brwhash';
import { backends } from 'brwhash/backends';

export interface Contender {
  readonly label: string;
  /** Undefined if it cannot run here. */
  readonly run: ((message: Uint8Array) => unknown) | undefined;
}

export interface Comparison {
  readonly ours: Contender;
  readonly peer: Contender;
  /** Of one message. */
  readonly size: number;
  /** Where a call hashes messages of its own: how many. */
  readonly count?: number;
  /** The lead that we aim for. */
  readonly target: number | undefined;
}

/** The algorithms that take a key, and one run of bytes. */
export type OfBytes = Exclude<keyof typeof algorithms, `vec${string}` | `sha${number}`>;

export const KIB = 1024;
export const MIB = 1024 * KIB;
export const key = randomBytes(32);

export function algorithmsOn(name: BackendName): typeof algorithms | undefined {
  return backends.find((candidate) => candidate.name === name)?.algorithms;
}

export function oneShot(name: BackendName, algorithm: OfBytes): Contender {
  const hash = algorithmsOn(name)?.[algorithm];
  const ownKey = key.subarray(0, hash?.keyLength);
  return { label: `${name} ${algorithm}`, run: hash && ((message) => hash(ownKey, message)) };
}

export function prepared(name: BackendName, algorithm: 'mac' | 'highwayhash64'): Contender {
  return {
    label: `${name} ${algorithm}, prepared key`,
    run: algorithmsOn(name)?.[algorithm].withKey(key),
  };
}

const secretKey = createSecretKey(key);

export function nodeHmac(hash: 'sha256' | 'sha512'): Contender {
  return {
    label: `createHmac('${hash}')`,
    run: (message) => createHmac(hash, secretKey).update(message).digest(),
  };
}

/** Node reaches OpenSSL's Poly1305 only through this cipher: associated data is just authenticated. */
export function opensslPoly1305(label: string): Contender {
  const nonce = new Uint8Array(12);
  return {
    label,
    run(message) {
      const cipher = createCipheriv('chacha20-poly1305', key, nonce, { authTagLength: 16 });
      cipher.setAAD(message, { plaintextLength: 0 });
      cipher.final();
      return cipher.getAuthTag();
    },
  };
}

export function rows(
  ours: Contender,
  peer: Contender,
  ...sizes: (readonly [size: number, target?: number])[]
): Comparison[] {
  return sizes.map(([size, target]) => ({ ours, peer, size, target }));
}
