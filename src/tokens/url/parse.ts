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

/** Like `parse`, for an untrusted URL. */
export function parseStrictly(text: string): URL | undefined {
  const url = !NEVER_SENT.test(text) && isWellFormed(text) && isResolved(text) && parse(text);
  return url && (text.startsWith('/') || hasPlainStart(text, url)) ? url : undefined;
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

/** The scheme, the host and the port, as a tag covers them. */
export function originOf(url: URL): string {
  const { protocol, port } = url;
  const scheme = SCHEMES.get(protocol);
  const hasUsualPort = scheme !== undefined && (port === '80' || port === '443');
  return `${scheme ?? protocol}//${hasUsualPort ? url.hostname : url.host}`;
}

/** Like `originOf`, for the value of a Host header. Returns undefined if that is malformed. */
export function originOfHost(protocol: string, host: unknown): string | undefined {
  const url = typeof host === 'string' && PLAIN_HOST.test(host) && parse(`${protocol}//${host}/`);
  return url ? originOf(url) : undefined;
}
