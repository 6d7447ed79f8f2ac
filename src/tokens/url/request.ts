// Finds the URL and the host in what `verifyUrl` is given. Each type is told by its members, as it may
// be of any realm or framework.
import { originOf, originOn } from './parse.js';

export interface Received {
  readonly url: unknown;
  /** Each header that names the host. */
  readonly hosts: readonly unknown[];
  /** Next.js puts its own address into a request's URL. */
  readonly isRewritten?: boolean;
  readonly isWebSocket?: boolean;
}

interface Members {
  readonly originalUrl?: unknown;
  readonly url?: unknown;
  readonly href?: unknown;
  readonly headers?: Record<string, unknown>;
}

function membersOf(request: Members): Received {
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

/** For text, a `URL`, a fetch `Request` or Node's request. It throws on nothing. */
export function received(given: unknown): Received {
  try {
    return typeof given === 'string' ? { url: given, hosts: [] } : membersOf(given as Members);
  } catch {
    return { url: undefined, hosts: [] };
  }
}

/** A request that names two hosts has none, since the application may go by either. */
function agreedOrigin(request: Received, url: URL): string | undefined {
  const origins = request.hosts.map((host) => originOn(url.protocol, host));
  // Some frameworks write `localhost` into the URL where they do not trust the header.
  const isStandIn = origins.length > 0 && (request.isRewritten || url.hostname === 'localhost');
  if (!(request.url as string).startsWith('/') && !isStandIn) origins.push(originOf(url));
  return origins.every((origin) => origin === origins[0]) ? origins[0] : undefined;
}

/** Those for which a link in this request may have been signed. `host` is the caller's option. */
export function originsOf(request: Received, url: URL, host: string | undefined): string[] {
  const origin = host === undefined ? agreedOrigin(request, url) : originOn(url.protocol, host);
  if (origin === undefined) return [];
  return request.isWebSocket ? [origin, origin.replace(/^http:/, 'ws:')] : [origin];
}
