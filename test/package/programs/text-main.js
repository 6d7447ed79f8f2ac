// Text on the runtime's own codecs. It prints what comes out wrong.
import { createHash } from 'node:crypto';
import { mac, sha256, xchacha20poly1305 } from 'brwhash';
import { keyring } from 'brwhash/tokens';

const sessions = keyring(['s'.repeat(32)]).for('session');
const key = xchacha20poly1305.generateKey();
const HOUR = { expiresIn: '1h' };
const wrong = [];

for (const unit of ['a?>', 'ë', '\ufeff名😀', '\ud800a', 'a\ud83d', '\ufffd\uff0c']) {
  for (const count of [0, 1, 7, 100, 4000]) {
    const text = unit.repeat(count);
    const bytes = Buffer.from(text.toWellFormed());
    const checks = {
      sha256: () => sha256(text, 'base64') === createHash('sha256').update(bytes).digest('base64'),
    };
    if (!text.isWellFormed()) {
      // With the é, dropping the last unit would leave as many bytes as there were units.
      const whole = `é${'a'.repeat(count)}`;
      checks.refused = () => !mac.verify(key, `${whole}\ud83d`, mac(key, whole));
      checks.notReplaced = () => !mac.verify(key, text, mac(key, bytes));
    } else {
      checks.mac = () => mac.verify(key, text, mac(key, bytes));
      const [signed, sealed] = [sessions.sign(text, HOUR), sessions.seal(text, HOUR)];
      Object.assign(checks, {
        sign: () => signed.startsWith(`${bytes.toString('base64url')}.`),
        verify: () => sessions.verify(signed).value === text,
        open: () => sessions.open(sealed).value === text,
        strict: () => ['=', ' ', '\u0141'].every((more) => sessions.open(sealed + more) === null),
        fresh: () => sessions.seal(text, HOUR) !== sealed,
        seal: () => bytes.equals(xchacha20poly1305.open(key, xchacha20poly1305.seal(key, text))),
      });
    }
    for (const [name, check] of Object.entries(checks))
      if (!check()) wrong.push([name, unit, count]);
  }
}
// A slice that ends within a pair, often enough for the engine to optimise the encoding.
const cut = '😀'.repeat(40).slice(0, 15);
const digests = new Set(Array.from({ length: 200_000 }, () => sha256(cut, 'hex')));
if (digests.size !== 1) wrong.push(['a slice']);

console.log(JSON.stringify(wrong));
