import { job } from './job.js';

const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
const answer = new Promise((resolve, reject) => {
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = ({ message }) => reject(new Error(`the worker failed: ${message}`));
});

Promise.all([job(), answer]).then(([page, worker]) =>
  console.log(JSON.stringify({ page, worker })),
);
