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

export function parametersOf(texts: readonly string[]): Parameter[] {
  if (texts.length === 0) return [];
  const query = texts.join('&');
  const canonical = canonicalQuery(query);
  const all = canonical === query ? texts : canonical.split('&');
  return all.map((each, i) => ({ text: texts[i], canonical: each, name: nameOf(each) }));
}

export const inOrder = (parameters: readonly Parameter[]): string =>
  parameters.map(({ canonical }) => canonical).join('&');

const byName = (a: Parameter, b: Parameter): number => (a.name < b.name ? -1 : +(a.name > b.name));

/**
 * Sorts by name, keeping the order of each name's values. Returns undefined if one name appears in
 * two encodings, because some servers then see its later value first.
 */
export function inSortedOrder(parameters: readonly Parameter[]): string | undefined {
  const sorted = [...parameters].sort(byName);
  const isMixed = sorted.some(
    (each, i) =>
      i > 0 &&
      each.name === sorted[i - 1].name &&
      each.text.split('=', 1)[0] !== sorted[i - 1].text.split('=', 1)[0],
  );
  return isMixed ? undefined : inOrder(sorted);
}
