import { fileJob } from './file-job.js';

fileJob().then((result) => console.log(JSON.stringify(result)));
