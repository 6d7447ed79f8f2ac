// Turns a URL into a link that clients and servers can rewrite without breaking it.
import { argumentError } from '../../errors.js';
import { canonicalPath, canonicalQuery, isPlainQuery, normalized } from './canonical.js';
import {
  inSortedOrder,
  joined,
  MAX_PARAMETERS,
  type Parameter,
  parameterOf,
  SCOPES,
  SIGNATURE,
  splitQuery,
} from './format.js';
import {
  asRelative,
  hasPlainStart,
  isResolved,
  type Parsed,
  parse,
  parsePlain,
  partsOf,
} from './parse.js';

const urlError = (problem: string): Error =>
  argumentError(TypeError, 'signUrl', 'url', `must ${problem}`);

function readUrl(text: string): Parsed {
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
  return partsOf(url);
}

/** Encodes the name canonically, and escapes the `=` of any `]=` in the value, which is ambiguous. */
function normalizedParameter(parameter: string): string {
  if (/^[\w.~-]*=/.test(parameter) && !parameter.includes('%5D=')) return parameter;
  const end = `${parameter}=`.indexOf('=');
  const [name, rest] = [parameter.slice(0, end), parameter.slice(end)];
  const canonical = name === '' ? '=' : canonicalQuery(name);
  return (
    (canonical.startsWith('!') ? name : canonical.slice(0, -1)) + rest.replaceAll('%5D=', '%5D%3D')
  );
}

function parametersIn(query: string, isPlain: boolean): Parameter[] {
  const parameters: Parameter[] = [];
  for (const text of splitQuery(isPlain ? query : normalized(query))) {
    // A server that rebuilds the query drops the empty ones.
    if (text !== '')
      parameters.push(parameterOf(isPlain ? text : normalizedParameter(text), isPlain));
  }
  if (parameters.some(({ name }) => name === SIGNATURE)) {
    throw urlError(`not have the parameter ${SIGNATURE} (is it signed already?)`);
  }
  return parameters;
}

/** `sign` is given the canonical form, and returns E "." tag. */
export function signedLink(text: string, sign: (form: string) => string): string {
  const url = parsePlain(text) ?? readUrl(text);
  const isRelative = text.startsWith('/');
  const { start, pathname } = url;
  const path = normalized(pathname);
  const isPlain = isPlainQuery(url.query);
  const parameters = parametersIn(url.query, isPlain);
  const query =
    parameters.length < MAX_PARAMETERS
      ? inSortedOrder(parameters)
      : joined(parameters, 'canonical');
  const form = `${isRelative ? '' : start.origin}${canonicalPath(path)}?${query}`;

  const signature = `${SIGNATURE}=${isRelative ? SCOPES.path : SCOPES.origin}${sign(form)}`;
  const given = isPlain ? url.query : joined(parameters, 'text');
  const search = given === '' ? `?${signature}` : `?${given}&${signature}`;
  return isRelative ? asRelative(path, search) : start.text + path + search;
}
