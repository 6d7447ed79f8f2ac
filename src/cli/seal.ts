// A list's seal: one tag over the names and tags of a keyed run. docs/cli.md defines it.
import type { Hmac, VerifyingHasher, VerifyingPreparedKey } from 'brwhash';
import type { Entry } from './list-format.js';
import { toBytes } from './output.js';

const SALT = 'brwhash list seal 1';

export const SEAL_START = /^# *brwhash-seal-/i;
const SEAL_LINE = /^# *brwhash-seal-1 +(?<count>[1-9]\d{0,14}) +(?<tag>[0-9a-f]{64})[ \t]*$/i;

export interface Seal {
  /** How many entries it covers, counting back from the seal. */
  readonly count: number;
  readonly tag: string;
}

/** Returns a seal, or an error message. */
export function parseSeal(line: string): Seal | string {
  const fields = SEAL_LINE.exec(line)?.groups;
  if (fields === undefined) return 'the seal is damaged, or is from a later release';
  return { count: Number(fields.count), tag: fields.tag };
}

/**
 * Derives the seal's key by HKDF-SHA-256. Here the user's key is an HMAC's message, and in a file's tag
 * it is only ever the key. So no one can craft a file whose tag is the derived key, or is a seal.
 */
export function sealingKey(hmac: Hmac, algorithm: string, key: Uint8Array): VerifyingPreparedKey {
  const extracted = hmac(SALT, key);
  const derived = hmac(extracted, `${algorithm}\x01`);
  const prepared = hmac.withKey(derived);
  extracted.fill(0);
  derived.fill(0);
  return prepared;
}

/** Computes a seal, one entry at a time. */
export class Sealer {
  readonly #hasher: VerifyingHasher;
  #count = 0;
  /** Entries that have not been hashed yet. One large update is much faster than many small ones. */
  #text = '';

  constructor(key: VerifyingPreparedKey) {
    this.#hasher = key.create();
  }

  /** No name holds a zero byte and no kind is hex, so this encoding is unambiguous. */
  add({ kind = 'file', name, digest }: Entry): void {
    this.#text += `${name}\0${kind === 'file' ? '' : kind}${digest.toLowerCase()}\n`;
    this.#count++;
    if (this.#text.length > 2 ** 14) this.#flush();
  }

  #flush(): VerifyingHasher {
    this.#hasher.update(toBytes(this.#text));
    this.#text = '';
    return this.#hasher;
  }

  /** The seal's line, without a line end. It is empty if there is nothing to seal. */
  line(): string {
    return this.#count > 0 ? `# brwhash-seal-1 ${this.#count} ${this.#flush().digest('hex')}` : '';
  }

  matches({ tag }: Seal): boolean {
    return this.#flush().verify(tag);
  }

  destroy(): void {
    this.#hasher.destroy();
  }
}
