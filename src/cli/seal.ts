// A list's seal: one tag over the names and tags of a keyed run. docs/cli.md defines it.
import type { Hmac, VerifyingHasher, VerifyingPreparedKey } from 'brwhash';
import type { Entry } from './list-format.js';
import { toBytes } from './output.js';

const SALT = 'brwhash list seal 1';

export const SEAL_START = /^# *brwhash-seal-/i;
const SEAL_LINE = /^# *brwhash-seal-1 +(?<count>[1-9]\d{0,14}) +(?<tag>[0-9a-f]{64})[ \t]*$/i;

export interface Seal {
  /** Of the entries just before it that it covers. */
  readonly count: number;
  readonly tag: string;
}

/** A seal, or else what is wrong with its line. */
export function parseSeal(line: string): Seal | string {
  const fields = SEAL_LINE.exec(line)?.groups;
  if (fields === undefined) return 'the seal is damaged, or is from a later release';
  return { count: Number(fields.count), tag: fields.tag };
}

/**
 * HKDF-SHA-256. The user's key enters it as a message, and enters a file's tag only as a key, so no
 * file can be made whose tag is the result, or is a seal.
 */
export function sealingKey(hmac: Hmac, algorithm: string, key: Uint8Array): VerifyingPreparedKey {
  const extracted = hmac(SALT, key);
  const derived = hmac(extracted, `${algorithm}\x01`);
  const prepared = hmac.withKey(derived);
  extracted.fill(0);
  derived.fill(0);
  return prepared;
}

/** A seal in the making. */
export class Sealer {
  readonly #hasher: VerifyingHasher;
  #count = 0;
  /** Entries that the hasher has yet to take. One update of many is much the faster. */
  #text = '';

  constructor(key: VerifyingPreparedKey) {
    this.#hasher = key.create();
  }

  /** No name holds a zero byte and no kind is hex, so the entries can be told apart. */
  add({ kind = 'file', name, digest }: Entry): void {
    this.#text += `${name}\0${kind === 'file' ? '' : kind}${digest.toLowerCase()}\n`;
    this.#count++;
    if (this.#text.length > 2 ** 14) this.#updated();
  }

  #updated(): VerifyingHasher {
    this.#hasher.update(toBytes(this.#text));
    this.#text = '';
    return this.#hasher;
  }

  /** Without its end. It is empty where there is nothing to seal. */
  line(): string {
    return this.#count > 0
      ? `# brwhash-seal-1 ${this.#count} ${this.#updated().digest('hex')}`
      : '';
  }

  matches({ tag }: Seal): boolean {
    return this.#updated().verify(tag);
  }

  destroy(): void {
    this.#hasher.destroy();
  }
}
