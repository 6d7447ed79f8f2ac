// Tokens and signed URLs under the keys of one purpose. docs/algorithms.md defines them:
//
//   token        = base64url(value) "." E "." base64url(macFields(K, [value, E, …bind]))
//   sealed token = E "." the payload that ./sealed.ts defines
//
// E is the expiry in decimal Unix seconds, or empty for never. Sealed tokens have their own keys.
// ./url/format.ts defines a signed URL.

import { type Field, readText, wrongType } from '../arguments.js';
import { DECODER, type Decoder } from '../decoder.js';
import { DISPOSE } from '../dispose.js';
import {
  base64urlToBytes,
  checkLength,
  isShortText,
  textToBase64url,
} from '../encoding/base64url.js';
import { destroyedError } from '../errors.js';
import { backend, type PreparedFieldsMac, type PreparedSealingCipher } from '../index.js';
import { SEALER, type Sealer } from '../sealer.js';
import { indexOfSigner } from '../secrets.js';
import { readSignOptions, readVerifyOptions, readVerifyUrlOptions } from './arguments.js';
import { openValue, sealValue } from './sealed.js';
import type { Purpose } from './types.js';
import { LABELS } from './url/format.js';
import { checkParser } from './url/parse.js';
import { readRequest } from './url/request.js';
import { signedLink } from './url/sign.js';
import { readLink } from './url/verify.js';

const MAX_EXPIRY_DIGITS = 15;

/** E "." rest */
interface Expiring {
  readonly expiry: string;
  readonly expiresAt: number;
  readonly rest: string;
}

/** Parses the text from `start` on. Returns undefined if it is malformed or has expired. */
function parseUnexpired(text: string, start: number, now: number): Expiring | undefined {
  const dot = text.indexOf('.', start);
  if (dot < 0 || dot > start + MAX_EXPIRY_DIGITS) return undefined;
  let seconds = 0;
  for (let at = start; at < dot; at++) {
    const digit = text.charCodeAt(at) - 0x30;
    const followsLeadingZero = at > start && seconds === 0;
    if (digit < 0 || digit > 9 || followsLeadingZero) return undefined;
    seconds = 10 * seconds + digit;
  }
  const expiresAt = dot === start ? Infinity : seconds;
  if (now >= expiresAt) return undefined;
  return { expiry: text.slice(start, dot), expiresAt, rest: text.slice(dot + 1) };
}

const fieldsOf = (covered: Field, expiry: string, bind: readonly Field[]): Field[] =>
  bind.length === 0 ? [covered, expiry] : [covered, expiry, ...bind];

/** Each list has one key for each secret. */
export function createPurpose(
  keys: readonly PreparedFieldsMac[],
  ciphers: readonly PreparedSealingCipher[],
): Purpose {
  const sealers: Sealer[] = ciphers.map((cipher) => Reflect.get(cipher, SEALER)());
  const decodeUtf8: Decoder = Reflect.get(backend(), DECODER);
  let isDestroyed = false;

  function checkNotDestroyed(caller: string): void {
    if (isDestroyed) throw destroyedError(caller, "the purpose's keys have been destroyed");
  }

  function destroy(): void {
    isDestroyed = true;
    for (const key of [...keys, ...ciphers]) key.destroy();
  }

  /** Returns E "." tag. */
  function signature(
    covered: Field,
    label: string,
    { expiry, bind }: ReturnType<typeof readSignOptions>,
  ): string {
    return `${expiry}.${keys[0](fieldsOf(covered, label + expiry, bind), 'base64url')}`;
  }

  /** The index of the key that made the tag, or −1. */
  function signerOf(
    covered: Field,
    label: string,
    { expiry, rest: tag }: Expiring,
    bind: readonly Field[],
  ): number {
    return indexOfSigner(keys, fieldsOf(covered, label + expiry, bind), tag);
  }

  return Object.freeze({
    sign(value: unknown, options: unknown) {
      checkNotDestroyed('sign');
      const text = checkLength('sign', 'value', readText('sign', 'value', value));
      const checked = readSignOptions('sign', options);
      const { utf8, digits } = textToBase64url(text);
      return checkLength('sign', 'value', `${digits}.${signature(utf8, '', checked)}`);
    },

    verify(token: unknown, options: unknown) {
      checkNotDestroyed('verify');
      const { now, bind } = readVerifyOptions('verify', options);
      if (!isShortText(token)) return null;
      const dot = token.indexOf('.');
      const found = dot < 0 ? undefined : parseUnexpired(token, dot + 1, now);
      const utf8 = found && base64urlToBytes(token.slice(0, dot));
      if (!found || !utf8) return null;
      const signer = signerOf(utf8, '', found, bind);
      const value = signer < 0 ? undefined : decodeUtf8(utf8);
      return value === undefined ? null : { value, expiresAt: found.expiresAt, stale: signer > 0 };
    },

    seal(value: unknown, options: unknown) {
      checkNotDestroyed('seal');
      const text = checkLength('seal', 'value', readText('seal', 'value', value));
      const { expiry, bind } = readSignOptions('seal', options);
      return checkLength('seal', 'value', `${expiry}.${sealValue(sealers[0], text, expiry, bind)}`);
    },

    open(token: unknown, options: unknown) {
      checkNotDestroyed('open');
      const { now, bind } = readVerifyOptions('open', options);
      const found = isShortText(token) ? parseUnexpired(token, 0, now) : undefined;
      if (found === undefined) return null;
      const opened = openValue(sealers, found.rest, found.expiry, bind, decodeUtf8);
      return opened
        ? { value: opened.value, expiresAt: found.expiresAt, stale: opened.stale }
        : null;
    },

    signUrl(given: unknown, options: unknown) {
      checkNotDestroyed('signUrl');
      // Not `instanceof`, because a `URL` may come from another realm.
      const href: unknown = typeof given === 'string' ? given : (given as URL | undefined)?.href;
      if (typeof href !== 'string') throw wrongType('signUrl', 'url', 'a string or a URL', given);
      checkParser('signUrl');
      const text = checkLength('signUrl', 'url', readText('signUrl', 'url', href));
      const checked = readSignOptions('signUrl', options);
      const link = signedLink(text, (form) => signature(form, LABELS[2], checked));
      return checkLength('signUrl', 'url', link);
    },

    verifyUrl(given: unknown, options: unknown) {
      checkNotDestroyed('verifyUrl');
      const checked = readVerifyUrlOptions('verifyUrl', options);
      checkParser('verifyUrl');
      const request = readRequest(given);
      const link = isShortText(request.url) && readLink(request, checked.host, checked.ignore);
      const found = link && parseUnexpired(link.signature, 0, checked.now);
      if (!found) return null;
      for (const { form, value } of link.candidates) {
        const signer = signerOf(form, link.label, found, checked.bind);
        if (signer >= 0) return { value, expiresAt: found.expiresAt, stale: signer > 0 };
      }
      return null;
    },

    destroy,
    [DISPOSE]: destroy,
  });
}
