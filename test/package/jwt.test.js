// `brwhash/jwt` reads what three other libraries write, and they read what it writes.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import fc from 'fast-check';
import { createSigner, createVerifier } from 'fast-jwt';
import { jwtVerify, SignJWT } from 'jose';
import { describe, expect, inject, test } from 'vitest';
import { errorOf } from '../support/errors.js';
import { requireTool } from '../support/provided.js';

const { jwt } = createRequire(join(inject('project'), 'user.js'))('brwhash/jwt');
const jsonwebtoken = requireTool('jsonwebtoken');

/** Each verifier checks the issuer and the audience. */
const LIBRARIES = {
  jose: {
    sign: (claims, secret, alg) =>
      new SignJWT(claims).setProtectedHeader({ kid: 'é', alg }).sign(Buffer.from(secret)),
    verify: async (token, secret, algorithms) =>
      (await jwtVerify(token, Buffer.from(secret), { algorithms, issuer: 'api', audience: 'shop' }))
        .payload,
  },
  jsonwebtoken: {
    sign: (claims, secret, algorithm) =>
      jsonwebtoken.sign(claims, secret, { algorithm, keyid: '1' }),
    verify: (token, secret, algorithms) =>
      jsonwebtoken.verify(token, secret, { algorithms, issuer: 'api', audience: 'shop' }),
  },
  'fast-jwt': {
    sign: (claims, key, algorithm) => createSigner({ key, algorithm, kid: '1' })(claims),
    verify: (token, key, algorithms) =>
      createVerifier({ key, algorithms, allowedIss: 'api', allowedAud: 'shop' })(token),
  },
};

const secrets = fc.oneof(
  fc.string({ unit: 'grapheme', minLength: 64, maxLength: 80 }),
  fc.uint8Array({ minLength: 64, maxLength: 200 }).map((bytes) => Buffer.from(bytes)),
);
const values = fc
  .jsonValue({ stringUnit: 'binary' })
  .map((value) => JSON.parse(JSON.stringify(value)));
const audiences = fc.constantFrom('shop', ['shop', 'other']);

describe.each(Object.entries(LIBRARIES))('%s', (name, { sign, verify }) => {
  test.each(['HS256', 'HS384', 'HS512'])('%s, both ways', async (algorithm) => {
    const property = fc.asyncProperty(secrets, values, audiences, async (secret, value, aud) => {
      const tokens = jwt(secret, { algorithm, issuer: 'api', audience: 'shop' });
      const iat = Math.floor(Date.now() / 1000);
      const at = iat - (name === 'fast-jwt' ? 0 : 0.5); // It writes no fractional times.
      const claims = { sub: '7', value, iss: 'api', aud, iat, nbf: at, exp: at + 600 };
      expect(tokens.verify(await sign(claims, secret, algorithm))).toEqual(claims);

      const ours = tokens.sign({ value, aud }, { expiresAt: iat + 600, keyId: '2' });
      const expected = { value, aud, iss: 'api', iat: expect.any(Number), exp: iat + 600 };
      expect(await verify(ours, secret, [algorithm])).toEqual(expected);
    });
    await fc.assert(property, { seed: 43, numRuns: 50 });
  });

  test('both sides refuse an expired token, and one under another algorithm', async () => {
    const [secret, claims] = ['s'.repeat(64), { iss: 'api', aud: 'shop' }];
    const tokens = jwt(secret, { issuer: 'api', audience: 'shop' });
    const claimOf = (token) => errorOf(() => tokens.verify(token)).claim;
    expect(claimOf(await sign({ ...claims, exp: 1 }, secret, 'HS256'))).toBe('exp');
    expect(claimOf(await sign({ ...claims, exp: 9e9 }, secret, 'HS512'))).toBeUndefined();
    const theirs = async (expiresAt, algorithm) =>
      verify(tokens.sign({}, { expiresAt }), secret, [algorithm]);
    await expect(theirs(1, 'HS256')).rejects.toThrow(/exp/);
    await expect(theirs(9e9, 'HS512')).rejects.toThrow(/alg/);
  });
});
