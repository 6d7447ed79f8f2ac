// The lines of a check list, as GNU coreutils writes and reads them.
import type { PreparedKey } from 'brwhash';

const ESCAPES: Readonly<Record<string, string>> = { '\\': '\\\\', '\n': '\\n', '\r': '\\r' };
const UNESCAPES = new Map(Object.entries(ESCAPES).map(([plain, escaped]) => [escaped, plain]));

/** `DIGEST  NAME`, `DIGEST *NAME`, or `DIGEST NAME` as from BSD's `-r`. */
const PLAIN = /^([0-9a-f]+)[ \t][ *]?(.+)$/is;
/** `LABEL (NAME) = DIGEST`. OpenSSL leaves out two of the spaces. */
const TAGGED = /^([\w-]+) ?\((.+)\)[ \t]*=[ \t]*([0-9a-f]+)[ \t]*$/is;

export interface Entry {
  readonly digest: string;
  readonly name: string;
}

/** A line that holds an escaped name starts with a backslash. */
function escapedLine(before: string, name: string, after: string): string {
  if (!/[\\\n\r]/.test(name)) return `${before}${name}${after}\n`;
  return `\\${before}${name.replace(/[\\\n\r]/g, (character) => ESCAPES[character])}${after}\n`;
}

export function formatEntry({ digest, name }: Entry): string {
  return escapedLine(`${digest}  `, name, '');
}

/**
 * The name is spelt as in its entry, as by coreutils 9.4 to 9.10. Later releases quote it for a
 * shell, which depends on the locale and changes every name with a space.
 */
export function formatVerdict(name: string, verdict: string): string {
  return escapedLine('', name, `: ${verdict}`);
}

/** Makes one word of `hmacSha256`, `HMAC-SHA256` and OpenSSL's `HMAC-SHA2-256`. */
export function foldName(name: string): string {
  return name.toLowerCase().replace('sha2-', 'sha').replaceAll('-', '');
}

/** An entry, or else what is wrong with the line. That never quotes it, for it may be a key. */
export function parseEntry(
  line: string,
  algorithm: Pick<PreparedKey, 'name' | 'outputLength'>,
): Entry | string {
  const escaped = line.startsWith('\\');
  const text = escaped ? line.slice(1) : line;
  const tagged = text.includes('(') ? TAGGED.exec(text) : null;
  const fields = tagged ?? PLAIN.exec(text);
  const digits = 2 * algorithm.outputLength;
  if (fields === null) return `expected ${digits} hex digits, two spaces and a file name`;

  const [digest, name] = [fields[tagged ? 3 : 1], fields[2]];
  // A list never picks the algorithm: whoever could alter it would pick one that needs no key.
  if (tagged && foldName(tagged[1]) !== foldName(algorithm.name)) {
    return `the line is not for ${algorithm.name} (choose its algorithm with -a)`;
  }
  if (digest.length !== digits) {
    return `${algorithm.name} gives ${digits} hex digits, but the line has ${digest.length}`;
  }
  if (name.includes('\0')) return 'the file name holds a zero byte';
  if (!escaped) return { digest, name };
  if (name.match(/\\.?/gs)?.some((pair) => !UNESCAPES.has(pair))) {
    return 'the file name has an escape other than \\\\, \\n and \\r';
  }
  return { digest, name: name.replace(/\\./g, (pair) => UNESCAPES.get(pair) as string) };
}
