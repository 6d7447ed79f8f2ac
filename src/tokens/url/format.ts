// The parameter that signs a URL, and the text that its tag covers. docs/algorithms.md defines both:
//
//   version 2   _sig = SCOPE E "." base64url(macFields(K, [form, "url2." E, …bind]))
//   version 1   _sig =       E "." base64url(macFields(K, [form, "url" E, …bind]))
//
// `form` is the URL's canonical form, and E is the expiry. E is digits or empty, so a tag is never
// valid for the other version, or for a token.
import { canonicalQuery, nameOf } from './canonical.js';

export const SIGNATURE = '_sig';

/** The prefixes of version 2's `_sig`. They say whether the canonical form includes the origin. */
export const SCOPES = { origin: 'o2.', path: 'p2.' };

export const LABELS = { 1: 'url', 2: 'url2.' };

/**
 * Node's `querystring` and Express drop all parameters after this many. So in a longer query, no
 * parameter may be moved or added: that could push a signed one past the limit.
 */
export const MAX_PARAMETERS = 1000;

export interface Parameter {
  /** As it appears in the URL. */
  readonly text: string;
  readonly canonical: string;
  /** In its canonical encoding. */
  readonly name: string;
}

// In this file, loops take the place of `split`, `join` and `sort`. For a few parameters, each of those
// calls would cost as much as parsing the URL.

/** The parameters of a query, empty ones too, up to one more than `limit`. */
export function splitQuery(query: string, limit = Infinity): string[] {
  const texts: string[] = [];
  for (let start = 0; start <= query.length && texts.length <= limit; ) {
    const found = query.indexOf('&', start);
    const end = found < 0 ? query.length : found;
    texts.push(query.slice(start, end));
    start = end + 1;
  }
  return texts;
}

/** `isPlain` says that its whole query has passed `isPlainQuery`. */
export function parameterOf(text: string, isPlain = false): Parameter {
  const canonical = isPlain ? text : canonicalQuery(text);
  return { text, canonical, name: nameOf(canonical) };
}

export function joined(parameters: readonly Parameter[], form: 'text' | 'canonical'): string {
  let query = '';
  for (let i = 0; i < parameters.length; i++) {
    const { text, canonical } = parameters[i];
    query += (i > 0 ? '&' : '') + (form === 'text' ? text : canonical);
  }
  return query;
}

/** Up to this many parameters are sorted by insertion. */
const FEW = 64;

/** Keeps the order of each name's values. */
function sortedByName(parameters: readonly Parameter[]): Parameter[] {
  const sorted = parameters.slice();
  if (sorted.length > FEW)
    return sorted.sort((a, b) => (a.name < b.name ? -1 : +(a.name > b.name)));
  for (let i = 1; i < sorted.length; i++) {
    const { name } = parameters[i];
    let at = 0;
    for (let end = i; at < end; ) {
      const middle = (at + end) >> 1;
      if (name < sorted[middle].name) end = middle;
      else at = middle + 1;
    }
    for (let j = i; j > at; j--) sorted[j] = sorted[j - 1];
    sorted[at] = parameters[i];
  }
  return sorted;
}

/**
 * Sorts by name. Returns undefined if one name appears in two encodings, because some servers then see
 * its later value first.
 */
export function inSortedOrder(parameters: readonly Parameter[]): string | undefined {
  const sorted = sortedByName(parameters);
  const isMixed = sorted.some(
    (each, i) =>
      i > 0 &&
      each.name === sorted[i - 1].name &&
      each.text.split('=', 1)[0] !== sorted[i - 1].text.split('=', 1)[0],
  );
  return isMixed ? undefined : joined(sorted, 'canonical');
}
