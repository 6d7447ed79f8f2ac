// The format of `cookie-signature`: value "." base64(HMAC-SHA-256(secret, value)), with no padding.
import { type Field, readField, readText, wrongType } from '../arguments.js';
import { hmacSha256, type Message } from '../index.js';
import { shortSecretError } from '../secrets.js';
import { checkNonZero } from '../zero-key.js';

const TAG_LENGTH = 43;

/** Text, bytes, or Node's `KeyObject`. */
type Secret = Message | Record<'export', () => Uint8Array>;

function withSecret<T>(caller: string, given: Secret, use: (secret: Field) => T): T {
  const isKeyObject = (given as { symmetricKeySize?: number })?.symmetricKeySize !== undefined;
  const exported = isKeyObject ? (given as Exclude<Secret, Message>).export() : undefined;
  try {
    const secret = readField(caller, 'secret', exported ?? given, ' (is it unset?)');
    if (secret.length === 0) throw shortSecretError(caller, 'secret', 1, 0);
    return use(typeof secret === 'string' ? secret : checkNonZero(caller, secret, 'secret'));
  } finally {
    exported?.fill(0);
  }
}

/** Returns the value with its signature, as `cookie-signature` does. The secret must not be empty. */
export function sign(value: string, secret: Secret): string {
  readText('sign', 'value', value);
  const tag = withSecret('sign', secret, (key) => hmacSha256(key, value, 'base64'));
  return `${value}.${tag.slice(0, TAG_LENGTH)}`;
}

/** Returns the value of a signed cookie, or `false`, as `cookie-signature` does. */
export function unsign(input: string, secret: Secret): string | false {
  if (typeof input !== 'string') throw wrongType('unsign', 'input', 'a string', input);
  const [value, tag] = [input.slice(0, -TAG_LENGTH - 1), input.slice(-TAG_LENGTH)];
  const isAuthentic = (key: Field): boolean =>
    input[value.length] === '.' && hmacSha256.verify(key, value, tag, 'base64');
  return withSecret('unsign', secret, isAuthentic) && value;
}
