// Tokens and signed URLs under the keys of one purpose. docs/algorithms.md defines them:
//
//   token        = base64url(value) "." E "." base64url(macFields(K, [value, E, …bind]))
//   sealed token = E "." what ./sealed.ts gives
//   _sig         = E "." base64url(macFields(K, [canonical form, "url" E, …bind]))
//
// E is digits or nothing, so no tag of a token is good for a URL. Sealed tokens have keys of their own.

import { type Field, readText } from '../arguments.js';
import { typeName } from '../encoding/bytes.js';
import { isWellFormed } from '../encoding/utf8.js';
import type { PreparedFieldsMac, PreparedSealingCipher } from '../index.js';
import { readSignOptions, readVerifyOptions } from './arguments.js';
import { decodeValue, encodeValue } from './base64url.js';
import { openValue, sealValue } from './sealed.js';
import type { Purpose, Verified } from './types.js';
import {
  asRelative,
  canonicalForm,
  canonicalPiece,
  checkParser,
  isResolved,
  parse,
  piecesOf,
  SIGNATURE,
} from './url.js';

/** In characters, of a token or a URL. */
const LONGEST = 2 ** 16;

const EXPIRY = /^(?:0|[1-9]\d{0,14}|)$/;

/** Reads E "." rest. Undefined if it is malformed, or E has come. */
function unexpired(
  text: string,
  now: number,
): { expiry: string; expiresAt: number; rest: string } | undefined {
  const dot = text.indexOf('.');
  const expiry = text.slice(0, dot);
  if (dot < 0 || !EXPIRY.test(expiry)) return undefined;
  const expiresAt = expiry === '' ? Infinity : Number(expiry);
  return now < expiresAt ? { expiry, expiresAt, rest: text.slice(dot + 1) } : undefined;
}

function checkLength(caller: string, argument: string, text: string): string {
  if (text.length <= LONGEST) return text;
  throw new RangeError(
    `${caller}: ${argument} is too long, for the result may have at most ${LONGEST} characters`,
  );
}

const isShortText = (value: unknown): value is string =>
  typeof value === 'string' && value.length <= LONGEST;

const fieldsOf = (covered: string, expiry: string, bind: readonly Field[]): Field[] =>
  bind.length === 0 ? [covered, expiry] : [covered, expiry, ...bind];

/** A `URL` may be of any realm. */
function hrefOf(url: unknown): unknown {
  try {
    return typeof url === 'string' ? url : (url as URL).href;
  } catch {
    return undefined;
  }
}

/** Each list has one key for each secret. */
export function purposeOf(
  keys: readonly PreparedFieldsMac[],
  sealers: readonly PreparedSealingCipher[],
): Purpose {
  let isDestroyed = false;

  function checkLive(caller: string): void {
    if (isDestroyed) throw new Error(`${caller}: the purpose's keys have been destroyed`);
  }

  /** Gives E "." tag. */
  function signature(
    covered: string,
    label: string,
    { expiry, bind }: ReturnType<typeof readSignOptions>,
  ): string {
    return `${expiry}.${keys[0](fieldsOf(covered, label + expiry, bind), 'base64url')}`;
  }

  function verdict(
    value: string,
    covered: string,
    label: string,
    given: string,
    { now, bind }: ReturnType<typeof readVerifyOptions>,
  ): Verified | null {
    const found = unexpired(given, now);
    if (found === undefined) return null;
    const { expiry, expiresAt, rest: tag } = found;
    const fields = fieldsOf(covered, label + expiry, bind);
    for (let i = 0; i < keys.length; i++) {
      if (keys[i].verify(fields, tag, 'base64url')) return { value, expiresAt, stale: i > 0 };
    }
    return null;
  }

  return Object.freeze({
    sign(value: unknown, options: unknown) {
      checkLive('sign');
      const text = checkLength('sign', 'value', readText('sign', 'value', value));
      const token = `${encodeValue(text)}.${signature(text, '', readSignOptions('sign', options))}`;
      return checkLength('sign', 'value', token);
    },

    verify(token: unknown, options: unknown) {
      checkLive('verify');
      const checked = readVerifyOptions('verify', options);
      if (!isShortText(token)) return null;
      const dot = token.indexOf('.');
      const value = dot < 0 ? undefined : decodeValue(token.slice(0, dot));
      return value === undefined ? null : verdict(value, value, '', token.slice(dot + 1), checked);
    },

    seal(value: unknown, options: unknown) {
      checkLive('seal');
      const text = checkLength('seal', 'value', readText('seal', 'value', value));
      const { expiry, bind } = readSignOptions('seal', options);
      return checkLength(
        'seal',
        'value',
        `${expiry}.${sealValue(sealers[0], text, [expiry, ...bind])}`,
      );
    },

    open(token: unknown, options: unknown) {
      checkLive('open');
      const { now, bind } = readVerifyOptions('open', options);
      const found = isShortText(token) ? unexpired(token, now) : undefined;
      if (found === undefined) return null;
      const opened = openValue(sealers, found.rest, [found.expiry, ...bind]);
      return opened
        ? { value: opened.value, expiresAt: found.expiresAt, stale: opened.stale }
        : null;
    },

    signUrl(given: unknown, options: unknown) {
      checkLive('signUrl');
      const href = hrefOf(given);
      if (typeof href !== 'string') {
        throw new TypeError(`signUrl: url must be a string or a URL, got ${typeName(given)}`);
      }
      checkParser('signUrl');
      const url = parse(checkLength('signUrl', 'url', readText('signUrl', 'url', href)));
      if (url === undefined) {
        throw new TypeError(
          'signUrl: url must start with / or be absolute with a path, as https://example.com/ is',
        );
      }
      // Node 20's parser leaves some as they are.
      if (!isResolved(url.pathname))
        throw new TypeError('signUrl: url must have no ., .. or \\ in its path');
      const pieces = piecesOf(url);
      if (pieces.some((piece) => canonicalPiece(piece).startsWith(SIGNATURE))) {
        throw new TypeError(
          'signUrl: url must not have the parameter _sig (is it signed already?)',
        );
      }
      const signed = signature(
        canonicalForm(url, pieces),
        'url',
        readSignOptions('signUrl', options),
      );
      url.search = `?${[...pieces, SIGNATURE + signed].join('&')}`;
      const result = href.startsWith('/')
        ? asRelative(url.pathname, url.search + url.hash)
        : url.href;
      return checkLength('signUrl', 'url', result);
    },

    verifyUrl(given: unknown, options: unknown) {
      checkLive('verifyUrl');
      const checked = readVerifyOptions('verifyUrl', options);
      checkParser('verifyUrl');
      const href = hrefOf(given);
      const url =
        isShortText(href) && isWellFormed(href) && isResolved(href) ? parse(href) : undefined;
      if (url === undefined) return null;
      const pieces = piecesOf(url);
      const last = pieces.pop();
      if (!last?.startsWith(SIGNATURE)) return null;
      const value = asRelative(url.pathname, pieces.length > 0 ? `?${pieces.join('&')}` : '');
      return verdict(
        value,
        canonicalForm(url, pieces),
        'url',
        last.slice(SIGNATURE.length),
        checked,
      );
    },

    destroy() {
      isDestroyed = true;
      for (const key of [...keys, ...sealers]) key.destroy();
    },
  });
}
