// Turns a URL into a link that clients and servers can rewrite without breaking it.
import { argumentError } from '../../errors.js';
import { canonicalPath, canonicalQuery, normalized } from './canonical.js';
import {
  inOrder,
  inSortedOrder,
  MAX_PARAMETERS,
  type Parameter,
  parametersOf,
  SCOPES,
  SIGNATURE,
} from './format.js';
import { asRelative, hasPlainStart, isResolved, originOf, parse } from './parse.js';

const urlError = (problem: string): Error =>
  argumentError(TypeError, 'signUrl', 'url', `must ${problem}`);

function readUrl(text: string): URL {
  if (text.includes('#')) {
    throw urlError('have no #, since no server sees a fragment (append one after signing)');
  }
  const url = parse(text);
  if (url === undefined) {
    throw urlError('start with / or be absolute with a path, as https://example.com/ is');
  }
  // Node 20's parser leaves some dot segments unresolved.
  if (!isResolved(url.pathname)) throw urlError('have no ., .. or \\ in its path');
  if (!hasPlainStart(url.href, url))
    throw urlError('have a host of letters, digits, dots and dashes');
  return url;
}

/** Encodes the name canonically, and escapes the `=` of any `]=` in the value, which is ambiguous. */
function normalizedParameter(parameter: string): string {
  const end = `${parameter}=`.indexOf('=');
  const [name, rest] = [parameter.slice(0, end), parameter.slice(end)];
  const canonical = /^[\w.~-]*$/.test(name) ? `${name}=` : canonicalQuery(name);
  return (
    (canonical.startsWith('!') ? name : canonical.slice(0, -1)) + rest.replaceAll('%5D=', '%5D%3D')
  );
}

function parametersIn({ search }: URL): Parameter[] {
  // A server that rebuilds the query drops the empty ones.
  const texts = normalized(search.slice(1)).split('&').filter(Boolean);
  const parameters = parametersOf(texts.map(normalizedParameter));
  if (parameters.some(({ name }) => name === SIGNATURE)) {
    throw urlError(`not have the parameter ${SIGNATURE} (is it signed already?)`);
  }
  return parameters;
}

/** `sign` is given the canonical form, and returns E "." tag. */
export function signedLink(text: string, sign: (form: string) => string): string {
  const url = readUrl(text);
  const isRelative = text.startsWith('/');
  const path = normalized(url.pathname);
  const parameters = parametersIn(url);
  const query =
    parameters.length < MAX_PARAMETERS ? inSortedOrder(parameters) : inOrder(parameters);
  const form = `${isRelative ? '' : originOf(url)}${canonicalPath(path)}?${query}`;

  const signature = `${SIGNATURE}=${isRelative ? SCOPES.path : SCOPES.origin}${sign(form)}`;
  const search = `?${[...parameters.map((each) => each.text), signature].join('&')}`;
  if (isRelative) return asRelative(path, search);
  const { href } = url;
  return href.slice(0, `${href}?`.indexOf('?') - url.pathname.length) + path + search;
}
