// The parameter that signs a URL, and the text that its tag covers. docs/algorithms.md defines both:
//
//   version 2   _sig = SCOPE E "." base64url(macFields(K, [form, "url2." E, …bind]))
//   version 1   _sig =       E "." base64url(macFields(K, [form, "url" E, …bind]))
//
// E is digits or nothing, so no tag is good for the other version, or for a token.
import { canonicalQuery, nameOf } from './canonical.js';

export const SIGNATURE = '_sig';

/** They start version 2's `_sig`, and tell whether the form starts with an origin. */
export const SCOPES = { origin: 'o2.', path: 'p2.' };

export const LABELS = { 1: 'url', 2: 'url2.' };

/**
 * Node's `querystring` and Express drop all parameters after this many. So in a longer query none may
 * move or be added, which could push a signed one out of sight.
 */
export const MOST_PARSED = 1000;

export interface Parameter {
  /** As the URL has it. */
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
 * One name's values keep their order. Undefined if a name has two encodings, since some servers then
 * find its later value first.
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
