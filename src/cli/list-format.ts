// The lines of a check list, as GNU coreutils writes and reads them.
import type { PreparedKey } from 'brwhash';

const ESCAPES: Readonly<Record<string, string>> = { '\\': '\\\\', '\n': '\\n', '\r': '\\r' };
const UNESCAPES = new Map(Object.entries(ESCAPES).map(([plain, escaped]) => [escaped, plain]));

/** `DIGEST  NAME`, `DIGEST *NAME`, or `DIGEST NAME` as from BSD's `-r`. */
const PLAIN = /^([0-9a-f]+)[ \t][ *]?(.+)$/is;
/** `LABEL (NAME) = DIGEST`. OpenSSL leaves out two of the spaces. */
const TAGGED = /^([\w-]+) ?\((.+)\)[ \t]*=[ \t]*([0-9a-f]+)[ \t]*$/is;

/** The entries of `-r` that are not regular files. Other programs see them as comments. */
export const MARK_START = /^# *brwhash-(root|link|special|list)\b/;
const MARK = /^# *brwhash-(?:(root|special|list)|link ([0-9a-fA-F]+)) (.+)$/s;

/** A `list` is the file that the list itself was written to, if that was inside a root. */
export type Kind = 'file' | 'root' | 'link' | 'special' | 'list';

export interface Entry {
  /** A file by default. */
  readonly kind?: Kind | undefined;
  /** For a link, the digest of its target's name. Empty for a root, a special file and a list. */
  readonly digest: string;
  readonly name: string;
}

type AlgorithmInfo = Pick<PreparedKey, 'name' | 'outputLength'>;

/** What coreutils' --binary, --tag and --zero choose. */
export interface Style {
  readonly isBinary?: boolean | undefined;
  readonly label?: string | undefined;
  /** Lines end in a zero byte, and names are not escaped. */
  readonly isZeroEnded?: boolean | undefined;
}

export const labelOf = ({ name }: AlgorithmInfo): string =>
  name.replace('hmac', 'hmac-').toUpperCase();

const escaped = (name: string): string =>
  name.replace(/[\\\n\r]/g, (character) => ESCAPES[character]);

/** A line that holds an escaped name starts with a backslash. */
function escapedLine(before: string, name: string, after: string): string {
  if (!/[\\\n\r]/.test(name)) return `${before}${name}${after}\n`;
  return `\\${before}${escaped(name)}${after}\n`;
}

export function formatEntry({ kind = 'file', digest, name }: Entry, style: Style = {}): string {
  const { isBinary, label, isZeroEnded } = style;
  if (kind !== 'file') {
    const start = `# brwhash-${kind} ${digest && `${digest} `}`;
    return isZeroEnded ? `${start}${name}\0` : `${start}${escaped(name)}\n`;
  }
  const before = label ? `${label} (` : `${digest} ${isBinary ? '*' : ' '}`;
  const after = label ? `) = ${digest}` : '';
  return isZeroEnded ? `${before}${name}${after}\0` : escapedLine(before, name, after);
}

/**
 * The name is escaped as in its entry, like coreutils 9.4 to 9.10. Later releases quote it for a
 * shell, which depends on the locale and changes every name with a space.
 */
export function formatVerdict(name: string, verdict: string): string {
  return escapedLine('', name, `: ${verdict}`);
}

/** Maps `hmacSha256`, `HMAC-SHA256` and OpenSSL's `HMAC-SHA2-256` to the same string. */
export function foldName(name: string): string {
  return name.toLowerCase().replace('sha2-', 'sha').replaceAll('-', '');
}

// Each of these returns an entry or an error message. No message quotes the line: it may be a key.

export function checkDigest(entry: Entry, { name, outputLength }: AlgorithmInfo): Entry | string {
  const { length } = entry.digest;
  if (length === 2 * outputLength) return entry;
  return `${name} gives ${2 * outputLength} hex digits, but the line has ${length}`;
}

function withPlainName(entry: Entry | string, isEscaped: boolean): Entry | string {
  if (typeof entry === 'string') return entry;
  const { name } = entry;
  if (name.includes('\0')) return 'the file name holds a zero byte';
  if (!isEscaped) return entry;
  if (name.match(/\\.?/gs)?.some((pair) => !UNESCAPES.has(pair))) {
    return 'the file name has an escape other than \\\\, \\n and \\r';
  }
  return { ...entry, name: name.replace(/\\./g, (pair) => UNESCAPES.get(pair) as string) };
}

export function parseEntry(line: string, algorithm: AlgorithmInfo): Entry | string {
  const isEscaped = line.startsWith('\\');
  const text = isEscaped ? line.slice(1) : line;
  const tagged = text.includes('(') ? TAGGED.exec(text) : null;
  const fields = tagged ?? PLAIN.exec(text);
  if (fields === null) {
    const hint = /^[0-9a-f]{16,}$/i.test(text)
      ? ' (a digest alone belongs in a list such as FILE.sha256, checked with -a sha256)'
      : '';
    return `expected ${2 * algorithm.outputLength} hex digits, two spaces and a file name${hint}`;
  }
  // A list never picks the algorithm: whoever could alter it would pick one that needs no key.
  if (tagged && foldName(tagged[1]) !== foldName(algorithm.name)) {
    return `the line is not for ${algorithm.name} (choose its algorithm with -a)`;
  }
  const entry = { digest: fields[tagged ? 3 : 1], name: fields[2] };
  return withPlainName(checkDigest(entry, algorithm), isEscaped);
}

export function parseMark(line: string, algorithm: AlgorithmInfo): Entry | string {
  const [, kind = 'link', digest = '', name] = MARK.exec(line) ?? [];
  if (name === undefined || (kind === 'root' && !name.endsWith('/'))) {
    return 'this line from -r is damaged (does it end in white space?)';
  }
  const entry = { kind: kind as Kind, digest, name };
  return withPlainName(kind === 'link' ? checkDigest(entry, algorithm) : entry, true);
}

/** Whether a name has swallowed the next line, as when one line of an LF list ends in CR alone. */
export const containsNextLine = (name: string): boolean =>
  /\r(# |[0-9a-f]{16}|[\w-]+ ?\()/i.test(name);
