// Serves files from memory on the loopback address.
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';

/** Contents by name. */
export type Files = Readonly<Record<string, string>>;

const TYPES: Files = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

/** A browser gives an isolated page a finer clock. */
const ISOLATED = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** Returns the server's origin. */
export async function listen(server: Server, port = 0): Promise<string> {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export async function serve(files: Files, port = 0): Promise<{ origin: string; server: Server }> {
  const server = createServer(({ url = '/' }, response) => {
    const name = url.split('?')[0].slice(1) || 'index.html';
    if (!Object.hasOwn(files, name)) return void response.writeHead(404).end();
    const type = `${TYPES[extname(name)]}; charset=utf-8`;
    response.writeHead(200, { 'Content-Type': type, ...ISOLATED }).end(files[name]);
  });
  return { origin: await listen(server, port), server };
}
