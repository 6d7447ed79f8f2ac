// `brwhash/jwt`. The foreign tokens here are built by hand, on noble's HMAC.
import { hmac } from '@noble/hashes/hmac.js';
import { sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { fromBase64, VerificationError } from 'brwhash';
import { jwt } from 'brwhash/jwt';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { utf8 } from '../support/bytes.js';
import { errorOf, refuses } from '../support/errors.js';
import { entryOn, loadCopies } from '../support/hosts.js';
import { base64url, partsOf, SECRET, tokenOf } from '../support/jwt.js';

const tokens = jwt(SECRET);
const [now, exp] = [1000, 2000];
const HOUR = { expiresIn: '1h' };
const HEADER = '{"alg":"HS256"}';
const withClaims = (claims) => tokenOf(HEADER, JSON.stringify(claims));

afterEach(() => vi.useRealTimers());

/** 'valid', or else the claim that fails, which is undefined if the token itself does. */
function verdict(token, options, at = now) {
  try {
    return jwt(SECRET, options).verify(token, { now: at }) && 'valid';
  } catch (error) {
    expect(error).toBeInstanceOf(VerificationError);
    expect(error.code).toBe('ERR_BRWHASH_NOT_AUTHENTIC');
    return error.claim;
  }
}

describe.each(loadCopies().map((copy) => copy.backend().name))('on %s', (name) => {
  const { jwt } = entryOn('jwt', name);

  test('the example of RFC 7515, A.1 and RFC 7519, 3.1 verifies until it expires', () => {
    const key =
      'AyM1SysPpbyDfgZld3umj1qzKObwVMkoqQ-EstJQLr_T-1qS0gZH75aKtMN3Yj0iPS4hcgUuTwjAzZr1Z9CAow';
    const token = [
      'eyJ0eXAiOiJKV1QiLA0KICJhbGciOiJIUzI1NiJ9',
      'eyJpc3MiOiJqb2UiLA0KICJleHAiOjEzMDA4MTkzODAsDQogImh0dHA6Ly9leGFtcGxlLmNvbS9pc19yb290Ijp0cnVlfQ',
      'dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk',
    ].join('.');
    const { verify } = jwt(fromBase64(key), { issuer: 'joe' });
    const claims = { iss: 'joe', exp: 1300819380, 'http://example.com/is_root': true };
    expect(verify(token, { now: 1300819379 })).toEqual(claims);
    expect(errorOf(() => verify(token, { now: 1300819380 })).claim).toBe('exp');
  });

  test.each([
    ['HS256', sha256],
    ['HS384', sha384],
    ['HS512', sha512],
  ])('%s writes the defined bytes, and reads them', (algorithm, hash) => {
    vi.useFakeTimers({ now: 1_000_900, toFake: ['Date'] });
    const own = jwt(SECRET, { algorithm, issuer: 'a"pi', audience: 'shop' });
    for (const name of ['', 'Zoë', '日本😀\ud800', 'я'.repeat(20_000), 'x'.repeat(48_000)]) {
      const claims = { name, iat: 1000, exp: 1060, iss: 'a"pi', aud: 'shop' };
      const header = `{"alg":"${algorithm}","typ":"JWT"}`;
      const token = own.sign({ name }, { expiresIn: '1m' });
      expect(token).toBe(
        tokenOf(header, JSON.stringify(claims), (input) => hmac(hash, utf8(SECRET), input)),
      );
      expect(own.verify(token)).toEqual(claims);
    }
  });

  test.each([[0xff], [0xc0, 0x80], [0xed, 0xa0, 0x80], [0xe2, 0x82]])(
    'bytes that are not UTF-8 fail: %i',
    (...bytes) => {
      const payload = Uint8Array.of(...utf8('{"exp":2000,"a":"'), ...bytes, ...utf8('"}'));
      const error = errorOf(() => jwt(SECRET).verify(tokenOf(HEADER, payload), { now }));
      expect(error).toBeInstanceOf(VerificationError);
    },
  );
});

describe('verify', () => {
  const good = withClaims({ exp });

  test.each([
    '{"typ":"JWT","alg":"HS256"}',
    ' {\r\n\t"kid" : "../key", "alg" : "HS\\u003256" }\n',
    '{"alg":"HS256","typ":"at+jwt","jwk":{"kty":"oct","k":"AA"},"jku":"https://example.com"}',
  ])('takes the header %j', (header) => {
    expect(verdict(tokenOf(header, '{"exp":2000}'))).toBe('valid');
  });

  test.each([
    ...['"none"', '"HS512"', '"RS256"', '"hs256"', '["HS256"]', 'null'].map(
      (alg) => `{"alg":${alg}}`,
    ),
    ...['[]', '["exp"]', 'null', 'false'].map((crit) => `{"alg":"HS256","crit":${crit}}`),
    ...['{}', '', 'null', '"HS256"', '[]', '{"alg":"HS256"', '\ufeff{"alg":"HS256"}'],
    '{"alg":"HS256","alg":"none"}',
    '{"__proto__":{"alg":"HS256"}}',
  ])('refuses the header %j, though the tag is right, and each time', (header) => {
    for (const _ of [1, 2]) {
      expect(tokens.verify(good, { now })).toEqual({ exp });
      const verify = () => tokens.verify(tokenOf(header, '{"exp":2000}'), { now });
      expect([errorOf(verify), errorOf(verify)].map(({ name }) => name)).toEqual(
        Array(2).fill('VerificationError'),
      );
    }
  });

  test.each(['', 'null', '7', '"a"', '[]', 'true', '{', '{}x', '\ufeff{}', '['.repeat(40_000)])(
    'refuses a payload that is no JSON object (%#)',
    (payload) =>
      expect(verdict(tokenOf(HEADER, payload), { requireExpiry: false })).toBeUndefined(),
  );

  test('refuses every other spelling of the tag, and any other count of parts', () => {
    const input = good.slice(0, -44);
    const twin = good.slice(0, -1) + String.fromCharCode(good.charCodeAt(good.length - 1) + 1);
    const others = [
      twin,
      `${good}=`,
      `${good}.`,
      `${good}\n`,
      ` ${good}`,
      `Bearer ${good}`,
      good.slice(0, -1),
    ];
    const unsigned = `${base64url('{"alg":"none"}')}.${input.split('.')[1]}.`;
    for (const token of [...others, input, `${input}.`, unsigned, `${good}.${good}`, '', '.', '..'])
      expect(verdict(token), token).toBeUndefined();
  });

  test('refuses a signed part that is not strict Base64url', () => {
    const signed = (input) => `${input}.${base64url(hmac(sha256, utf8(SECRET), utf8(input)))}`;
    const [header, payload] = [base64url(HEADER), base64url('{"exp":2000,"a":"???>>"}  ')];
    expect(payload).toMatch(/_.*A$/);
    expect(verdict(signed(`${header}.${payload}`))).toBe('valid');
    for (const other of [
      `${payload}=`,
      payload.replace('_', '/'),
      ` ${payload}`,
      `${payload.slice(0, -1)}B`,
      `${payload}é`,
    ])
      expect(verdict(signed(`${header}.${other}`)), other).toBeUndefined();
  });

  test('throws only a VerificationError, whatever the type', () => {
    const { proxy, revoke } = Proxy.revocable({}, {});
    revoke();
    for (const token of [
      undefined,
      null,
      7,
      Symbol(),
      [good],
      utf8(good),
      Object(good),
      proxy,
      `\ud800${good}`,
    ])
      expect(verdict(token)).toBeUndefined();
  });

  test('takes 65,536 characters and no more', () => {
    const padded = (length) => tokenOf(`${HEADER} `, '{"exp":2000}'.padEnd(length));
    expect([padded(49_101), padded(49_102)].map((token) => [token.length, verdict(token)])).toEqual(
      [
        [65_535, 'valid'],
        [65_537, undefined],
      ],
    );
  });

  test.each([
    [{ exp: 1000.5 }, {}, 'valid'],
    [{ exp: 1000 }, {}, 'exp'],
    [{ exp: 0 }, { requireExpiry: false }, 'exp'],
    [{ exp: 971 }, { clockTolerance: 30 }, 'valid'],
    [{ exp: 970 }, { clockTolerance: '30s' }, 'exp'],
    [{}, {}, 'exp'],
    [{}, { requireExpiry: false }, 'valid'],
    ...['2000', null, [2000], true].flatMap((time) => [
      [{ exp: time }, { requireExpiry: false }, 'exp'],
      [{ exp, nbf: time }, {}, 'nbf'],
      [{ exp, iat: time }, {}, undefined],
    ]),
    [{ exp, nbf: 1000, iat: 5000.25 }, {}, 'valid'],
    [{ exp, nbf: 1000.5 }, {}, 'nbf'],
    [{ exp, nbf: 1060 }, { clockTolerance: '1m' }, 'valid'],
    [{ exp, iss: 'any' }, {}, 'valid'],
    [{ exp, iss: 7 }, {}, 'iss'],
    [{ exp, iss: 'api' }, { issuer: 'api' }, 'valid'],
    ...[undefined, 'API', ['api']].map((iss) => [{ exp, iss }, { issuer: 'api' }, 'iss']),
    ...['shop', ['a', 'shop']].map((aud) => [{ exp, aud }, { audience: 'shop' }, 'valid']),
    ...['shop', ['c', 'a']].map((aud) => [{ exp, aud }, { audience: ['a', 'shop'] }, 'valid']),
    ...[undefined, null, 'sho', 'shops', [], [['shop']], ['shop', 7]].flatMap((aud) => [
      [{ exp, aud }, { audience: 'shop' }, 'aud'],
      [{ exp, aud }, { audience: ['shop'] }, 'aud'],
    ]),
    ...['shop', '', [], [null], null].map((aud) => [{ exp, aud }, {}, 'aud']),
    [{ exp: 1, aud: 'other' }, { audience: 'shop' }, 'aud'],
  ])('the claims %j under %j: %s', (claims, options, expected) => {
    expect(verdict(withClaims(claims), options)).toBe(expected);
  });

  test('a time that overflows is no number', () => {
    expect(verdict(tokenOf(HEADER, '{"exp":1e999}'))).toBe('exp');
  });

  test('a forged token names no claim, and no error shows a claim', () => {
    const forged = jwt(`${SECRET}!`).sign({}, { expiresAt: 1 });
    expect('claim' in errorOf(() => tokens.verify(forged))).toBe(false);
    expect(errorOf(() => tokens.verify(withClaims({ aud: 'private' }))).message).not.toContain(
      'private',
    );
  });

  test('`__proto__` is an ordinary claim', () => {
    const claims = tokens.verify(
      tokens.sign(JSON.parse('{"__proto__":{"admin":1},"exp":1}'), HOUR),
    );
    expect([claims.admin, Object.keys(claims)]).toEqual([undefined, ['__proto__', 'iat', 'exp']]);
  });
});

describe('sign', () => {
  const api = jwt(SECRET, { issuer: 'api', audience: 'shop' });

  test('writes each claim once, when it signs what it has verified', () => {
    vi.useFakeTimers({ now: 5_000_000, toFake: ['Date'] });
    const claims = Object.freeze({ exp: 9e9, iat: 1, aud: ['a', 'shop'], iss: 'api', nbf: 2 });
    expect(partsOf(api.sign(claims, { expiresAt: 6000.9 }))[1]).toBe(
      '{"aud":["a","shop"],"iss":"api","nbf":2,"iat":5000,"exp":6000}',
    );
    expect(partsOf(tokens.sign(Object.create(null), { expiresIn: 1 }))[1]).toBe(
      '{"iat":5000,"exp":5001}',
    );
  });

  test('takes any `iss` and `aud` that are text, if there is no option for them', () => {
    expect(partsOf(tokens.sign({ iss: 'a', aud: ['b'] }, HOUR))[1]).toContain(
      '{"iss":"a","aud":["b"],',
    );
    for (const claims of [{ iss: 7 }, { iss: ['a'] }, { aud: null }, { aud: ['a', 7] }])
      refuses(() => tokens.sign(claims, HOUR), RangeError, 'must be text');
  });

  test('puts `keyId` in that token alone', () => {
    const headers = [{ keyId: 'é"' }, {}].map(
      (each) => partsOf(tokens.sign({}, { ...HOUR, ...each }))[0],
    );
    expect(headers).toEqual([
      '{"alg":"HS256","typ":"JWT","kid":"é\\""}',
      '{"alg":"HS256","typ":"JWT"}',
    ]);
  });

  test('leaves out `exp` only if that is allowed', () => {
    const never = { expiresIn: Infinity };
    refuses(() => tokens.sign({}, never), RangeError, 'requireExpiry: false');
    const lasting = jwt(SECRET, { requireExpiry: false });
    expect(Object.keys(lasting.verify(lasting.sign({ exp }, never)))).toEqual(['iat']);
  });

  test('a claim that signs another token while it is read does no harm', () => {
    const claims = { inner: { toJSON: () => tokens.sign({ sub: 'inner' }, HOUR) } };
    expect(tokens.verify(tokens.verify(tokens.sign(claims, HOUR)).inner).sub).toBe('inner');
  });

  const circle = {};
  circle.self = circle;

  test.each([
    ...[
      undefined,
      null,
      'a',
      [],
      new Map(),
      new Date(),
      new (class {})(),
      { toJSON: () => ({}) },
    ].map((claims) => [claims, HOUR, TypeError, 'claims must be a plain object']),
    ...[{ id: 7n }, circle].map((claims) => [claims, HOUR, TypeError, 'claims must be JSON']),
    [{ iss: 'other' }, HOUR, RangeError, 'claims.iss must be text, and match'],
    [{ aud: 'other' }, HOUR, RangeError, 'claims.aud must be text, and match'],
    [{ nbf: '1h' }, HOUR, TypeError, 'claims.nbf must be Unix seconds'],
    [{ nbf: 1.7e12 }, HOUR, RangeError, 'not milliseconds'],
    ...[50_000, 1e7].map((n) => [{ a: 'a'.repeat(n) }, HOUR, RangeError, 'claims is too long']),
    [{ a: '日'.repeat(65_000) }, HOUR, RangeError, 'claims is too long'],
    [{ exp }, undefined, TypeError, 'either expiresIn'],
    [{}, { expiresIn: 3.6e9 }, RangeError, 'not milliseconds'],
    [{}, { ...HOUR, algorithm: 'HS512' }, TypeError, 'the option algorithm'],
    [{}, { ...HOUR, keyId: 7 }, TypeError, 'keyId must be a string'],
  ])('refuses a mistake (%#)', (claims, options, Type, text) => {
    refuses(() => api.sign(claims, options), Type, text);
  });
});

describe('secrets and options', () => {
  test('the first secret signs, and any verifies, however short', () => {
    for (const old of ['a', 'AAA', '00', 'secret']) {
      const token = tokenOf(HEADER, '{"exp":2000}', (input) => hmac(sha256, utf8(old), input));
      expect(jwt([SECRET, old]).verify(token, { now })).toEqual(jwt(old).verify(token, { now }));
      expect(verdict(token)).toBeUndefined();
      expect(tokens.verify(jwt([SECRET, old]).sign({ sub: old }, HOUR)).sub).toBe(old);
    }
  });

  test.each([256, 384, 512])('HS%i signs only with a secret as long as its tag', (bits) => {
    const sign = (secret) => jwt([secret, SECRET], { algorithm: `HS${bits}` }).sign({}, HOUR);
    expect(sign('é'.repeat(bits / 16)).split('.')).toHaveLength(3);
    refuses(
      () => sign('s'.repeat(bits / 8 - 1)),
      RangeError,
      `secrets[0] must have ${bits / 8} bytes`,
    );
  });

  test('the secret is copied', () => {
    const secret = utf8(SECRET);
    const own = jwt(secret.buffer);
    secret.fill(0);
    expect(own.verify(withClaims({ exp }), { now })).toEqual({ exp });
  });

  test.each([
    [undefined, 'is it unset?'],
    [[SECRET, undefined], 'secrets[1]'],
    ...[[], '', new Uint8Array(0)].map((secrets) => [secrets, 'must not be empty']),
    ...[new Uint8Array(1), '0'.repeat(64)].map((secret) => [secret, 'all zeros']),
    ['-----BEGIN PUBLIC KEY-----\nAAAA\n-----END PUBLIC KEY-----\n', 'got a public key'],
    [[SECRET, utf8('\ufeff-----BEGIN CERTIFICATE-----')], 'secrets[1] must be a shared secret'],
  ])('refuses the secrets %j', (secrets, text) => {
    const { code, message } = errorOf(() => jwt(secrets));
    expect([code, message]).toEqual(['ERR_BRWHASH_KEY', expect.stringContaining(text)]);
  });

  test.each([
    ...['none', 'RS256', 'toString', ['HS256'], null].map((algorithm) => ({ algorithm })),
    ...[undefined, '', ['api']].map((issuer) => ({ issuer })),
    ...[undefined, '', [], [undefined], /shop/].map((audience) => ({ audience })),
    ...[-1, NaN, 5000, Infinity, '30', '5 seconds', '2h'].map((clockTolerance) => ({
      clockTolerance,
    })),
    { requireExpiry: 'false' },
    { algorithms: ['HS256'] },
  ])('refuses the options %o', (options) => {
    refuses(() => jwt(SECRET, options), Error, Object.keys(options)[0]);
  });

  test('`verify` refuses an option that it would not check', () => {
    refuses(() => tokens.verify('', { audience: 'shop' }), TypeError, 'the option audience');
    refuses(() => tokens.verify('', { now: Date.now() }), RangeError, 'not milliseconds');
  });

  test('after `destroy`, both calls throw', () => {
    const own = jwt(SECRET);
    const token = own.sign({}, HOUR);
    own.destroy();
    for (const call of [() => own.sign({}, HOUR), () => own.verify(token)])
      expect(errorOf(call).code).toBe('ERR_BRWHASH_DESTROYED');
  });
});
