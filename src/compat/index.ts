// Other libraries' interfaces. No two share a name, so one alias can point here for any of them.
export { Sha256 } from './aws.js';
export { sign, unsign } from './cookie-signature.js';
export { chacha20poly1305, xchacha20poly1305 } from './noble-ciphers.js';
export { sha256, sha384, sha512 } from './noble-hashes.js';
