// A token's Base64url on the hosts that Node can imitate. Browsers run the tests of tokens on their own.
import { afterEach, describe, expect, test, vi } from 'vitest';
import { pattern } from '../../support/bytes.js';

afterEach(() => vi.unstubAllGlobals());

/** A new copy, which has made its choice without these globals. */
async function loadWithout(...names) {
  vi.resetModules();
  const loaded = await import('../../../src/encoding/base64url.ts');
  const own = Object.getOwnPropertyDescriptor(Uint8Array.prototype, 'toBase64');
  try {
    for (const name of names) vi.stubGlobal(name, undefined);
    delete Uint8Array.prototype.toBase64;
    loaded.base64urlToBytes('');
    return loaded;
  } finally {
    vi.unstubAllGlobals();
    if (own) Object.defineProperty(Uint8Array.prototype, 'toBase64', own);
  }
}

describe.each([
  ['Buffer', ['atob', 'btoa']],
  ['btoa', ['Buffer']],
])('by %s', (_, missing) => {
  test('bytes of any length come back', async () => {
    const { base64urlToBytes, bytesToBase64url } = await loadWithout(...missing);
    for (const length of [0, 1, 2, 3, 100, 4095, 4096, 4097, 49_152]) {
      const bytes = pattern('lcg', length);
      const digits = bytesToBase64url(bytes);
      expect(digits).toBe(Buffer.from(bytes).toString('base64url'));
      expect(base64urlToBytes(digits)).toEqual(bytes);
    }
  });

  test('no other text decodes', async () => {
    const { base64urlToBytes } = await loadWithout(...missing);
    const others = [
      'Q',
      'QR',
      'QQ=',
      'QQ==',
      'QUJ',
      'QU JD',
      'QUJD\n',
      '+-__',
      '/-__',
      'QUJ\u0144',
      'QU.D',
    ];
    for (const digits of others) expect(base64urlToBytes(digits), digits).toBeUndefined();
  });
});

test.each(['atob', 'btoa'])('without Buffer and %s, the error says so', async (name) => {
  await expect(loadWithout('Buffer', name)).rejects.toMatchObject({
    code: 'ERR_BRWHASH_NO_BACKEND',
    message: expect.stringContaining('has no atob and btoa'),
  });
});
