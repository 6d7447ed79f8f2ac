// Check lists that other programs write.
import { existsSync } from 'node:fs';
import { type Entry, foldName } from './list-format.js';
import { toBytes } from './output.js';

const OUTSIDE = 'it has lines outside its PGP signed message, which the signature does not cover';
const HEADER = /^[\w-]+:( |$)/;

/**
 * Extracts a list from OpenPGP's clear-signed form (RFC 9580, section 7), without checking the
 * signature. GnuPG accepts a signature whatever text surrounds the message, so no such text is allowed.
 */
export class Armour {
  #state: 'unsigned' | 'headers' | 'text' | 'signature' | 'after' = 'unsigned';
  #hasUnsignedLines = false;

  get isSigned(): boolean {
    return this.#state !== 'unsigned';
  }

  /** Returns the list's line, or undefined for a line of the armour. Throws if that is malformed. */
  unwrap(line: string): string | undefined {
    const state = this.#state;
    if (state === 'unsigned' && !line.startsWith('-----')) {
      this.#hasUnsignedLines = true;
      return line;
    }
    // A signature does not cover the white space at a line's end.
    const text = line.replace(/(?<![ \t])[ \t]+$/, '');
    if (state === 'unsigned') {
      if (text !== '-----BEGIN PGP SIGNED MESSAGE-----') return line;
      if (this.#hasUnsignedLines) throw new Error(OUTSIDE);
      this.#state = 'headers';
    } else if (state === 'after') {
      throw new Error(OUTSIDE);
    } else if (state === 'signature') {
      if (text === '-----END PGP SIGNATURE-----') this.#state = 'after';
      else if (!HEADER.test(text) && !/^[\w+/=]+$/.test(text)) throw new Error(OUTSIDE);
    } else if (text === '-----BEGIN PGP SIGNATURE-----') {
      this.#state = 'signature';
    } else if (state === 'text' || !HEADER.test(text)) {
      this.#state = 'text';
      return text.replace(/^- /, '');
    }
    return undefined;
  }

  end(): void {
    if (this.isSigned && this.#state !== 'after') {
      throw new Error('its PGP signed message is cut short');
    }
  }
}

/** A digest alone in `NAME.sha256` is the digest of `NAME`. Returns undefined for any other line. */
export function loneDigest(line: string, list: string, algorithm: string): Entry | undefined {
  const digest = /^([0-9a-f]+)[ \t]{0,2}$/i.exec(line)?.[1];
  if (digest === undefined) return undefined;
  const [, name, ending = ''] = /^(.+)\.([\w-]+)$/s.exec(list.replace(/\.txt$/i, '')) ?? [];
  const fits = foldName(ending).replace(/sum$/, '') === foldName(algorithm);
  return fits ? { digest, name } : undefined;
}

/** If a Windows program wrote this malformed line, says which, and how to get a valid list. */
export function foreignForm(line: string): string | undefined {
  if (/^"?Algorithm"?([ \t]*:|[ \t,;]+"?Hash\b)/.test(line)) {
    return `this is the output of Get-FileHash, which may cut names short: pipe that through % { $_.Hash + '  ' + $_.Path }`;
  }
  if (/^(MD\d|SHA\d+)[ -]hash |^CertUtil:/i.test(line)) {
    return "this is the output of certutil: put the digest, two spaces and the file's name on one line";
  }
  return undefined;
}

/** Windows' `.\a.txt` means `./a.txt`, unless a file has the backslash in its name. */
export function withSlashes(entry: Entry): Entry {
  if (!entry.name.includes('\\') || existsSync(toBytes(entry.name))) return entry;
  const name = entry.name.replaceAll('\\', '/');
  return existsSync(toBytes(name)) ? { ...entry, name } : entry;
}
