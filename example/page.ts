// Signs a message or a file, and sends it to the server with its tag.
import { backend, fromHex, mac } from 'brwhash';
import type { Verdict } from './server.js';

const element = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const input = (id: string): HTMLInputElement => element(id) as HTMLInputElement;

/** A browser never sends the part of an address after #, so the key stays off the wire. */
function sharedKey(): Uint8Array {
  if (location.hash === '')
    throw new Error('No key: open the whole address that the server printed.');
  return fromHex(location.hash.slice(1));
}

function show(state: '' | 'accepted' | 'refused', text: string): void {
  element('verdict').className = state;
  element('verdict').textContent = text;
}

async function send(body: string | File, tag: string): Promise<void> {
  element('tag').textContent = `Tag ${tag}, made on ${backend().name}`;
  const response = await fetch('/verify', {
    method: 'POST',
    headers: { 'X-Tag': tag },
    body: input('tamper').checked ? new Blob([body, '0']) : body,
  });
  const { authentic, length, backend: checker }: Verdict = await response.json();
  const detail = `${length.toLocaleString('en')} bytes, checked on ${checker}`;
  if (authentic) show('accepted', `Accepted: ${detail}`);
  else show('refused', `Refused: ${detail}`);
}

function onSubmit(id: string, action: () => Promise<void>): void {
  element(id).addEventListener('submit', (event) => {
    event.preventDefault();
    element('tag').textContent = '';
    show('', 'Signing and sending…');
    action().catch((error: Error) => show('refused', error.message));
  });
}

onSubmit('message-form', async () => {
  const message = input('message').value;
  await send(message, mac(sharedKey(), message, 'hex'));
});

onSubmit('file-form', async () => {
  const [file] = input('file').files as FileList;
  await send(file, await mac.async(sharedKey(), file, { output: 'hex' }));
});
