// The page's controls. The work is in transfer.ts.
import { fromHex } from 'brwhash';
import { ciphertextOf, discardAbandoned, discardCiphertext } from './ciphertext.js';
import { type Bytes, Failure, type Job } from './job.js';
import { snapshotOf } from './snapshot.js';
import { download, type Stored, upload } from './transfer.js';

const element = <T = HTMLElement>(id: string): T => document.getElementById(id) as T;
const input = (id: string): HTMLInputElement => element(id);
const bytes = (count: number): string => `${count.toLocaleString('en')} bytes`;

interface Upload extends Stored {
  readonly name: string;
  readonly size: number;
}

/** A reload keeps two uploads: the last that is whole on the server, and the last that is not. */
type Slot = 'whole' | 'partial';

const recall = (slot: Slot): Upload | null => JSON.parse(sessionStorage.getItem(slot) ?? 'null');
const remember = (slot: Slot, upload: Upload | null): void =>
  sessionStorage.setItem(slot, JSON.stringify(upload));

function offerDownload(whole: Upload | null): void {
  element<HTMLFieldSetElement>('download').disabled = !whole;
  element('stored').textContent = whole ? `of ${whole.name}` : '';
  input('start').value = '0';
  input('start').max = input('end').max = input('end').value = `${whole?.size ?? 0}`;
}

function show(state: '' | 'accepted' | 'refused', text: string, share = 0): void {
  element('verdict').className = state;
  element('verdict').textContent = text;
  element<HTMLProgressElement>('progress').value = share;
}

let key = new Uint8Array();
let running = new AbortController();
/** The job that is under way, if any. */
let unfinished: 'upload' | 'download' | undefined;

/** Only the newest job may update the page, so a slow one cannot overwrite a later result. */
function stopJob(): void {
  running.abort();
  running = new AbortController();
  element('stopped').textContent = unfinished ? `The earlier ${unfinished} was stopped.` : '';
  if (unfinished === 'upload') element('stopped').append(' Upload that file again to finish it.');
  unfinished = undefined;
  const link = element<HTMLAnchorElement>('save');
  URL.revokeObjectURL(link.href);
  link.hidden = true;
}

/** A browser never sends the part of a URL after #, so the key never goes over the network. */
function start(): void {
  stopJob();
  const text = location.hash.slice(1);
  const hasKey = /^[0-9a-f]{64}$/i.test(text);
  element<HTMLFieldSetElement>('upload').disabled = !hasKey;
  offerDownload(hasKey ? recall('whole') : null);
  if (hasKey) {
    key = fromHex(text);
    const partial = recall('partial');
    if (partial) input('encrypt').checked = partial.context !== undefined;
    show('', partial ? `Pick ${partial.name} again to resume.` : 'Pick a file.');
  } else {
    const problem = text === '' ? 'No key' : 'The key is cut short or mistyped';
    show('refused', `${problem}: open the whole address that the server printed.`);
  }
}

function carry(chunk: Bytes): Bytes {
  if (!input('tamper').checked) return chunk;
  if (chunk.length === 0) return Uint8Array.of(0);
  chunk[0] ^= 1;
  return chunk;
}

function onSubmit(kind: 'upload' | 'download', action: (job: Job) => Promise<string>): void {
  element(`${kind}-form`).addEventListener('submit', async (event) => {
    event.preventDefault();
    stopJob();
    unfinished = kind;
    const { signal } = running;
    const say: typeof show = (...verdict) => void (signal.aborted || show(...verdict));
    const progress: Job['progress'] = (step, done, total) =>
      say('', `${step}: ${done.toLocaleString('en')} of ${bytes(total)}`, done / (total || 1));
    say('', 'Starting…');
    try {
      say('accepted', await action({ key, signal, progress, carry }), 1);
    } catch (error) {
      const verdict = error instanceof Failure ? 'Failed' : 'Refused';
      say('refused', `${verdict}: ${(error as Error).message}`);
    }
    if (!signal.aborted) unfinished = undefined;
  });
}

onSubmit('upload', async (job) => {
  const [file] = input('file').files as FileList;
  const encrypts = input('encrypt').checked;
  const picked = await snapshotOf(job, file, file.name, 'Pick it again.');
  const sent = encrypts
    ? await snapshotOf(job, await ciphertextOf(job, picked), 'the kept ciphertext', 'Upload again.')
    : picked;
  const { name, size } = file;
  const info = { id: sent.id, name, size, ...(encrypts && { context: picked.id }) };
  const skipped = await upload(job, sent, () => remember('partial', info));
  job.signal.throwIfAborted();
  remember('whole', info);
  remember('partial', null);
  offerDownload(info);
  // The upload is done, whether or not the browser lets go of the ciphertext.
  if (encrypts) await discardCiphertext().catch(() => {});
  const resumed = skipped > 0 ? `, resumed after ${bytes(skipped)}` : '';
  return `Accepted: ${bytes(size)}${encrypts ? ', encrypted' : ''}${resumed}`;
});

onSubmit('download', async (job) => {
  const whole = recall('whole') as Upload;
  const [from, to] = [input('start').valueAsNumber, input('end').valueAsNumber];
  if (from > to) throw new Error('the range ends before it starts');
  const blob = await download(job, whole, from, to);
  job.signal.throwIfAborted();
  Object.assign(element('save'), {
    href: URL.createObjectURL(blob),
    download: blob.size === whole.size ? whole.name : `${whole.name}.${from}-${to}`,
    hidden: false,
  });
  return `Verified: ${bytes(blob.size)}`;
});

addEventListener('hashchange', start);
start();
// If the browser has no storage, an encrypted upload will say so.
discardAbandoned().catch(() => {});
