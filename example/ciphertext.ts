// Encrypts a file into the page's own storage, from where it is uploaded like any other file.
//
// Encrypting again under an old header would repeat its nonces, so `encryptStream` cannot do that. An
// encrypted upload therefore resumes only from the ciphertext that is kept here.
import { chacha20poly1305, fromHex, hkdfSha256 } from 'brwhash';
import { decryptStream, encryptStream } from 'brwhash/chunks';
import { type Bytes, Failure, type Job } from './job.js';
import { CHUNK_SIZE } from './layout.js';
import type { Snapshot } from './snapshot.js';

/** The page makes this key and never sends it. It lasts as long as the tab. */
export function encryptionKey(): Uint8Array {
  const text = sessionStorage.getItem('encryption key') ?? chacha20poly1305.generateKey('hex');
  sessionStorage.setItem('encryption key', text);
  return fromHex(text);
}

/** A tab keeps one ciphertext at most. Its name reveals nothing of the key. */
function keptName(): string {
  return hkdfSha256(encryptionKey(), { info: 'the name of the kept ciphertext' }).join('-');
}

/** Removes what closed tabs have left. An open tab holds a lock on the name of its own file. */
export async function discardAbandoned(): Promise<void> {
  await new Promise((held) => {
    void navigator.locks.request(
      keptName(),
      { mode: 'shared' },
      () => new Promise(() => held(true)),
    );
  });
  const folder = await navigator.storage.getDirectory();
  for await (const name of folder.keys()) {
    await navigator.locks.request(
      name,
      { ifAvailable: true },
      (lock) => lock && folder.removeEntry(name),
    );
  }
}

export async function discardCiphertext(): Promise<void> {
  const folder = await navigator.storage.getDirectory();
  await folder.removeEntry(keptName());
}

/** The context is the id of the plaintext, so this is false for the ciphertext of any other file. */
function isCiphertextOf({ signal }: Job, kept: Blob, context: string): Promise<boolean> {
  return kept
    .stream()
    .pipeThrough(decryptStream(encryptionKey(), { context }))
    .pipeTo(new WritableStream(), { signal })
    .then(() => true)
    .catch(() => false);
}

function streamOf(job: Job, file: Snapshot): ReadableStream<Bytes> {
  let index = 0;
  return new ReadableStream({
    async pull(controller) {
      job.progress('Encrypting', index * CHUNK_SIZE, file.size);
      controller.enqueue(await file.chunk(index));
      if (++index === file.count) controller.close();
    },
  });
}

/** Returns the kept ciphertext if it is whole and of this very file, and otherwise a new one. */
export async function ciphertextOf(job: Job, file: Snapshot): Promise<Blob> {
  try {
    const folder = await navigator.storage.getDirectory();
    const kept = await folder.getFileHandle(keptName(), { create: true });
    if (!(await isCiphertextOf(job, await kept.getFile(), file.id))) {
      job.signal.throwIfAborted();
      await streamOf(job, file)
        .pipeThrough(encryptStream(encryptionKey(), { context: file.id }))
        .pipeTo(await kept.createWritable(), { signal: job.signal });
    }
    return await kept.getFile();
  } catch (error) {
    if (error instanceof Failure) throw error;
    const cause = `the browser cannot keep the ciphertext (${(error as Error).name})`;
    throw new Failure(`${cause}. Free some space, or leave private browsing.`);
  }
}
