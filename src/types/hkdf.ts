// Key derivation.
import type { Message } from './common.js';

/** The options of HKDF. */
export interface HkdfOptions {
  /** A salt, which need not be secret. None by default. */
  readonly salt?: Message | undefined;
  /** What the key is for. Different values give unrelated keys. Empty by default. */
  readonly info?: Message | undefined;
  /** The key's length in bytes: 32 by default, and at most 255 times the hash's output. */
  readonly length?: number | undefined;
}

/**
 * Derives a key from a secret by HKDF (RFC 5869). The secret must not be empty, and must already be
 * hard to guess: **HKDF is not for passwords**.
 */
export type Hkdf = (secret: Message, options?: HkdfOptions) => Uint8Array<ArrayBuffer>;
