// Parses URLs, and refuses those that a router might read differently from the URL standard.
import { isWellFormed } from '../../encoding/utf8.js';
import { noBackendError } from '../../errors.js';

/** A placeholder for a relative URL. It is prepended, not used as a base, so `//` starts a path. */
const ORIGIN = 'http://host';

/** Backslashes and dot segments, which a browser resolves and a router may not. */
const UNRESOLVED = /\\|\/(\.|%2e){1,2}(\/|$)/i;

/**
 * Matches `#` and control characters. No client sends a fragment, yet some servers read parameters in
 * one. A parser drops line ends and tabs.
 */
const NEVER_SENT = /[^ -"$-\uffff]/;

/** A host and perhaps a port. At any other character, some parsers start the path. */
const PLAIN_HOST = /^[\w+.:[\]\x80-\uffff-]+$/;

/** Captures the host and port: the text after any `//` and user name, up to the path. */
const START = /^[a-z][a-z\d+.-]*:(?:\/\/(?:[^/?@]*@)?([^/?]*))?/i;

let isStandard = false;

/** React Native's own URL reports `/` as a deep link's path, so the tag would not cover the real one. */
export function checkParser(name: string): void {
  isStandard ||= parse('/a b')?.pathname === '/a%20b';
  if (isStandard) return;
  throw noBackendError(
    name,
    "this runtime's URL does not follow the standard (install one that does, such as react-native-url-polyfill)",
  );
}

/** Returns undefined unless the text is absolute or starts with `/`, and its path starts with `/`. */
export function parse(text: string): URL | undefined {
  try {
    const url = new URL(text.startsWith('/') ? ORIGIN + text : text);
    return url.pathname.startsWith('/') ? url : undefined;
  } catch {
    return undefined;
  }
}

export function isResolved(text: string): boolean {
  const end = text.indexOf('?');
  // Allow the `/.` that `asRelative` puts before a path that starts with `//`.
  return !UNRESOLVED.test(text.slice(text.startsWith('/.//') ? 2 : 0, end < 0 ? undefined : end));
}

/** For the standard, `http:///a/b` has the path `/b`. For Express, it has the path `/a/b`. */
export function hasPlainStart(text: string, url: URL): boolean {
  const start = START.exec(text);
  if (start === null) return false;
  return start[1] ? PLAIN_HOST.test(start[1]) : url.host === '';
}

/** What comes before a URL's path. */
export interface Start {
  /** As `href` has it. */
  readonly text: string;
  readonly protocol: string;
  readonly hostname: string;
  /** The scheme, the host and the port, as a tag covers them. */
  readonly origin: string;
}

export interface Parsed {
  readonly start: Start;
  readonly pathname: string;
  /** Without its `?`. */
  readonly query: string;
}

export function partsOf(url: URL): Parsed {
  const { href, protocol, hostname, pathname, search } = url;
  const queryAt = href.indexOf('?');
  const text = href.slice(0, (queryAt < 0 ? href.length : queryAt) - pathname.length);
  const start = { text, protocol, hostname, origin: originOf(url) };
  return { start, pathname, query: search.slice(1) };
}

/** A server meets few hosts, and parsing one costs more than a tag. */
const starts = /* @__PURE__ */ new Map<string, Start>();
const MAX_STARTS = 32;

function parseStart(text: string): Start | undefined {
  const known = starts.get(text);
  if (known !== undefined) return known;
  const url = parse(`${text}/`);
  const start = url && partsOf(url).start;
  if (starts.size === MAX_STARTS) starts.clear();
  // Not under `text`: as a slice, that would keep a whole signed URL alive.
  if (start !== undefined) starts.set(start.text, start);
  return start;
}

/** A URL whose path and query a parser keeps as they are, and which passes each check of this file. */
const PLAIN_URL = /^(https?:\/\/\w[\w.:-]*|)((?:\/(?!\.|%2[Ee])[\w.~%-]*)+)(?:\?([\w.~%&=+-]*))?$/;

/** The fast way for most URLs. Undefined says nothing about the URL. */
export function parsePlain(text: string): Parsed | undefined {
  const found = PLAIN_URL.exec(text);
  if (found === null) return undefined;
  const start = parseStart(found[1] || ORIGIN);
  return start && { start, pathname: found[2], query: found[3] ?? '' };
}

/** For an untrusted URL. */
export function parseStrictly(text: string): Parsed | undefined {
  const url = !NEVER_SENT.test(text) && isWellFormed(text) && isResolved(text) && parse(text);
  return url && (text.startsWith('/') || hasPlainStart(text, url)) ? partsOf(url) : undefined;
}

/** The inverse of `parse`, for a URL that came as a path. */
export function asRelative(pathname: string, search: string): string {
  // A browser would take the start of such a path for a host.
  return `${pathname.startsWith('//') ? '/.' : ''}${pathname}${search}`;
}

/** A proxy may terminate TLS, so a server cannot tell these schemes apart, or ports 80 and 443. */
const SCHEMES = /* @__PURE__ */ new Map([
  ['http:', 'http:'],
  ['https:', 'http:'],
  ['ws:', 'ws:'],
  ['wss:', 'ws:'],
]);

function originOf(url: URL): string {
  const { protocol, port } = url;
  const scheme = SCHEMES.get(protocol);
  const hasUsualPort = scheme !== undefined && (port === '80' || port === '443');
  return `${scheme ?? protocol}//${hasUsualPort ? url.hostname : url.host}`;
}

/** The origin of the value of a Host header. Returns undefined if that is malformed. */
export function originOfHost(protocol: string, host: unknown): string | undefined {
  if (typeof host !== 'string' || !PLAIN_HOST.test(host)) return undefined;
  return parseStart(`${protocol}//${host}`)?.origin;
}
