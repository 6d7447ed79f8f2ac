import { hkdf } from '@noble/hashes/hkdf.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { macFields } from 'brwhash';
import { keyring } from 'brwhash/tokens';
import { describe, expect, test } from 'vitest';
import { formOf } from '../reference/url.js';
import { utf8 } from '../support/bytes.js';
import { refuses } from '../support/errors.js';
import vectors from '../vectors/signed-urls.json';

const [NEW, OLD] = ['n'.repeat(32), 'o'.repeat(32)];
const links = keyring([NEW]).for('link');
const NEVER = { expiresIn: Infinity };
const sign = (url) => links.signUrl(url, NEVER);
const valueIn = (url, options) => links.verifyUrl(url, options)?.value ?? null;
const pathOf = (link) => link.replace(/^\w+:\/\/[^/]*/, '');

const derived = hkdf(sha256, utf8(NEW), undefined, utf8('brwhash token 1 link'), 32);

/** As version 1 is defined. */
function signOld(url) {
  const start = `${url}${url.includes('?') ? '&' : '?'}_sig=`;
  return `${start}.${macFields(derived, [formOf(start, 1), 'url'], 'base64url')}`;
}

const VERSIONS = [
  [1, signOld],
  [2, sign],
];

test.each(vectors)('the vector of version $version for $url', (item) => {
  const { version, secret, purpose, url, bind, form, link } = item;
  const [own, expiresAt] = [keyring([secret]).for(purpose), item.expiresAt ?? Infinity];
  expect(formOf(link, version)).toBe(form);
  expect(own.verifyUrl(link, { bind, now: 0 })).toMatchObject({ expiresAt, stale: false });
  if (version === 2) expect(own.signUrl(url, { expiresAt, bind })).toBe(link);
});

test('a tag is good for its own version and scope alone, and never for a token', () => {
  const [path, whole] = ['/f', 'https://a.example/f'].map((url) =>
    links.signUrl(url, { expiresAt: 4e9 }),
  );
  const edited = [
    ...['', '2', 'o2.', 'p1.', 'p2.p2.'].map((scope) => path.replace('p2.', scope)),
    ...['', 'p2.'].map((scope) => whole.replace('o2.', scope)),
    signOld('/f').replace('_sig=', '_sig=p2.'),
    `/f?_sig=${links.sign('/f?', NEVER).replace(/^[^.]*\./, '')}`,
  ];
  for (const link of edited) expect(valueIn(link, { host: 'a.example' }), link).toBeNull();
});

describe.each(VERSIONS)('in version %i', (_, signed) => {
  const link = signed('/a%2Fb/%C3%A9?x=1&y=a+b&x=%FE&z');
  const signature = link.slice(link.indexOf('_sig'));

  test.each([
    ['a fragment with parameters', /$/, '#&admin=1&x=2'],
    ['an empty fragment', /$/, '#'],
    ['an added parameter', '?x=1', '?w&x=1'],
    ['one added after the tag', /$/, '&w=1'],
    ['a dropped one', '&z&', '&'],
    ['a changed one', 'x=1', 'x=2'],
    ['other bytes that are no UTF-8', '%FE', '%FF'],
    ['a plus for a space', 'a+b', 'a%2Bb'],
    ['two that were joined', '1&y', '1%26y'],
    ["one name's values in another order", 'x=1&y=a+b&x=%FE', 'x=%FE&y=a+b&x=1'],
    ['a second tag', '&z&', `&z&${signature}&`],
    ['a second tag whose name is escaped', '?', '?%5Fsig=&'],
    ['an escape in the tag', /.$/, (last) => `%${last.charCodeAt(0).toString(16)}`],
    ['a slash for its escape', '%2F', '/'],
    ['an escaped letter', '/a', '/%61'],
    ['a path that looks like a host', /^/, '//host'],
    ['a host that Express takes for a path', /^/, 'http:///admin'],
    ['one that it cuts short', /^/, 'http://a!admin'],
    ['no slashes before the host', /^/, 'http:admin'],
    ['another expiry', /\.(?=[^.]*$)/, '9999999999.'],
    ['empty parameters', '&y', `${'&'.repeat(1000)}y`],
    ['an empty one at the start', '?', '?&'],
    ['a tab', '/a', '/\ta'],
    ...['/admin/..', '/admin/%2e%2E', '/admin\\..', '/admin/.\t.', '/.'].map((path) => [
      `the path ${path} before it`,
      /^/,
      path,
    ]),
  ])('a link fails with %s', (_, from, to) => {
    expect(valueIn(link)).toBe('/a%2Fb/%C3%A9?x=1&y=a+b&x=%FE&z');
    expect(link.replace(from, to)).not.toBe(link);
    expect(valueIn(link.replace(from, to))).toBeNull();
  });

  test.each([
    ['/f?owner=x%5D%3Dy', '%3D', '='],
    ['/f?name=100%25+a%2Fb', '%25', '%'],
    ['/f?name=%FF%2F', '%2F', '/'],
    ['/f/1.pdf', '1', '%31'],
    ['/f/1.pdf', '.pdf', '%2Epdf'],
    ['/users/@me', '@', '%40'],
  ])('%s fails in an encoding that some server reads otherwise', (path, from, to) => {
    expect(valueIn(new URL(signed(path), 'https://example.com'))).toBe(path);
    expect(valueIn(signed(path).replace(from, to))).toBeNull();
  });

  test('a path alone is good on any host', () => {
    const path = signed('/f?a=1');
    for (const each of [path, `https://b.example${path}`, { url: path, headers: { host: '?' } }]) {
      expect([valueIn(each), valueIn(each, { host: 'c.example' })]).toEqual(['/f?a=1', '/f?a=1']);
    }
  });

  test('`ignore` passes over added parameters, and leaves them out of the value', () => {
    const options = { ignore: ['utm_source', 'é[]', '_sig'] };
    const path = signed('/f?a=1');
    for (const each of [
      path,
      `${path}&utm_source=100%&utm_source`,
      path.replace('?', '?utm_source=x&'),
      `${path}&é[]=1`,
    ]) {
      expect(valueIn(each, options), each).toBe('/f?a=1');
    }
    expect(valueIn(`${signed('/f')}&utm_source=x`, options)).toBe('/f');
    expect(valueIn(`${path}&utm_medium=x`, options)).toBeNull();
    expect(valueIn(`${path}&_sig=x`, options)).toBeNull();
  });

  test('`ignore` does not spoil a link whose `_sig` has moved', () => {
    const url = new URL(signed('/f?id=7&utm_source=mail'), 'https://example.com');
    url.searchParams.sort();
    expect(valueIn(url, { ignore: ['utm_source'] })).toBe('/f?id=7&utm_source=mail');
  });

  test('a signed parameter cannot be ignored away', () => {
    const [path, options] = [signed('/f?id=7'), { ignore: ['id', 'ref'] }];
    expect([valueIn(path, options), valueIn(`${path}&ref=x`, options)]).toEqual([
      '/f?id=7',
      '/f?id=7',
    ]);
    for (const each of [
      path.replace('id=7', 'id=8'),
      path.replace('id=7&', ''),
      path.replace('?', '?id=8&'),
      `${path}&id=8`,
    ]) {
      expect(valueIn(each, options), each).toBeNull();
    }
  });

  test("nothing can push a signed parameter past a parser's limit of 1,000", () => {
    const padded = (count) => signed('/f?a=1').replace('?', `?${'ref&'.repeat(count)}`);
    expect([998, 999].map((count) => valueIn(padded(count), { ignore: ['ref'] }))).toEqual([
      '/f?a=1',
      null,
    ]);
    for (const count of [999, 1000, 4000]) {
      const path = `/f?${Array.from({ length: count }, (_, i) => `p${i}=`).join('&')}`;
      expect(valueIn(signed(path))).toBe(path);
      const isValid = valueIn(signed(path).replace('p0=&p1=', 'p1=&p0=')) !== null;
      expect(isValid).toBe(signed === sign && count < 1000);
    }
  });
});

describe('a link survives', () => {
  const rebuilt = (change) => (url) => {
    change(url.searchParams);
    url.search = `${url.searchParams}`;
    return url.href;
  };
  /** Python's requests decodes what needs no escape, and escapes what RFC 3986 does not allow. */
  const requoted = ({ origin, pathname, search }) =>
    origin +
    (pathname + search).replace(/%[\da-f]{2}|[^\w.~!$&'()*+,;=:@/?-]/gi, (found) => {
      const code = found.length > 1 ? Number.parseInt(found.slice(1), 16) : found.charCodeAt(0);
      const character = String.fromCharCode(code);
      return /[\w.~-]/.test(character)
        ? character
        : `%${code.toString(16).toUpperCase().padStart(2, '0')}`;
    });
  const REWRITINGS = {
    'a browser': ({ href }) => href,
    'a query that is rebuilt': rebuilt(() => {}),
    'one that is sorted': rebuilt((parameters) => parameters.sort()),
    'a strict client': requoted,
    'one that escapes more': ({ origin, pathname, search }) =>
      origin +
      pathname.replace(/[~!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`) +
      search,
  };
  const PATHS = [
    '/',
    '/a?',
    '/a??',
    '/f?a=1&b=2&a=3',
    '/f/scan[1].pdf',
    "/~a/%7eb/%41%2d(1)!'*",
    '/a b/é|^[]{}`?q=a b&é=\'"<>|^\\',
    '/a/../b/./c',
    '/%zz/%2f?a=1&=&=2&b=YQ==&c[d]=(*)&c%5Bd%5D=2&e,f=1&e%2cf=2',
    '/f?a=100%&&b=x]=y&c=%5d=&&',
    '//a/b',
    '/\\a/b',
  ];
  test.each(Object.entries(REWRITINGS))('%s', (_, rewrite) => {
    for (const given of PATHS.flatMap((path) => [path, `https://example.com${path}`])) {
      const visited = new URL(sign(given), 'https://example.com/page');
      const meant = new URL(given.startsWith('/') ? `https://example.com${given}` : given);
      expect(visited.host).toBe('example.com');
      expect([...visited.searchParams].slice(0, -1)).toEqual([...meant.searchParams]);
      expect(valueIn(rewrite(visited)), given).not.toBeNull();
    }
  });

  test('brackets in either form, and `_sig` in any place', () => {
    const link = sign('/f/scan[1].pdf?a=1&b=2');
    const signature = link.slice(link.indexOf('_sig'));
    expect(link).toBe(`/f/scan%5B1%5D.pdf?a=1&b=2&${signature}`);
    expect(valueIn(`/f/scan[1].pdf?b=2&${signature}&a=1`)).toBe('/f/scan[1].pdf?b=2&a=1');
  });
});

test('one name in two encodings fails, since Hono then finds the later value first', () => {
  expect(valueIn(sign('/f?a=1&a=2').replace('?a', '?%61'))).toBeNull();
});

describe('a link with a host', () => {
  const link = sign('https://a.example/f?x=1');
  const path = pathOf(link);
  const nodeRequest = (url, headers) => ({ url, headers });
  const fetchRequest = (origin, headers, more) => ({
    url: origin + path,
    headers: new Map(Object.entries(headers)),
    ...more,
  });

  test.each([
    [link],
    [new URL(link)],
    [new Request(link)],
    [`http://a.example${path}`],
    [`http://A.example:443${path}`],
    [path, { host: 'a.example' }],
    [path, { host: 'https://a.example/' }],
    [`http://localhost:3000${path}`, { host: 'A.example:443' }],
    [nodeRequest(path, { host: 'a.example' })],
    [nodeRequest(path, { ':authority': 'a.example' })],
    [nodeRequest(link, { host: 'a.example' })],
    [nodeRequest(path, { host: 'internal' }), { host: 'a.example' }],
    [{ originalUrl: path, url: '/mounted', headers: { host: 'a.example' } }],
    [fetchRequest('http://localhost:3000', { host: 'a.example' })],
    [fetchRequest('http://0.0.0.0:3000', { host: 'a.example' }, { nextUrl: {} })],
  ])('verifies there: %#', (request, options) => {
    expect(valueIn(request, options)).toBe('/f?x=1');
  });

  test.each([
    [path],
    ...[
      'https://b.example',
      'https://a.example:8443',
      'https://a.example.',
      'ftp://a.example',
      'wss://a.example',
    ].map((origin) => [origin + path]),
    [new Request(`https://b.example${path}`)],
    ...[
      'b.example',
      '',
      'b.example@a.example',
      'a.example/f',
      'a.example#',
      'a.example, b.example',
    ].flatMap((host) => [[link, { host }], [nodeRequest(path, { host })]]),
    [nodeRequest(path, {})],
    [nodeRequest(path, { host: 'b.example', 'x-forwarded-host': 'a.example' })],
    [nodeRequest(path, { host: 'b.example', ':authority': 'a.example' })],
    [nodeRequest(link, { host: 'b.example' })],
    [fetchRequest('https://b.example', { host: 'a.example' })],
  ])('fails elsewhere: %#', (request, options) => {
    expect(valueIn(request, options)).toBeNull();
  });

  test("a WebSocket's verifies in its handshake", () => {
    const url = pathOf(sign('wss://a.example/chat'));
    const headers = { host: 'a.example' };
    expect(valueIn({ url, headers: { ...headers, upgrade: 'WebSocket' } })).toBe('/chat');
    expect(valueIn({ url, headers })).toBeNull();
  });
});

test('a value names no host', () => {
  const value = valueIn(sign('/\\other.example/a'));
  expect(new URL(value, 'https://example.com').href).toBe('https://example.com//other.example/a');
});

test('a link expires, binds and rotates as a token does', () => {
  const options = { bind: ['GET'], now: 6 };
  const url = keyring([OLD])
    .for('link')
    .signUrl(new URL('https://example.com/a'), { expiresAt: 7, bind: ['GET'] });
  const during = keyring([NEW, OLD]).for('link');
  expect(during.verifyUrl(url, options)).toEqual({ value: '/a', expiresAt: 7, stale: true });
  for (const other of [{ ...options, now: 7 }, { now: 6 }]) {
    expect(during.verifyUrl(url, other)).toBeNull();
  }
});

test.each([
  ['a/b', TypeError, 'url must start with / or be absolute'],
  ['mailto:a@example.com', TypeError, 'url must start with /'],
  ['https://a.example/#/reset?id=7', TypeError, 'url must have no #'],
  [new URL('https://a.example/#'), TypeError, 'url must have no #'],
  ['https://a!b.example/', TypeError, 'url must have a host of letters'],
  ['/f?_sig=1', TypeError, 'url must not have the parameter _sig'],
  ['/f?%5fsig', TypeError, 'url must not have the parameter _sig'],
  ['/\ud800', TypeError, 'url must be well-formed'],
  [undefined, TypeError, 'url must be a string or a URL'],
  [`/${'é'.repeat(20_000)}`, RangeError, 'url is too long'],
])('bad input %# is refused', (url, Type, text) => {
  refuses(() => sign(url), Type, `signUrl: ${text}`);
});

test.each([
  [{ host: undefined }, 'host must not be undefined'],
  [{ host: ['a.example'] }, 'host must be a string, got an array'],
  [{ ignore: 'utm_source' }, 'ignore must be an array of names'],
  [{ ignore: [/utm/] }, 'ignore[0] must be a string'],
])('the bad option %o is an error', (options, text) => {
  refuses(() => links.verifyUrl('', options), TypeError, `verifyUrl: ${text}`);
});
