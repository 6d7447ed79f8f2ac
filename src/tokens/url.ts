// What a signed URL's tag covers. docs/algorithms.md defines the canonical form.

/** The name of the parameter that `signUrl` adds. */
export const PARAMETER = '_sig';

/** Stands for the host of a relative URL. It is joined to the URL, for which `//` starts a path. */
const ORIGIN = 'http://host';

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
export function asRelative({ pathname, search, hash }: URL): string {
  // A browser would take the start of such a path for a host.
  return `${pathname.startsWith('//') ? '/.' : ''}${pathname}${search}${hash}`;
}

const escaped = (byte: number): string => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`;

/** One spelling of the bytes. Decoding them as UTF-8 would make %FE the same as %FF. */
function respell(text: string): string {
  return text.replace(/%[\da-f]{2}|[^\w.~-]/gi, (found) => {
    const byte =
      found.length === 3
        ? Number.parseInt(found.slice(1), 16)
        : found === '+'
          ? 0x20
          : found.charCodeAt(0);
    const character = String.fromCharCode(byte);
    return /[\w.~-]/.test(character) ? character : escaped(byte);
  });
}

export interface Parameter {
  /** As the URL has it. */
  readonly text: string;
  /** These two are in the canonical spelling. */
  readonly name: string;
  readonly value: string;
}

export function parametersOf({ search }: URL): Parameter[] {
  const texts = search
    .slice(1)
    .split('&')
    .filter((text) => text !== '');
  return texts.map((text) => {
    const end = `${text}=`.indexOf('=');
    return { text, name: respell(text.slice(0, end)), value: respell(text.slice(end + 1)) };
  });
}

export function canonicalForm({ pathname }: URL, parameters: readonly Parameter[]): string {
  // Browsers and releases of Node differ in whether they escape these two.
  const path = pathname.replace(/[|^]/g, (character) => escaped(character.charCodeAt(0)));
  return `${path}?${parameters.map(({ name, value }) => `${name}=${value}`).join('&')}`;
}
