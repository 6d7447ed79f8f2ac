// Other libraries' interfaces. No two share a name, so one alias can point here for any of them.
export { Sha256 } from '../compat/aws.js';
export { sign, unsign } from '../compat/cookie-signature.js';
export { chacha20poly1305, xchacha20poly1305 } from '../compat/noble-ciphers.js';
export { sha256, sha384, sha512 } from '../compat/noble-hashes.js';
