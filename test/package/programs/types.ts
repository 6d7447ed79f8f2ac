// Checked, never run: what the types must allow, and what they must refuse.
import { chacha20poly1305, xchacha20poly1305 } from 'brwhash';
import { algorithms, backend, decbrwhash1305, fromHex, mac, type Output } from 'brwhash';
import { type Algorithm, decbrwhash, type NonceMac, poly1305, wegmanCarter } from 'brwhash';
import { backends } from 'brwhash/backends';
import { mac as macInJs } from 'brwhash/js';
import { hash2l256, type Parts, vechash2l128 } from 'brwhash';
import { hmacSha256, sha256, sha512, VerificationError, type VerifyingPreparedKey } from 'brwhash';
import { fromBase64, hkdfSha256, macFields, sha384 } from 'brwhash';
import { chunks, decryptStream, encryptStream, openEncrypted, openSigned, signStream, verifyStream } from 'brwhash/chunks';
import { sha256 as nobleSha256, Sha256, unsign } from 'brwhash/compat';
import { type Jwt, jwt } from 'brwhash/jwt';
import { keyring, type Verified } from 'brwhash/tokens';
const key = fromHex('00');
const fresh: Uint8Array<ArrayBuffer> = mac(key, 'text');
const text: string = mac.withKey(key)(new DataView(fresh.buffer), 'base64url');
const shared: Uint8Array<SharedArrayBuffer> = mac.create(key).update(fresh).digest(new Uint8Array(new SharedArrayBuffer(16)));
const either = (output?: Output): Uint8Array | string => algorithms.decbrwhash1305(key, shared, output);
const good: boolean = backends[0].algorithms.mac.create(key).update(text).clone().verify(undefined);
const name: string = backend().name;
const hash: Algorithm<'universal'> = decbrwhash1305;
const signer: NonceMac = wegmanCarter(decbrwhash({ prime: 1271, streams: 8 }));
const signed: boolean = signer.withKey(key).verify(key, text, signer(key, key, text, 'hex'));
const cut: string = decbrwhash1305.bits(key, text, 3, 'hex');
const once: boolean = poly1305.create(key).verify(poly1305(key, text));
const flat: Uint8Array<ArrayBuffer> = algorithms.siphash24.batch(key, [text, fresh] as const);
const texts: string[] = mac.withKey(key).batch([text], 'hex');
const parts: Parts = ['GET', fresh];
const joined: string[] = vechash2l128.withKey(key).batch([parts, []], 'hex');
const fields: boolean = wegmanCarter(vechash2l128).create(key, key).next().verify(vechash2l128(key, parts));
const others: NonceMac[] = [hash, hash2l256].map(wegmanCarter);
const named: string = sha256(text, 'hex');
const checks: VerifyingPreparedKey[] = [sha512, hmacSha256.withKey('secret')];
const hooked: boolean = hmacSha256.verify('secret', fresh, text, 'base64');
const later: Promise<Uint8Array<ArrayBuffer>> = mac.async(key, new Blob([text]));
const read: Promise<string> = sha256.async(new URL('file:///message.bin'), { output: 'hex' });
const watched: Promise<string> = mac.withKey(key).async(new ReadableStream<Uint8Array>(), {
  output: 'base64',
  signal: AbortSignal.timeout(1000),
  onProgress: (done: number, total: number | undefined) => console.log(done, total),
});
const sure: Promise<true> = hmacSha256.verifyAsync(mac.generateKey('hex'), new Blob([]), text, { encoding: 'base64' });
const refused = (error: unknown): boolean => error instanceof VerificationError;
const made: Uint8Array<ArrayBuffer>[] = Array.from({ length: 2 }, () => signer.generateKey());
// @ts-expect-error
mac.async(key, text, { tag: text });
// @ts-expect-error
decbrwhash1305.verifyAsync(key, text, text);
// @ts-expect-error
poly1305.create(key).clone();
// @ts-expect-error
signer.create(key, key).clone();
// @ts-expect-error
mac.async(key, 5);
// @ts-expect-error
mac.async(key, text, 'hex');
// @ts-expect-error
sha256(key, text);
// @ts-expect-error
sha256.withKey(key);
// @ts-expect-error
vechash2l128(key, text);
// @ts-expect-error
wegmanCarter(vechash2l128)(key, key, text);
// @ts-expect-error
hash2l256.create(key).next();
// @ts-expect-error
mac.batch(key, text);
// @ts-expect-error
poly1305.batch(key, texts);
// @ts-expect-error
poly1305.withKey(key);
// @ts-expect-error
wegmanCarter(mac);
// @ts-expect-error
mac('a string key', text);
// @ts-expect-error
mac(key, text, 'utf8');
// @ts-expect-error
decbrwhash1305.verify(key, text, text);
// @ts-expect-error
decbrwhash1305.create(key).verify(text);

const requests = macFields.withKey(hkdfSha256(fromBase64(text), { info: 'requests' }));
requests.verify(parts, requests.create().next().clone().digest()) satisfies boolean;
sha384.resume(sha384.create().update(text).save()).clone().save() satisfies Uint8Array;
hmacSha256.truncated(16).verify('secret', text, text) satisfies boolean;
const sessions = keyring([text, undefined]).for('session');
sessions.verifyUrl(sessions.signUrl(new URL(text), { expiresAt: 7, bind: [fresh] })) satisfies Verified | null;
sessions.verifyUrl(new Request(sessions.signUrl(text, { expiresIn: '15m' })), { host: text, ignore: [text] });
sha384.create().update(text, 'utf8');
// @ts-expect-error
sha384.create().update(text, 'hex');
// @ts-expect-error
sessions.sign(text, { expiresIn: '15 minutes' });
// @ts-expect-error
macFields(key, text);
// @ts-expect-error
hmacSha256.create(key).save();
// @ts-expect-error
sessions.sign(text, {});
// @ts-expect-error
sessions.sign(text, { expiresIn: 1, expiresAt: 1 });
// @ts-expect-error
sessions.verify(text).value;

interface User { sub: string; admin?: boolean }
const users: Jwt<User> = jwt<User>([text, undefined, key], { algorithm: 'HS512', audience: [text], clockTolerance: '30s' });
users.verify(users.sign(users.verify(text), { expiresIn: '15m', keyId: text }), { now: 7 }).sub satisfies string;
users.verify(undefined).exp satisfies number | undefined;
jwt(text).sign(users.verify(text), { expiresAt: 7 });
((error: VerificationError) => error.claim === 'exp') satisfies unknown;
// @ts-expect-error
users.sign({ admin: true }, { expiresIn: 1 });
// @ts-expect-error
users.sign({ sub: text, nbf: text }, { expiresIn: 1 });
// @ts-expect-error
users.sign({ sub: text }, {});
// @ts-expect-error
jwt(text).verify(text).sub satisfies string;
// @ts-expect-error
jwt(text, { algorithm: 'RS256' });
unsign(text, nobleSha256.create().update(key).clone().digest()) satisfies string | false;
new Sha256(key).digest() satisfies Promise<Uint8Array>;

const piped: ReadableStream<Uint8Array> = new ReadableStream<Uint8Array>().pipeThrough(signStream(key, { chunkSize: 4096 })).pipeThrough(verifyStream(key, { context: text }));
openSigned(key, new Blob([])).then((file) => file.read(0, file.size).pipeTo(new WritableStream()));
openSigned(key, { size: 60, read: async (start, end) => fresh.subarray(start, end) });
piped.pipeThrough(encryptStream(key, { chunkSize: 4096 })).pipeThrough(decryptStream([key, fresh] as const, { context: text }));
openEncrypted([key], new Blob([])).then((file) => file.size satisfies number);
// @ts-expect-error
encryptStream([key]);
chunks(key, { header: fresh }).tag(0, fresh, true, 'hex') satisfies string;
// @ts-expect-error
verifyStream(key, { chunkSize: 4096 });
// @ts-expect-error
openSigned(key, text);

xchacha20poly1305.open(key, xchacha20poly1305.seal(key, text, { aad: text })) satisfies Uint8Array<ArrayBuffer>;
chacha20poly1305.withKey(key).decrypt(fresh, fresh) satisfies Uint8Array<ArrayBuffer>;
chacha20poly1305.encrypt(key, fresh, text, { aad: fresh, output: fresh }) satisfies typeof fresh;
sessions.open(sessions.seal(text, { expiresIn: 1 })) satisfies Verified | null;
// @ts-expect-error
chacha20poly1305.seal(key, text);
// @ts-expect-error
xchacha20poly1305.open(key, text);

const maybeText = mac(key, text, good ? 'hex' : undefined);
// @ts-expect-error
maybeText satisfies string;
// @ts-expect-error
maybeText satisfies Uint8Array;

// No lib of this program need declare Symbol.dispose.
for (const each of [mac.create(key), mac.withKey(key), signer.withKey(key), xchacha20poly1305.withKey(key), keyring([text]), sessions, chunks(key)]) each[Symbol.dispose]();

export const sameType: typeof mac = macInJs;
