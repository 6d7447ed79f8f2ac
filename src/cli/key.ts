// Finds the key. No message here may show it.
import { existsSync } from 'node:fs';
import type { VerifyingPreparedKey } from 'brwhash';
import { HashAhead } from './hash-ahead.js';
import { linesOf } from './lines.js';
import { causeOf, toBytes, usageError } from './output.js';
import { type AnyAlgorithm, loadPackage } from './package.js';
import { sealingKey } from './seal.js';

const VARIABLE = 'BRWHASH_KEY';

function keyLine(file: string): string {
  let found: string | undefined;
  for (const lines of linesOf(file)) {
    for (const { number, text } of lines) {
      if (found !== undefined)
        throw new Error(`line ${number}: expected the key alone, on one line`);
      found = text.split('#', 1)[0];
    }
  }
  if (!found?.trim()) throw new Error('it holds no key');
  return found;
}

/** Counts the characters from `first` to `last`. The text is a key, so nothing branches on it. */
function countIn(text: string, [first, last]: string): number {
  const [below, above] = [first.charCodeAt(0) - 1, last.charCodeAt(0) + 1];
  let count = 0;
  for (let i = 0; i < text.length; i++) {
    count += ((below - text.charCodeAt(i)) & (text.charCodeAt(i) - above)) >>> 31;
  }
  return count;
}

/**
 * Hex with a typo in it is valid Base64, and would be another key. So text counts as hex if nine
 * characters in ten are hex digits, or all but one. In random Base64, one in three is.
 */
function isMeantAsHex(text: string): boolean {
  const others = text.length - countIn(text, '09') - countIn(text, 'af') - countIn(text, 'AF');
  return !text.endsWith('=') && others <= Math.max(1, text.length / 10);
}

/** Many words and paths are valid Base64 too, and an HMAC would take them at any length. */
function mayBeWords(text: string): boolean {
  const isMixed = countIn(text, 'az') * countIn(text, 'AZ') > 0;
  return !text.endsWith('=') && (text.length < 22 || !isMixed);
}

interface KeyInfo {
  readonly name: string;
  readonly keyLength: number;
  /** Follows the message for a malformed key. */
  readonly advice?: string;
}

function lengthProblem({ name, keyLength }: KeyInfo, isHex: boolean, length: number): string {
  return isHex
    ? `${name} takes a key of ${2 * keyLength} hex digits, got ${2 * length}`
    : `${name} takes a key of ${keyLength} bytes, got ${length} (it is not hex, so it was read as Base64)`;
}

/** Calls `use` with the key, then wipes it. `use` must throw a RangeError if its length is wrong. */
export async function useKey<T>(
  info: KeyInfo,
  file: string | undefined,
  use: (key: Uint8Array) => T,
  extraHint = '',
): Promise<T> {
  const variable = process.env[VARIABLE]?.trim() ?? '';
  if (file === undefined && variable === '') {
    throw usageError(
      `${info.name} needs a key: give --key-file FILE or set ${VARIABLE} (brwhash keygen makes one${extraHint})`,
    );
  }

  const { fromBase64, fromHex } = await loadPackage();
  let key: Uint8Array | undefined;
  let isHex = true;
  let advice = '';
  try {
    const text = file === undefined ? variable : keyLine(file).trim();
    if (info.advice) advice = ` (${info.advice})`;
    isHex = isMeantAsHex(text);
    key = isHex ? fromHex(text) : fromBase64(text);
    const isAnyLength = info.name.startsWith('hmac') && key.length !== info.keyLength;
    if (!isHex && isAnyLength && mayBeWords(text)) {
      throw new Error('the key is not hex, and looks more like a word or a path than like Base64');
    }
    if (key.length > 0 && key.reduce((bits, byte) => bits | byte) === 0) {
      throw new Error('the key must not be all zeros (brwhash keygen makes one)');
    }
    return use(key);
  } catch (error) {
    const cause =
      key !== undefined && error instanceof RangeError
        ? lengthProblem(info, isHex, key.length)
        : causeOf(error)
            .replace('fromHex: text', 'the key')
            .replace('fromBase64: text', 'the key is not hex, and as Base64 it');
    throw usageError(`${originOf(file)}: ${cause}${advice}`);
  } finally {
    key?.fill(0);
  }
}

/** An algorithm with its key built in. */
export interface Keyed {
  readonly hash: VerifyingPreparedKey;
  /** The same algorithm and key, for many files at once. */
  readonly ahead: HashAhead;
  /** Absent if the algorithm takes no key. */
  readonly sealKey?: VerifyingPreparedKey;
  destroy(): void;
}

export async function prepareKey(
  algorithm: AnyAlgorithm,
  file: string | undefined,
): Promise<Keyed> {
  const { algorithms, hmacSha256 } = await loadPackage();
  if (algorithm.kind === 'hash') {
    const ahead = new HashAhead(algorithms, algorithm);
    if (file === undefined) return { hash: algorithm, ahead, destroy() {} };
    throw usageError(`${algorithm.name} takes no key and authenticates nothing: see hmacSha256`);
  }
  const prepare = (key: Uint8Array): Keyed => {
    const hash = algorithm.withKey(key);
    const sealKey = sealingKey(hmacSha256, algorithm.name, key);
    const ahead = new HashAhead(algorithms, algorithm, key);
    return {
      hash,
      ahead,
      sealKey,
      destroy() {
        hash.destroy();
        ahead.destroy();
        sealKey.destroy();
      },
    };
  };
  return useKey(algorithm, file, prepare, ', and -a sha256 needs none');
}

/** Hex, or Base64 with its mix of cases. */
const LIKE_KEY = /^((0x)?[0-9a-fA-F]{16,}|(?=.*[A-Z])(?=.*[a-z])[\w+/-]{20,}={0,2})$/;

function originOf(file: string | undefined): string {
  if (file === undefined) return VARIABLE;
  return LIKE_KEY.test(file.trim()) && !existsSync(toBytes(file))
    ? "key file (not shown, in case it is a key: --key-file takes a file's name, never the key)"
    : `key file ${file}`;
}
