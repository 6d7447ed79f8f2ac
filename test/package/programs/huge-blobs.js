// Gives the sizes at which a file's Blob does not get the file's tag. The files are sparse.
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { mac } from 'brwhash';

const sign = mac.withKey(new Uint8Array(32).fill(1));
const wrong = [];
for (const [mebibytes, wrap] of [
  [2048, (blob) => blob],
  [4099, (blob) => new File([blob], 'name')],
]) {
  fs.writeFileSync('huge', '');
  fs.truncateSync('huge', mebibytes * 2 ** 20);
  fs.appendFileSync('huge', 'the end');
  const tag = await sign.async(pathToFileURL('huge'));
  await sign
    .verifyAsync(wrap(await fs.openAsBlob('huge')), tag)
    .catch((error) => wrong.push(`${mebibytes} MiB: ${error}`));
}
console.log(JSON.stringify(wrong));
