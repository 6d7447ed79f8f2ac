// Serves the page, and checks what it sends. The key is a secret that both ends hold.
import { createServer, type IncomingMessage, type Server } from 'node:http';
import { backend, mac } from 'brwhash';

export interface Verdict {
  readonly authentic: boolean;
  readonly length: number;
  readonly backend: string;
}

/** Hashes the body as it arrives, so a file of any size needs little memory. */
async function verify(key: Uint8Array, request: IncomingMessage): Promise<Verdict> {
  const hasher = mac.create(key);
  let length = 0;
  for await (const chunk of request) {
    hasher.update(chunk);
    length += chunk.length;
  }
  // A missing or malformed tag gives false.
  const authentic = hasher.verify(String(request.headers['x-tag']));
  return { authentic, length, backend: backend().name };
}

export function exampleServer(key: Uint8Array, html: string, script: string): Server {
  return createServer(async (request, response) => {
    const reply = (status: number, type: string, body: string): void => {
      response.writeHead(status, { 'Content-Type': `${type}; charset=utf-8` }).end(body);
    };
    switch (`${request.method} ${request.url}`) {
      case 'GET /':
        return reply(200, 'text/html', html);
      case 'GET /page.js':
        return reply(200, 'text/javascript', script);
      case 'POST /verify':
        try {
          const verdict = await verify(key, request);
          return reply(verdict.authentic ? 200 : 403, 'application/json', JSON.stringify(verdict));
        } catch {
          return reply(400, 'text/plain', 'the upload was cut short');
        }
      default:
        return reply(404, 'text/plain', 'not found');
    }
  });
}
