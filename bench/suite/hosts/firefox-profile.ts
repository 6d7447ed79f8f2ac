// The settings under which the benchmarks and the tests start Firefox.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

type Preferences = Readonly<Record<string, boolean | number>>;

export const PREFERENCES: Preferences = {
  'browser.dom.window.dump.enabled': true,
  // With no name resolved and no proxy, none of Firefox's own services can be reached.
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'app.normandy.enabled': false,
  'app.update.auto': false,
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'datareporting.usage.uploadEnabled': false,
  'toolkit.telemetry.shutdownPingSender.enabled': false,
};

/** `profile` is a folder that exists. */
export function writePreferences(profile: string, preferences: Preferences = PREFERENCES): void {
  const lines = Object.entries(preferences).map(
    ([name, value]) => `user_pref("${name}", ${value});\n`,
  );
  writeFileSync(join(profile, 'user.js'), lines.join(''));
}
