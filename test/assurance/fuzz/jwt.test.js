// The parser of JWTs, on what lies near a good token. The edits come after signing, or before it.
import { VerificationError } from 'brwhash';
import { jwt } from 'brwhash/jwt';
import fc from 'fast-check';
import { jwtVerify } from 'jose';
import { expect, test } from 'vitest';
import { utf8 } from '../../support/bytes.js';
import { SECRET, tokenOf } from '../../support/jwt.js';
import { SLOW } from '../support.js';
import { fuzz, mutated } from './fuzz.js';

const parties = { issuer: 'api', audience: 'shop' };
const tokens = jwt(SECRET, parties);
const now = 1000;

function claimsOf(token) {
  try {
    return tokens.verify(token, { now });
  } catch (error) {
    expect(error).toBeInstanceOf(VerificationError);
    return undefined;
  }
}

test('a JWT verifies in its own spelling, and in no other', SLOW, async () => {
  const good = fc
    .jsonValue({ stringUnit: 'binary' })
    .map((value) => tokens.sign({ value }, { expiresAt: 2000 }));
  const likely = [...'.=+/-_ 0AQgw\n\0\ud800', '==', '%2E'];
  const pairs = good.chain((token) =>
    fc.tuple(fc.constant(token), mutated(fc.constant(token), likely)),
  );
  const property = fc.property(pairs, ([token, edited]) => {
    expect(claimsOf(edited) !== undefined).toBe(edited === token);
  });
  await fuzz('JWTs', 5000, property);
});

test('an authentic JWT with edited JSON gets the verdict of jose', SLOW, async () => {
  const likely = [
    ...'"{}[],:. -e0123456789\\',
    'null',
    '"crit":[],',
    '"alg":"none",',
    '"exp":"1",',
  ];
  const maybeEdited = (json) => fc.oneof(fc.constant(json), mutated(fc.constant(json), likely));
  const header = maybeEdited('{"typ":"JWT","alg":"HS256"}');
  const payload = maybeEdited('{"iss":"api","aud":["shop"],"iat":5,"nbf":999.5,"exp":1001}');
  const options = {
    ...parties,
    algorithms: ['HS256'],
    requiredClaims: ['exp'],
    currentDate: new Date(1000 * now),
  };
  const verdicts = new Set();
  const property = fc.asyncProperty(header, payload, async (...parts) => {
    const token = tokenOf(...parts);
    const theirs = await jwtVerify(token, utf8(SECRET), options).catch(() => ({}));
    // jose skips a byte order mark, and takes an infinite time and an audience that is no string.
    const { iat, nbf, exp, aud } = theirs.payload ?? {};
    const isLax =
      parts.some((part) => part.startsWith('\ufeff')) ||
      [iat, nbf, exp].some((time) => Math.abs(time) === Infinity) ||
      [aud].flat().some((name) => typeof name !== 'string');
    expect(claimsOf(token)).toEqual(isLax ? undefined : theirs.payload);
    verdicts.add(theirs.payload !== undefined);
  });
  await fuzz('authentic JWTs', 5000, property);
  expect(verdicts.size).toBe(2);
});
