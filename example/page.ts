// The page's controls. The work is in transfer.ts.
import { fromHex } from 'brwhash';
import { download, idOf, type Job, upload } from './transfer.js';

const element = <T = HTMLElement>(id: string): T => document.getElementById(id) as T;
const input = (id: string): HTMLInputElement => element(id);
const bytes = (count: number): string => `${count.toLocaleString('en')} bytes`;

/** The last upload, which is remembered across a reload. */
interface Upload {
  readonly id: string;
  readonly name: string;
  readonly size: number;
  readonly isWhole: boolean;
}

const lastUpload = (): Upload | null => JSON.parse(sessionStorage.getItem('upload') ?? 'null');

function remember(last: Upload): void {
  sessionStorage.setItem('upload', JSON.stringify(last));
  offerDownload(last);
}

function offerDownload(last: Upload | null): void {
  element<HTMLFieldSetElement>('download').disabled = !last?.isWhole;
  element('stored').textContent = last?.isWhole ? `of ${last.name}` : '';
  input('start').value = '0';
  input('start').max = input('end').max = input('end').value = `${last?.size ?? 0}`;
}

function show(state: '' | 'accepted' | 'refused', text: string, share = 0): void {
  element('verdict').className = state;
  element('verdict').textContent = text;
  element<HTMLProgressElement>('progress').value = share;
}

let key = new Uint8Array();
let running = new AbortController();

/** Only the newest job may update the page, so a slow one cannot overwrite a later result. */
function stopJob(): void {
  running.abort();
  running = new AbortController();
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
  const last = hasKey ? lastUpload() : null;
  offerDownload(last);
  if (hasKey) {
    key = fromHex(text);
    show('', last?.isWhole === false ? `Pick ${last.name} again to resume.` : 'Pick a file.');
  } else {
    const problem = text === '' ? 'No key' : 'The key is cut short or mistyped';
    show('refused', `${problem}: open the whole address that the server printed.`);
  }
}

function carry(chunk: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  if (!input('tamper').checked) return chunk;
  if (chunk.length === 0) return Uint8Array.of(0);
  chunk[0] ^= 1;
  return chunk;
}

function onSubmit(id: string, action: (job: Job) => Promise<string>): void {
  element(id).addEventListener('submit', async (event) => {
    event.preventDefault();
    stopJob();
    const { signal } = running;
    const say: typeof show = (...verdict) => void (signal.aborted || show(...verdict));
    const progress: Job['progress'] = (step, done, total) =>
      say('', `${step}: ${done.toLocaleString('en')} of ${bytes(total)}`, done / (total || 1));
    say('', 'Starting…');
    try {
      say('accepted', await action({ key, signal, progress, carry }), 1);
    } catch (error) {
      say('refused', `Refused: ${(error as Error).message}`);
    }
  });
}

onSubmit('upload-form', async (job) => {
  const [file] = input('file').files as FileList;
  const info = { id: await idOf(job, file), name: file.name, size: file.size };
  job.signal.throwIfAborted();
  remember({ ...info, isWhole: false });
  const skipped = await upload(job, info.id, file);
  job.signal.throwIfAborted();
  remember({ ...info, isWhole: true });
  return `Accepted: ${bytes(file.size)}${skipped > 0 ? `, resumed after ${bytes(skipped)}` : ''}`;
});

onSubmit('download-form', async (job) => {
  const { id, name, size } = lastUpload() as Upload;
  const [from, to] = [input('start').valueAsNumber, input('end').valueAsNumber];
  if (from > to) throw new Error('the range ends before it starts');
  const blob = await download(job, id, from, to);
  job.signal.throwIfAborted();
  Object.assign(element('save'), {
    href: URL.createObjectURL(blob),
    download: blob.size === size ? name : `${name}.${from}-${to}`,
    hidden: false,
  });
  return `Verified: ${bytes(blob.size)}`;
});

addEventListener('hashchange', start);
start();
