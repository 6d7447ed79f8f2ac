import { job } from './job.js';

job().then(postMessage, reportError);
