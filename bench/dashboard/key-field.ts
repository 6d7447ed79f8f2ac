// The key field of "Try it". Keys are held in memory only.
import { fromHex, type mac } from 'brwhash';
import { byId } from './dom.js';
import { digitsOf, hexFault } from './hex.js';

type Keyed = Pick<typeof mac, 'name' | 'keyLength' | 'generateKey'>;

const field = byId<HTMLTextAreaElement>('key');
const [problem, notice] = ['key-problem', 'key-notice'].map(byId);
/** The visitor's own key for each function, with the latest last. */
const entered = new Map<Keyed, string>();
/** The keys that the page made because no other key fitted. */
const generated: string[] = [];
let owner: Keyed | undefined;

const faultOf = ({ name, keyLength }: Keyed, text: string): string =>
  hexFault('key', text, name.startsWith('hmac') ? undefined : keyLength);

export function showKeyProblem(text: string): void {
  problem.textContent = text;
  field.ariaInvalid = `${text !== ''}`;
}

/** Returns undefined if the field holds no valid key, and shows the reason on the page. */
export function readKey(algorithm: Keyed): Uint8Array | undefined {
  const fault = faultOf(algorithm, field.value);
  showKeyProblem(fault && `${algorithm.name} needs ${fault}`);
  return fault ? undefined : fromHex(digitsOf(field.value));
}

function remember(algorithm: Keyed): void {
  entered.delete(algorithm);
  if (field.value.trim() !== '') entered.set(algorithm, field.value);
}

/**
 * Shows the visitor's latest key that fits, and a generated key only if there is none. A key that
 * was entered for this function comes back even if it is invalid, so that it can be corrected.
 */
export function keyFor(algorithm: Keyed): void {
  const [before, last] = [field.value, owner];
  const fits = (text: string): boolean => faultOf(algorithm, text) === '';
  const own = [...entered].reverse().find(([each, text]) => each === algorithm || fits(text))?.[1];
  const known = own ?? [before, ...generated].find(fits);
  owner = algorithm;
  field.value = known ?? algorithm.generateKey('hex');
  if (own !== undefined) remember(algorithm);
  if (known === undefined) generated.push(field.value);
  const change =
    own === undefined
      ? `The key did not fit ${algorithm.name}, so this is a random one.`
      : 'This is the key that you entered earlier.';
  notice.textContent =
    last && field.value !== before ? `${change} The other returns with ${last.name}.` : '';
}

export function onNewKey(update: () => void): void {
  const changed = (): void => {
    if (owner) remember(owner);
    notice.textContent = '';
    update();
  };
  field.oninput = changed;
  byId('new-key').onclick = () => {
    field.value = owner?.generateKey('hex') ?? '';
    changed();
  };
}
