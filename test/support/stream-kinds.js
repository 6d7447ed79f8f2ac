// The two kinds of stream, each with the package's functions and with a reference.
import * as streams from 'brwhash/chunks';
import signedVectors from '../vectors/chunks.json';
import encryptedVectors from '../vectors/encrypted-streams.json';
import * as encrypted from './encrypted.js';
import { headerFor, joined, partsOf, streamKey, tagOf } from './signed.js';

export const SIGNED = {
  name: 'signed',
  write: streams.signStream,
  read: streams.verifyStream,
  open: streams.openSigned,
  headerLength: 44,
  vectors: signedVectors,
  headerFor,
  partsOf,
  recordOf: (key, header, context, index, chunk, isLast) =>
    joined([chunk, tagOf(streamKey(key, header, context), index, chunk, isLast)]),
};

export const ENCRYPTED = {
  name: 'encrypted',
  write: streams.encryptStream,
  read: streams.decryptStream,
  open: streams.openEncrypted,
  headerLength: 76,
  vectors: encryptedVectors,
  ...encrypted,
};

export const KINDS = [SIGNED, ENCRYPTED];
