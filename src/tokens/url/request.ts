// Finds the URL and the host in the argument of `verifyUrl`. Types are recognised by their members,
// because a request may come from any realm or framework.
import { originOfHost, type Start } from './parse.js';

export interface RequestTarget {
  readonly url: unknown;
  /** Each header that names the host. */
  readonly hosts: readonly unknown[];
  /** Next.js puts its own address into a request's URL. */
  readonly isRewritten?: boolean;
  readonly isWebSocket?: boolean;
}

interface RequestLike {
  readonly originalUrl?: unknown;
  readonly url?: unknown;
  readonly href?: unknown;
  readonly headers?: Record<string, unknown>;
}

function targetOf(request: RequestLike): RequestTarget {
  const url = request.originalUrl ?? request.url ?? request.href;
  const { headers } = request;
  if (headers === undefined) return { url, hosts: [] };
  const { get } = headers;
  const isFetch = typeof get === 'function';
  const header = (name: string): unknown => (isFetch ? get.call(headers, name) : headers[name]);
  return {
    url,
    hosts: [header('host'), isFetch ? undefined : header(':authority')].filter(Boolean),
    isRewritten: 'nextUrl' in request,
    isWebSocket: /^websocket$/i.test(`${header('upgrade')}`),
  };
}

/** Takes a string, a `URL`, a fetch `Request` or Node's request. It never throws. */
export function readRequest(given: unknown): RequestTarget {
  try {
    return typeof given === 'string' ? { url: given, hosts: [] } : targetOf(given as RequestLike);
  } catch {
    return { url: undefined, hosts: [] };
  }
}

/** Returns undefined if the request names two hosts, because the application might use either. */
function agreedOrigin(request: RequestTarget, start: Start): string | undefined {
  const { hosts, isRewritten } = request;
  // Some frameworks write `localhost` into the URL where they do not trust the header.
  const isPlaceholder = hosts.length > 0 && (isRewritten || start.hostname === 'localhost');
  let agreed = (request.url as string).startsWith('/') || isPlaceholder ? undefined : start.origin;
  for (const host of hosts) {
    const origin = originOfHost(start.protocol, host);
    if (origin === undefined || origin !== (agreed ?? origin)) return undefined;
    agreed = origin;
  }
  return agreed;
}

/** The origins that this request's link may have been signed for. `host` is the caller's option. */
export function originsOf(
  request: RequestTarget,
  start: Start,
  host: string | undefined,
): string[] {
  const origin =
    host === undefined ? agreedOrigin(request, start) : originOfHost(start.protocol, host);
  if (origin === undefined) return [];
  return request.isWebSocket ? [origin, origin.replace(/^http:/, 'ws:')] : [origin];
}
