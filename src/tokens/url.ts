// What a signed URL's tag covers. docs/algorithms.md defines the canonical form.

/** Starts the parameter that `signUrl` adds. */
export const SIGNATURE = '_sig=';

/** Stands for the host of a relative URL. It is joined to the URL, for which `//` starts a path. */
const ORIGIN = 'http://host';

/** What a browser removes from a path, and a router may not. */
const UNRESOLVED = /\\|\/(\.|%2e){1,2}(\/|$)/i;

export function isResolved(text: string): boolean {
  const [path] = text.split(/[?#]/, 1);
  // `asRelative` writes this start.
  return !UNRESOLVED.test(path.startsWith('/.//') ? path.slice(2) : path);
}

let isStandard = false;

/** React Native's own URL gives `/` as the path of a deep link, whose real path no tag would cover. */
export function checkParser(name: string): void {
  isStandard ||= parse('/a b')?.pathname === '/a%20b';
  if (isStandard) return;
  throw new Error(
    `${name}: this runtime's URL does not follow the standard (install one that does, such as react-native-url-polyfill)`,
  );
}

/** Undefined unless it is absolute or starts with a slash, and has a path that does. */
export function parse(text: string): URL | undefined {
  try {
    const url = new URL(text.startsWith('/') ? ORIGIN + text : text);
    return url.pathname.startsWith('/') ? url : undefined;
  } catch {
    return undefined;
  }
}

/** The inverse of `parse`, for a URL that came as a path. */
export function asRelative(pathname: string, rest: string): string {
  // A browser would take the start of such a path for a host.
  return `${pathname.startsWith('//') ? '/.' : ''}${pathname}${rest}`;
}

const escaped = (sign: string): string => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`;

/** One spelling of the text. Throws unless each `%` starts an escape, and those are UTF-8. */
const respell = (text: string): string =>
  encodeURIComponent(decodeURIComponent(text.replaceAll('+', ' '))).replace(/[!'()*]/g, escaped);

/**
 * Servers differ on a piece that is empty, cannot be decoded or has `]=` in its value, and on whether
 * another spelling means the same. So such a piece is covered as it is spelt.
 */
export function canonicalPiece(piece: string): string {
  const end = `${piece}=`.indexOf('=');
  const value = piece.slice(end + 1);
  try {
    if (piece !== '' && !/(]|%5d)=/i.test(value))
      return `${respell(piece.slice(0, end))}=${respell(value)}`;
  } catch {}
  return `!${piece}`;
}

export const piecesOf = ({ search }: URL): string[] =>
  search === '' ? [] : search.slice(1).split('&');

export function canonicalForm({ pathname }: URL, pieces: readonly string[]): string {
  // Browsers and releases of Node differ in whether they escape these two.
  return `${pathname.replace(/[|^]/g, escaped)}?${pieces.map(canonicalPiece).join('&')}`;
}
