// A handshake and a message in each direction, in memory, between ./snippet.js and libp2p's own crypto.
import { once } from 'node:events';
import { generateKeyPair } from '@libp2p/crypto/keys';
import { defaultLogger } from '@libp2p/logger';
import { noise } from '@libp2p/noise';
import { peerIdFromPrivateKey } from '@libp2p/peer-id';
import { multiaddrConnectionPair } from '@libp2p/utils';
import { crypto } from './snippet.js';

async function peerWith(options) {
  const privateKey = await generateKeyPair('Ed25519');
  const upgrader = { getStreamMuxers: () => new Map() };
  const peerId = peerIdFromPrivateKey(privateKey);
  return noise(options)({ privateKey, peerId, upgrader, logger: defaultLogger() });
}

async function talks(first, second) {
  const [outbound, inbound] = multiaddrConnectionPair();
  const ends = await Promise.all([first.secureOutbound(outbound), second.secureInbound(inbound)]);
  const message = Buffer.alloc(5000, 'message');
  const received = once(ends[1].connection, 'message');
  ends[0].connection.send(message);
  return message.equals((await received)[0].data.subarray());
}

const [ours, theirs] = [await peerWith({ crypto }), await peerWith({})];
console.log(JSON.stringify([await talks(ours, theirs), await talks(theirs, ours)]));
process.exit();
