// The native back ends: those that the addon offers, once it has loaded and passed a test.
import { openAddon, ownDirectory } from '../../hosts/addon.js';
import { environmentVariable } from '../../hosts/environment.js';
import type { Backend, Support } from '../contract.js';
import { SLOT_SIZE } from '../slot/slot.js';
import { ABI_VERSION, type Addon } from './addon.js';
import { nativeCipher } from './cipher.js';
import { nativeHash } from './hash.js';
import { passesSelfTest } from './self-test.js';
import { nativeDecoder } from './utf8.js';

export function findNative(): Support {
  const none = (reason: string): Support => ({ backends: [], reason });
  const host = globalThis.process;
  if (typeof host?.dlopen !== 'function') return none('this runtime cannot load addons');

  let addon: Addon;
  try {
    const directory = ownDirectory(host);
    if (directory === undefined) {
      return none("the addon was left out of this bundle, or this is not the package's own folder");
    }
    addon = openAddon(host, directory) as Addon;
  } catch (error) {
    return none(`the addon did not load (${(error as Error).message})`);
  }
  if (addon.abiVersion !== ABI_VERSION) return none('the addon belongs to another release');

  // CPU features that must not be used.
  const disabled = environmentVariable('BRWHASH_DISABLE');
  // All drivers share it.
  const memory = new ArrayBuffer(SLOT_SIZE);
  const decodeUtf8 = nativeDecoder(addon, memory);
  const names = addon.backends(disabled);
  const backends = names.map(
    (name): Backend => ({
      name,
      loadHash: (hash) => nativeHash(hash, addon.bind(name, hash.name, disabled), memory),
      loadCipher: (cipher) =>
        nativeCipher(cipher, addon.bindCipher(name, cipher.name, disabled), memory),
      decodeUtf8,
      bind: (hash) => addon.bind(name, hash, disabled),
    }),
  );
  if (!passesSelfTest(backends[0])) return none('the addon failed its self-test in this runtime');
  return {
    backends,
    reason: `the addon offers ${names.join(' and ')} on this CPU${disabled && ` without ${disabled}`}`,
    features: () => addon.features(disabled),
  };
}
