import { keyring } from 'brwhash/tokens';

/** As programs/servers.js answers. */
export function answer(request, options) {
  const found = keyring(['s'.repeat(32)])
    .for('link')
    .verifyUrl(request, options);
  const query = Object.fromEntries(request.nextUrl.searchParams);
  return Response.json({ value: found?.value ?? null, query });
}
