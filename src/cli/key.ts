// Finds the key. No message here may show it.
import type { VerifyingPreparedKey } from 'brwhash';
import { linesOf } from './lines.js';
import { causeOf, wrongUse } from './output.js';
import { type AnyAlgorithm, loadPackage } from './package.js';
import { sealingKey } from './seal.js';

const VARIABLE = 'BRWHASH_KEY';

function keyLine(file: string): string {
  let found: string | undefined;
  for (const { number, text } of linesOf(file)) {
    if (found !== undefined) throw new Error(`line ${number}: expected the key alone, on one line`);
    found = text.split('#', 1)[0];
  }
  if (!found?.trim()) throw new Error('it holds no key');
  return found;
}

/** An algorithm under the key. */
export interface Keyed {
  readonly hash: VerifyingPreparedKey;
  /** Only where there is a key. */
  readonly sealKey?: VerifyingPreparedKey;
  destroy(): void;
}

export async function underKey(algorithm: AnyAlgorithm, file: string | undefined): Promise<Keyed> {
  if (algorithm.kind === 'hash') {
    if (file === undefined) return { hash: algorithm, destroy() {} };
    throw wrongUse(`${algorithm.name} takes no key and authenticates nothing: see hmacSha256`);
  }
  const variable = process.env[VARIABLE]?.trim() ?? '';
  if (file === undefined && variable === '') {
    throw wrongUse(
      `${algorithm.name} needs a key: give --key-file FILE or set ${VARIABLE} ` +
        '(brwhash keygen makes one, and -a sha256 needs none)',
    );
  }

  const { fromHex, hmacSha256 } = await loadPackage();
  let key: Uint8Array | undefined;
  try {
    key = fromHex(file === undefined ? variable : keyLine(file));
    const prepared = algorithm.withKey(key);
    const sealKey = sealingKey(hmacSha256, algorithm.name, key);
    return {
      hash: prepared,
      sealKey,
      destroy() {
        prepared.destroy();
        sealKey.destroy();
      },
    };
  } catch (error) {
    const cause =
      key !== undefined && error instanceof RangeError
        ? `${algorithm.name} takes a key of ${2 * algorithm.keyLength} hex digits, got ${2 * key.length}`
        : causeOf(error).replace('fromHex: text', 'the key');
    throw wrongUse(`${originOf(file)}: ${cause}`);
  } finally {
    key?.fill(0);
  }
}

function originOf(file: string | undefined): string {
  if (file === undefined) return VARIABLE;
  return /^[0-9a-f]{16,}$/i.test(file)
    ? "--key-file (which takes a file's name, never the key)"
    : `key file ${file}`;
}
