// What release 0.2.0 stored under a key of zeros can be read by the steps in the changelog.
import { expect, test } from 'vitest';
import { blocksIn } from '../support/docs.js';
import { node } from '../support/process.js';
import { newProject, printed } from '../support/project.js';

const fromBase64 = (text) => Buffer.from(text, 'base64');

const STREAM = Buffer.concat([
  fromBase64('YnJ3c3RybTEABAAAh9AzZnhBOK26fSSYcZXEyS/9GL5Ocm6meAAxQvUQPQw='),
  Buffer.alloc(1024, 'x'),
  fromBase64('FqKmHno0wvVOZ2VkZt9jzQ=='),
  Buffer.alloc(6, 'x'),
  fromBase64('+2z+vyDTEV1hXfNMbpDqYg=='),
]);
const SEALED = 'bBeJntztuETaqO1/tWB55zEu7rA6fHbbYPUkteHnxksq2XMj1VGlwQnNwyYVcA==';
const TOKEN = 'dXNlcj03..NiQGqovm1dW2jAI0S2j6dw';
const SEALED_TOKEN = '.me4nX-xIaGw6bWiJpnTjR8QsNFJ_dr_JkSTEANogPviLn9MTmYq5xeFndU19oQ';
const UNDER_HEX = '.VmUxjs_0PUPYFCIol8E1BAX_tAXHJLlXW8n9tPrdkHONOg8MLnbQkNMgLTHzIw';
const LIST = String.raw`# brwhash-root t/
1e2c8a4bd0fa6f8004c05a7da85c4559  t/a
\fadfa87aea814f5adf5d12da530c9cce  t/b\nc
# brwhash-seal-1 3 53930fba4c5f473c7c00d999e450d06c5ab3339b5463165929b4e9bc02a0ac43
`;
const HMAC_LIST = 'affc7654c2e328ca13674b287946a38b1a51d750a1745a9f492fa9d04926efa1  t/a\n';

test.each([
  ["oldMac('first')", '1e2c8a4bd0fa6f8004c05a7da85c4559'],
  ["oldMacFields(['PUT', 'é'])", 'e1bb6c9e90ab6db9038d1a999f999bd4'],
  [`text([oldOpen(Buffer.from('${SEALED}', 'base64'), 'row 7')])`, 'a note'],
  [`oldToken('${TOKEN}', 'session', ['GET']).value`, 'user=7'],
  [`oldToken('${TOKEN}', 'session').value`, 'the token is damaged'],
  [`oldToken('${SEALED_TOKEN}', 'session', ['GET']).value`, 'user=7'],
  [`oldToken('${UNDER_HEX}', 'session', ['GET'], '0'.repeat(64)).value`, 'user=7'],
  ["text(oldStream(createReadStream('stream', { highWaterMark: 30 }), 'v1'))", 'x'.repeat(1030)],
  ["text(oldStream(createReadStream('stream', { end: 1083 }), 'v1'))", 'the stream is damaged'],
  [`changedFiles(${JSON.stringify(LIST)})`, []],
  [`changedFiles(${JSON.stringify(LIST.replace('1e2c', '0000'))})`, ['t/a']],
  [`changedFiles(${JSON.stringify(HMAC_LIST)}, 'hmacSha256')`, []],
])('call %#', (call, expected) => {
  const cwd = newProject({
    'zeros.mjs': blocksIn('CHANGELOG.md', 'mjs').find((code) => code.includes('oldMac')),
    'main.mjs': `import { createReadStream } from 'node:fs';
      import { text } from 'node:stream/consumers';
      import { changedFiles, oldMac, oldMacFields, oldOpen, oldStream, oldToken } from './zeros.mjs';
      console.log(JSON.stringify(await (async () => ${call})().catch((error) => error.message)));`,
    stream: STREAM,
    't/a': 'first',
    't/b\nc': 'second',
  });
  expect(printed(node(['main.mjs'], { cwd }))).toEqual(expected);
});
