// Tags a text or a file, and verifies a tag.
import { algorithms, type mac } from 'brwhash';
import { KINDS } from '../suite/kinds.js';
import { sizeText } from '../suite/words.js';
import { byId, element, kindBadge, onFiles } from './dom.js';
import { digitsOf, keyFor, onNewKey, readKey } from './key-field.js';

/** Only the functions that take a single message, and are safe with one key for many messages. */
const OFFERED = new Map(
  Object.values(algorithms)
    .filter(({ kind, name }) => (kind === 'mac' || kind === 'prf') && name !== 'macFields')
    .map((each) => [each.name, each as typeof mac]),
);
const PIECE = 2 ** 20;

const select = byId<HTMLSelectElement>('try-algorithm');
const [message, claimed] = ['message', 'claimed'].map(byId<HTMLInputElement>);
const [tag, verdict, problem] = ['tag', 'verdict', 'try-problem'].map(byId);
const chosen = (): typeof mac => OFFERED.get(select.value) as typeof mac;

type Hasher = ReturnType<typeof mac.create>;

let file: File | undefined;
/** A hasher that has absorbed the whole message, so verifying does not read it again. */
let ready: Hasher | undefined;
let turn = 0;

function verify(): void {
  const text = digitsOf(claimed.value);
  const isValid = ready && text !== '' ? ready.clone().verify(text) : undefined;
  verdict.className = isValid ? 'win' : 'loss';
  verdict.textContent =
    isValid === undefined
      ? ''
      : isValid
        ? 'Valid: this is the tag of this message under this key.'
        : 'Not valid: the tag, the message or the key differs.';
}

async function update(): Promise<void> {
  const own = ++turn;
  ready?.destroy();
  ready = undefined;
  tag.textContent = problem.textContent = verdict.textContent = '';
  const key = readKey(chosen());
  if (key === undefined) return;
  const hasher = chosen().create(key);
  key.fill(0);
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

export function setUpTryIt(): void {
  for (const [kind, { label }] of Object.entries(KINDS)) {
    const alike = [...OFFERED.values()].filter((each) => each.kind === kind);
    const options = alike.map(({ name }) => new Option(name, name));
    if (options.length > 0) select.append(element('optgroup', { label }, ...options));
  }
  const onFunction = (): void => {
    byId('try-kind').replaceChildren(kindBadge(chosen()), ` ${KINDS[chosen().kind].use}`);
    keyFor(chosen());
    update();
  };
  select.onchange = onFunction;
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
  onFunction();
}
