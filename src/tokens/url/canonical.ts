// Gives equivalent paths and queries one canonical encoding. docs/algorithms.md defines it.
//
// The input is ASCII, from a URL parser, and is untrusted. So each function makes one pass, costs
// about the same for every character, and never throws.
import { toBinaryString } from '../../encoding/utf8.js';

const PERCENT = 0x25;
const AMPERSAND = 0x26;
const EQUALS = 0x3d;
const PLUS = 0x2b;
const SPACE = 0x20;
const BRACKET = 0x5d;
const BANG = 0x21;
const HEX = '0123456789ABCDEF';

const tableOf = <T>(entry: (character: string) => T): T[] =>
  Array.from({ length: 128 }, (_, code) => entry(String.fromCharCode(code)));

const HEX_VALUES = /* @__PURE__ */ tableOf((each) => HEX.indexOf(each.toUpperCase()));
/** The unreserved characters of RFC 3986. */
const IS_UNRESERVED = /* @__PURE__ */ tableOf((each) => /[\w.~-]/.test(each));
/** In a path, some clients escape these and others do not. */
const IS_OPTIONAL = /* @__PURE__ */ tableOf((each) => /[[\]|^~!'()*]/.test(each));

/** Decodes the escape whose `%` is at this index. The result is negative if the escape is invalid. */
function escapeAt(text: string, at: number): number {
  if (at + 2 >= text.length) return -1;
  return (HEX_VALUES[text.charCodeAt(at + 1)] << 4) | HEX_VALUES[text.charCodeAt(at + 2)];
}

/** Reused for all but long texts, because allocating an array costs more than writing a short text. */
let shared: Uint8Array | undefined;

class Writer {
  readonly #input: string;
  readonly #codes: Uint8Array;
  /** Lowering it discards what was written since. */
  length = 0;

  /** Each character of `input` becomes at most four: an escape and one delimiter. */
  constructor(input: string) {
    this.#input = input;
    const capacity = 4 * (input.length + 1);
    shared ??= new Uint8Array(4096);
    this.#codes = capacity <= shared.length ? shared : new Uint8Array(capacity);
  }

  put(code: number): void {
    this.#codes[this.length++] = code;
  }

  putEscape(byte: number): void {
    this.put(PERCENT);
    this.put(HEX.charCodeAt(byte >> 4));
    this.put(HEX.charCodeAt(byte & 15));
  }

  text(): string {
    // Most text is canonical already, and comparing it is faster than building a new string.
    let same = 0;
    while (same < this.length && this.#codes[same] === this.#input.charCodeAt(same)) same++;
    if (same === this.length && same === this.#input.length) return this.#input;
    return toBinaryString(this.#codes.subarray(0, this.length));
  }
}

/** Only `IS_OPTIONAL` characters equal their escapes, because routers disagree about the others. */
export function canonicalPath(path: string): string {
  if (!/[[\]|^~!'()*]|%(?![\dA-F]{2})/.test(path)) return path;
  const out = new Writer(path);
  for (let at = 0; at < path.length; at++) {
    const code = path.charCodeAt(at);
    const byte = code === PERCENT ? escapeAt(path, at) : -1;
    if (byte >= 0) {
      out.putEscape(byte);
      at += 2;
    } else if (IS_OPTIONAL[code]) {
      out.putEscape(code);
    } else {
      out.put(code);
    }
  }
  return out.text();
}

/** Takes bytes one at a time, and checks that they are UTF-8, by table 3-7 of the Unicode Standard. */
class Utf8Check {
  /** How many bytes the current character still needs. The next must be from `#min` to `#max`. */
  missing = 0;
  #min = 0;
  #max = 0;

  accepts(byte: number): boolean {
    const isFirst = this.missing === 0;
    if (isFirst && byte < 0x80) return true;
    if (isFirst ? byte < 0xc2 || byte > 0xf4 : byte < this.#min || byte > this.#max) return false;
    this.missing = isFirst ? (byte < 0xe0 ? 1 : byte < 0xf0 ? 2 : 3) : this.missing - 1;
    this.#min = byte === 0xe0 ? 0xa0 : byte === 0xf0 ? 0x90 : 0x80;
    this.#max = byte === 0xed ? 0x9f : byte === 0xf4 ? 0x8f : 0xbf;
    return true;
  }
}

/**
 * Writes `name=value`. Returns false for a parameter that servers read in different ways: one that is
 * empty, that cannot be decoded, or that has `]=` in its value.
 */
function writeParameter(out: Writer, query: string, start: number, end: number): boolean {
  const utf8 = new Utf8Check();
  let isInValue = false;
  let previous = EQUALS;
  for (let at = start; at < end; at++) {
    const code = query.charCodeAt(at);
    const byte = code === PERCENT ? escapeAt(query, at) : code === PLUS ? SPACE : code;
    if (byte < 0 || !utf8.accepts(byte)) return false;
    if (code === PERCENT) at += 2;
    if (code === EQUALS && isInValue && previous === BRACKET) return false;
    if (code === EQUALS && !isInValue) {
      isInValue = true;
      out.put(EQUALS);
    } else if (byte < 0x80 && IS_UNRESERVED[byte]) {
      out.put(byte);
    } else {
      out.putEscape(byte);
    }
    previous = byte;
  }
  if (!isInValue) out.put(EQUALS);
  return start < end && utf8.missing === 0;
}

/** The canonical escapes of common punctuation, and of most characters of two or three bytes. */
const COMMON_ESCAPE =
  '%(?:2[\\dA-CF]|3[A-F]|40|(?:C[2-9A-F]|D[\\dA-F]|E[1-9A-CEF]%[89AB][\\dA-F])%[89AB][\\dA-F])';
const UNRESERVED = '[\\w.~-]*';
const PLAIN_PARAMETER = `${UNRESERVED}=${UNRESERVED}(?:${COMMON_ESCAPE}${UNRESERVED})*`;
const PLAIN_QUERY = /* @__PURE__ */ RegExp(`^${PLAIN_PARAMETER}(?:&${PLAIN_PARAMETER})*$`);

/** True for most queries that are canonical already, and that `normalized` leaves as they are. */
export const isPlainQuery = (query: string): boolean => PLAIN_QUERY.test(query);

/** Encodes one or more parameters, in order. An ambiguous one is copied unchanged, after a `!`. */
export function canonicalQuery(query: string): string {
  if (isPlainQuery(query)) return query;
  const out = new Writer(query);
  for (let start = 0, end = 0; start <= query.length; start = ++end) {
    while (end < query.length && query.charCodeAt(end) !== AMPERSAND) end++;
    if (start > 0) out.put(AMPERSAND);
    const before = out.length;
    if (writeParameter(out, query, start, end)) continue;
    out.length = before;
    out.put(BANG);
    for (let at = start; at < end; at++) out.put(query.charCodeAt(at));
  }
  return out.text();
}

/** The name of a parameter, without any `!` that `canonicalQuery` added. */
export function nameOf(parameter: string): string {
  const end = parameter.indexOf('=');
  return parameter.slice(parameter.startsWith('!') ? 1 : 0, end < 0 ? undefined : end);
}

/** What `normalized` may change. The lookahead skips the most common escapes, which it would keep. */
const CHANGEABLE = /%(?![89A-F][\dA-F]|2[\dA-CF]|3[A-F]|40)(?:[\dA-Fa-f]{2})?|[[\]|^{}`\\]/g;

/**
 * Makes the changes that a client might: it escapes what RFC 3986 does not allow, a stray `%` too,
 * decodes what needs no escape, and writes escapes in upper case.
 */
export function normalized(text: string): string {
  // Searching first is faster, since most text needs no change.
  return text.search(CHANGEABLE) < 0 ? text : text.replace(CHANGEABLE, normalizedMatch);
}

function normalizedMatch(found: string): string {
  const byte = found.length === 1 ? found.charCodeAt(0) : escapeAt(found, 0);
  return IS_UNRESERVED[byte] ? String.fromCharCode(byte) : `%${HEX[byte >> 4]}${HEX[byte & 15]}`;
}
