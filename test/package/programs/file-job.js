// The main job where there is a file system.
import { pathToFileURL } from 'node:url';
import { mac } from 'brwhash';
import { job, key } from './job.js';

export async function fileJob() {
  const file = await mac.async(key, pathToFileURL('message.bin'), { output: 'hex' });
  return { ...(await job()), file };
}
