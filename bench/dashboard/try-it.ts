// Tags a text or a file, and verifies a tag.
import { algorithms, type mac } from 'brwhash';
import { KINDS } from '../suite/kinds.js';
import { sizeText } from '../suite/words.js';
import { byId, element, kindBadge, onFiles, setOptions } from './dom.js';
import { digitsOf, hexFault } from './hex.js';
import { keyFor, onNewKey, readKey, showKeyProblem } from './key-field.js';

/** Only the functions that take a single message, and are safe with one key for many messages. */
const OFFERED = new Map(
  Object.values(algorithms)
    .filter(({ kind, name }) => (kind === 'mac' || kind === 'prf') && name !== 'macFields')
    .map((each) => [each.name, each as typeof mac]),
);
export const FUNCTIONS = [...OFFERED.keys()];
const PIECE = 2 ** 20;

const select = byId<HTMLSelectElement>('try-algorithm');
const [message, claimed] = ['message', 'claimed'].map(byId<HTMLTextAreaElement>);
const [tag, verdict, problem] = ['tag', 'verdict', 'try-problem'].map(byId);
const chosen = (): typeof mac => OFFERED.get(select.value) as typeof mac;

type Hasher = ReturnType<typeof mac.create>;

let file: File | undefined;
/** A hasher that has absorbed the whole message, so verifying does not read it again. */
let ready: Hasher | undefined;
let turn = 0;

function verify(): void {
  const { name, outputLength } = chosen();
  const isEmpty = claimed.value.trim() === '';
  const fault = isEmpty ? '' : hexFault('tag', claimed.value, outputLength);
  byId('tag-problem').textContent = fault && `A tag of ${name} has ${fault}`;
  claimed.ariaInvalid = `${fault !== ''}`;
  const isValid = isEmpty || fault ? undefined : ready?.clone().verify(digitsOf(claimed.value));
  verdict.className = isValid ? 'win' : 'loss';
  verdict.textContent =
    isValid === undefined
      ? ''
      : isValid
        ? 'Valid: this is the tag of this message under this key.'
        : 'Not valid: the tag, the message or the key differs.';
}

/** Returns undefined if the key is invalid or the function refuses it, and shows why. */
function newHasher(): Hasher | undefined {
  const key = readKey(chosen());
  try {
    return key && chosen().create(key);
  } catch (error) {
    showKeyProblem((error as Error).message);
    return undefined;
  } finally {
    key?.fill(0);
  }
}

async function update(): Promise<void> {
  const own = ++turn;
  ready?.destroy();
  ready = undefined;
  tag.textContent = problem.textContent = '';
  verify();
  const hasher = newHasher();
  if (hasher === undefined) return;
  try {
    const source = file;
    if (source === undefined) hasher.update(message.value);
    for (let at = 0; source && at < source.size; at += PIECE) {
      tag.textContent = `Reading, ${Math.floor((100 * at) / source.size)}%`;
      hasher.update(await source.slice(at, at + PIECE).arrayBuffer());
      if (own !== turn) return hasher.destroy();
    }
    tag.textContent = hasher.clone().digest('hex');
    ready = hasher;
    verify();
  } catch (error) {
    hasher.destroy();
    if (own !== turn) return;
    tag.textContent = '';
    problem.textContent = file
      ? `${file.name} could not be read.`
      : `No tag for this message. ${(error as Error).message}`;
  }
}

function takeFile(taken?: File): void {
  file = taken;
  message.disabled = taken !== undefined;
  byId('forget').hidden = taken === undefined;
  byId('file-name').textContent = taken ? `${taken.name}, ${sizeText(taken.size)}` : '';
  update();
}

function acceptDrops(panel: HTMLElement): void {
  panel.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    panel.classList.add('dropping');
  };
  panel.ondragleave = () => panel.classList.remove('dropping');
  panel.ondrop = (event) => {
    panel.classList.remove('dropping');
    const dropped = event.dataTransfer?.files[0];
    if (dropped === undefined) return;
    event.preventDefault();
    takeFile(dropped);
  };
}

const groups = Object.entries(KINDS).flatMap(([kind, { label }]) => {
  const alike = [...OFFERED.values()].filter((each) => each.kind === kind);
  const options = alike.map(({ name }) => new Option(name, name));
  return options.length > 0 ? [element('optgroup', { label }, ...options)] : [];
});
let shown: string | undefined;

function showFunction(name: string): void {
  if (name === shown) return;
  shown = name;
  setOptions(select.id, groups, name);
  byId('try-kind').replaceChildren(kindBadge(chosen()), ` ${KINDS[chosen().kind].use}`);
  keyFor(chosen());
  update();
}

/** Returns a function that switches to one of `FUNCTIONS`. */
export function setUpTryIt(): (name: string) => void {
  onNewKey(update);
  message.oninput = update;
  claimed.oninput = verify;
  byId('keep').onclick = () => {
    claimed.value = ready?.clone().digest('hex') ?? '';
    verify();
  };
  byId('forget').onclick = () => {
    takeFile();
    message.focus();
  };
  onFiles('choose', 'message-file', ([first]) => takeFile(first));
  acceptDrops(byId('try'));
  return showFunction;
}
