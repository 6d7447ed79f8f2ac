// The key field of "Try it". Each function remembers its own key.
import { fromHex, type mac } from 'brwhash';
import { byId } from './dom.js';

type Keyed = Pick<typeof mac, 'name' | 'keyLength' | 'generateKey'>;

const field = byId<HTMLInputElement>('key');
const [problem, notice] = ['key-problem', 'key-notice'].map(byId);
const kept = new Map<Keyed, string>();
let owner: Keyed | undefined;

/** Accepts hex as people paste it: in groups, on several lines, with colons, or after 0x. */
export const digitsOf = (text: string): string => text.replace(/[\s:]/g, '').replace(/^0x/i, '');

function faultOf({ name, keyLength }: Keyed, text: string): string {
  const digits = digitsOf(text);
  const takesAny = name.startsWith('hmac');
  const needs = `${name} needs ${takesAny ? 'pairs of' : 2 * keyLength} hex digits`;
  if (/[^\da-f]/i.test(digits)) return `${needs}, which are 0 to 9 and a to f.`;
  const fits = takesAny
    ? digits !== '' && digits.length % 2 === 0
    : digits.length === 2 * keyLength;
  return fits ? '' : `${needs}, and this key has ${digits.length}.`;
}

/** Returns undefined if the field holds no valid key, and shows the reason on the page. */
export function readKey(algorithm: Keyed): Uint8Array | undefined {
  const fault = faultOf(algorithm, field.value);
  problem.textContent = fault;
  field.ariaInvalid = `${fault !== ''}`;
  return fault ? undefined : fromHex(digitsOf(field.value));
}

export function keyFor(algorithm: Keyed): void {
  const [before, last] = [field.value, owner];
  if (last) kept.set(last, before);
  owner = algorithm;
  field.value =
    kept.get(algorithm) ?? (faultOf(algorithm, before) ? algorithm.generateKey('hex') : before);
  const change = kept.has(algorithm)
    ? `This is the key that ${algorithm.name} had.`
    : `The key did not fit ${algorithm.name}, so this is a new one.`;
  notice.textContent =
    last && field.value !== before ? `${change} ${last.name} keeps its own.` : '';
}

export function onNewKey(update: () => void): void {
  const changed = (): void => {
    notice.textContent = '';
    update();
  };
  field.oninput = changed;
  byId('new-key').onclick = () => {
    field.value = owner?.generateKey('hex') ?? '';
    changed();
  };
}
