// The ciphers against native libraries, and at the counter's limit.
import { createCipheriv } from 'node:crypto';
import { onTestFinished, test, vi } from 'vitest';
import {
  chachaCiphers,
  expectAgreement,
  expectSame,
  inputFor,
  LENGTHS,
} from '../../support/ciphers.js';
import { refuses } from '../../support/errors.js';
import { loadOn } from '../../support/process.js';
import { bySodium } from '../../support/sodium.js';

function byNode({ key, nonce, aad, plaintext }) {
  const cipher = createCipheriv('chacha20-poly1305', key, nonce, { authTagLength: 16 }).setAAD(aad);
  return Buffer.concat([cipher.update(plaintext), cipher.final(), cipher.getAuthTag()]);
}

test.each(chachaCiphers)('$title agrees with sodium-native and node:crypto', ({ cipher }) => {
  for (const length of [...LENGTHS, 3_000_001]) {
    const input = inputFor(length, cipher);
    const sealed = bySodium(cipher.name, input);
    if (cipher.nonceLength === 12) expectSame(byNode(input), sealed, 'the peers');
    expectAgreement(cipher, { ...input, sealed });
  }
});

test("a message past the counter's limit is refused at once", () => {
  // Few systems lend 256 GiB, so a copy of the package is shown buffers that seem so long.
  const claimed = new Map();
  const { get } = Object.getOwnPropertyDescriptor(ArrayBuffer.prototype, 'byteLength');
  const spy = vi.spyOn(ArrayBuffer.prototype, 'byteLength', 'get').mockImplementation(function () {
    return claimed.get(this) ?? get.call(this);
  });
  onTestFinished(() => spy.mockRestore());
  const cipher = loadOn(chachaCiphers[0].backend).xchacha20poly1305;
  const { encrypt, decrypt, seal, open } = cipher;
  const { key, nonce } = inputFor(0, cipher);
  for (const [call, argument, extra] of [
    [(data) => encrypt(key, nonce, data), 'plaintext', 0],
    [(data) => seal(key, data), 'plaintext', 0],
    [(data) => decrypt(key, nonce, data), 'ciphertext', 16],
    [(data) => open(key, data), 'sealed', 40],
  ]) {
    const [buffer, limit] = [new ArrayBuffer(1), 2 ** 38 - 64 + extra];
    claimed.set(buffer, limit + 1);
    refuses(() => call(buffer), RangeError, `${argument} must have at most ${limit} bytes`);
    claimed.set(buffer, limit);
    refuses(() => call(buffer), RangeError, 'as many bytes as a Uint8Array');
  }
});
