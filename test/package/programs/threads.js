// Three threads repeat the main job while a fourth is terminated in the middle of a call. The main
// thread never loads the package, so a last thread has to load it afresh when all those have ended.
import { once } from 'node:events';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';

const [CALLING, TERMINATED] = [0, 1];

const roles = {
  async survivor(flags) {
    const { fileJob } = await import('./file-job.js');
    const results = new Set([JSON.stringify(await fileJob())]);
    parentPort.postMessage('working');
    for (let last = false; !last; ) {
      last = Atomics.load(flags, TERMINATED) === 1;
      results.add(JSON.stringify(await fileJob()));
    }
    console.log([...results].join('\n'));
  },

  async victim(flags) {
    const { mac } = await import('brwhash');
    const [key, message] = [mac.generateKey(), new Uint8Array(2 ** 28)];
    mac(key, 'the first call compiles the module');
    parentPort.postMessage('working');
    for (;;) {
      Atomics.store(flags, CALLING, 1);
      mac(key, message);
      Atomics.store(flags, CALLING, 0);
    }
  },
};

async function direct() {
  const flags = new Int32Array(new SharedArrayBuffer(8));
  const start = (role) => new Worker(import.meta.filename, { workerData: { role, flags } });
  const threads = ['victim', 'survivor', 'survivor', 'survivor'].map(start);
  const exits = Promise.all(threads.map((thread) => once(thread, 'exit')));
  await Promise.all(threads.map((thread) => once(thread, 'message')));

  while (Atomics.load(flags, CALLING) === 0) await null;
  await threads[0].terminate();
  Atomics.store(flags, TERMINATED, 1);
  await exits;
  await once(start('survivor'), 'exit');
}

await (isMainThread ? direct() : roles[workerData.role](workerData.flags));
