import { serve } from './browser.js';
import { newProject } from './project.js';

const ENTRIES = {
  '': 'index',
  '/backends': 'entries/backends',
  '/tokens': 'entries/tokens',
  '/chunks': 'entries/chunks',
  '/jwt': 'entries/jwt',
  '/compat': 'entries/compat',
};

/** The address of a page that runs `script` on a form of dist/. The nonce lets a policy allow the import map. */
export async function pageWith(script, headers = {}, form = 'esm') {
  const imports = Object.fromEntries(
    Object.entries(ENTRIES).map(([path, file]) => [
      `brwhash${path}`,
      `/node_modules/brwhash/dist/${form}/${file}.js`,
    ]),
  );
  const folder = newProject({
    'index.html': `<!doctype html>
      <script type="importmap" nonce="map">${JSON.stringify({ imports })}</script>
      <script type="module" src="script.js"></script>`,
    'script.js': script,
  });
  return `${await serve(folder, headers)}/index.html`;
}
