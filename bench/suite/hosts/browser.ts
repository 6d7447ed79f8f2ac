// Runs each heat in a worker.
import { backend } from 'brwhash';
import type { Report } from '../heat.js';
import type { Host } from '../run.js';

/** Most specific first, since a user agent also names the browsers that it descends from. */
const BROWSERS = [
  ['Firefox', /Firefox\/(\d+)/],
  ['Edge', /Edg\/(\d+)/],
  ['Chromium', /Chrome\/(\d+)/],
  ['Safari', /Version\/([\d.]+).*Safari/],
] as const;

function runtime(): Host['runtime'] {
  for (const [name, pattern] of BROWSERS) {
    const [, version] = navigator.userAgent.match(pattern) ?? [];
    if (version) return { name, version };
  }
  return { name: 'A browser', version: 'of unknown version' };
}

export const browserHost: Host = {
  machine: {
    cpu: 'a CPU that the browser does not name',
    cores: navigator.hardwareConcurrency || null,
    system: navigator.platform,
  },
  runtime: runtime(),
  get backend() {
    return backend().name;
  },
  start(job, report) {
    const worker = new Worker('worker.js', { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<Report>) => report(data);
    worker.onerror = ({ message }) =>
      report({ type: 'failed', message: message ?? 'worker.js could not be loaded' });
    worker.postMessage(job);
    return () => worker.terminate();
  },
};
