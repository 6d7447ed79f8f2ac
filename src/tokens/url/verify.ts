// Reads an untrusted link, and finds what its tag must cover.
import { canonicalPath, canonicalQuery, isPlainQuery } from './canonical.js';
import {
  inSortedOrder,
  joined,
  LABELS,
  MAX_PARAMETERS,
  type Parameter,
  parameterOf,
  SCOPES,
  SIGNATURE,
  splitQuery,
} from './format.js';
import { asRelative, parsePlain, parseStrictly } from './parse.js';
import { originsOf, type RequestTarget } from './request.js';

const START = `${SIGNATURE}=`;

/** The parameters that may be the signed ones. */
interface Selection {
  /** As they appear in the URL. Undefined if there are none. */
  readonly text: string | undefined;
  readonly canonical: string | undefined;
}

interface Query {
  /** The value of `_sig`. */
  readonly signature: string;
  readonly selections: readonly Selection[];
}

const scopeOf = (signature: string): string =>
  signature.startsWith(SCOPES.origin)
    ? SCOPES.origin
    : signature.startsWith(SCOPES.path)
      ? SCOPES.path
      : '';

/** A query of over `MAX_PARAMETERS` must be in the order in which it was signed, with `_sig` last. */
function readLongQuery(query: string): Query | undefined {
  const end = query.lastIndexOf('&');
  if (!query.startsWith(START, end + 1)) return undefined;
  const text = query.slice(0, end);
  return {
    signature: query.slice(end + 1 + START.length),
    selections: [{ text, canonical: canonicalQuery(text) }],
  };
}

/**
 * A link does not say which of its parameters were signed, and `ignore` may name one. So this returns
 * up to three candidates: without any ignored name, with the ignored names that come before `_sig`,
 * and with all of them. A name keeps all of its values, or none.
 */
function withoutIgnored(
  parameters: readonly Parameter[],
  countBefore: number,
  ignore: readonly string[],
): (readonly Parameter[])[] {
  if (ignore.length === 0) return [parameters];
  const names = new Set(ignore.map((name) => parameterOf(`${encodeURIComponent(name)}=`).name));
  const without = (): Parameter[] => parameters.filter(({ name }) => !names.has(name));
  const fewest = without();
  for (const { name } of parameters.slice(0, countBefore)) names.delete(name);
  const choices = [fewest, without(), parameters];
  return choices.filter((each, i) => i === 0 || each.length > choices[i - 1].length);
}

function readQuery(query: string, ignore: readonly string[]): Query | undefined {
  const texts = splitQuery(query, MAX_PARAMETERS);
  if (texts.length > MAX_PARAMETERS) return readLongQuery(query);
  const at = texts.findIndex((text) => text.startsWith(START));
  if (at < 0) return undefined;
  const signature = texts[at].slice(START.length);
  const isPlain = isPlainQuery(query);
  const parameters: Parameter[] = [];
  for (let i = 0; i < texts.length; i++)
    if (i !== at) parameters.push(parameterOf(texts[i], isPlain));
  if (parameters.some(({ name }) => name === SIGNATURE)) return undefined;

  const isVersion1 = scopeOf(signature) === '';
  const selections = withoutIgnored(parameters, at, ignore).map((kept) => ({
    text: kept.length > 0 ? joined(kept, 'text') : undefined,
    canonical: isVersion1 ? joined(kept, 'canonical') : inSortedOrder(kept),
  }));
  return { signature, selections };
}

export interface Link {
  /** E "." tag */
  readonly signature: string;
  /** Comes before E in the tag's second field. */
  readonly label: string;
  /** The link is authentic if its tag covers one of these forms. There are six at most. */
  readonly candidates: readonly { readonly form: string; readonly value: string }[];
}

export function readLink(
  request: RequestTarget,
  host: string | undefined,
  ignore: readonly string[],
): Link | undefined {
  const url = parsePlain(request.url as string) ?? parseStrictly(request.url as string);
  const query = url && readQuery(url.query, ignore);
  if (!url || !query) return undefined;

  const { start, pathname } = url;
  const scope = scopeOf(query.signature);
  const origins = scope === SCOPES.origin ? originsOf(request, start, host) : [''];
  const path = scope
    ? canonicalPath(pathname)
    : pathname.replaceAll('|', '%7C').replaceAll('^', '%5E');
  const candidates = [];
  for (const { text, canonical } of query.selections) {
    if (canonical === undefined) continue;
    const value = asRelative(pathname, text === undefined ? '' : `?${text}`);
    for (const origin of origins) candidates.push({ form: `${origin}${path}?${canonical}`, value });
  }
  return {
    signature: query.signature.slice(scope.length),
    label: LABELS[scope ? 2 : 1],
    candidates,
  };
}
