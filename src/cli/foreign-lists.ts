// Check lists that other programs write.
import { existsSync } from 'node:fs';
import { type Entry, foldName } from './list-format.js';
import { toBytes } from './output.js';

const OUTSIDE = 'it has lines outside its PGP signed message, which the signature does not cover';
const HEADER = /^[\w-]+:( |$)/;

/**
 * Takes a list out of OpenPGP's clear-signed form (RFC 9580, section 7). It checks no signature.
 * GnuPG calls one good whatever stands around its message, so a list must be one message and no more.
 */
export class Armour {
  #place: 'unsigned' | 'headers' | 'text' | 'signature' | 'after' = 'unsigned';
  #hasUnsignedLines = false;

  get isSigned(): boolean {
    return this.#place !== 'unsigned';
  }

  /** The list's own line, or undefined for one of the armour. It throws where the form is broken. */
  unwrap(line: string): string | undefined {
    const place = this.#place;
    if (place === 'unsigned' && !line.startsWith('-----')) {
      this.#hasUnsignedLines = true;
      return line;
    }
    // A signature does not cover the white space at a line's end.
    const text = line.replace(/(?<![ \t])[ \t]+$/, '');
    if (place === 'unsigned') {
      if (text !== '-----BEGIN PGP SIGNED MESSAGE-----') return line;
      if (this.#hasUnsignedLines) throw new Error(OUTSIDE);
      this.#place = 'headers';
    } else if (place === 'after') {
      throw new Error(OUTSIDE);
    } else if (place === 'signature') {
      if (text === '-----END PGP SIGNATURE-----') this.#place = 'after';
      else if (!HEADER.test(text) && !/^[\w+/=]+$/.test(text)) throw new Error(OUTSIDE);
    } else if (text === '-----BEGIN PGP SIGNATURE-----') {
      this.#place = 'signature';
    } else if (place === 'text' || !HEADER.test(text)) {
      this.#place = 'text';
      return text.replace(/^- /, '');
    }
    return undefined;
  }

  end(): void {
    if (this.isSigned && this.#place !== 'after') {
      throw new Error('its PGP signed message is cut short');
    }
  }
}

/** A digest alone in `NAME.sha256` is that of `NAME`. Undefined for any other line. */
export function loneDigest(line: string, list: string, algorithm: string): Entry | undefined {
  const digest = /^([0-9a-f]+)[ \t]{0,2}$/i.exec(line)?.[1];
  if (digest === undefined) return undefined;
  const [, name, ending = ''] = /^(.+)\.([\w-]+)$/s.exec(list.replace(/\.txt$/i, '')) ?? [];
  const fits = foldName(ending).replace(/sum$/, '') === foldName(algorithm);
  return fits ? { digest, name } : undefined;
}

/** For a malformed line: the Windows program that wrote it, and how to get a list. */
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
