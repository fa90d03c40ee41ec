import { NoClassDefFoundError } from '#api/java/lang/exceptions';
import * as bluetooth from '#api/modules/bluetooth';
import * as file from '#api/modules/file';
import * as infrared from '#api/modules/infrared';
import * as messaging from '#api/modules/messaging';
import * as midp from '#api/modules/midp';
import * as motorola from '#api/modules/motorola';
import * as nokia from '#api/modules/nokia';
import * as palm from '#api/modules/palm';
import * as samsung from '#api/modules/samsung';
import * as siemens from '#api/modules/siemens';
import type { ApiId, Profile } from '#kernel';

interface Module {
  /** What a handset must have for the module's classes to exist. */
  readonly api?: ApiId;
  readonly exports: Readonly<Record<string, unknown>>;
}

/** What a TypeScript midlet may import. */
export const MODULES: ReadonlyMap<string, Module> = new Map<string, Module>([
  ['softkey/midp', { exports: { ...midp } }],
  ['softkey/bluetooth', { api: 'jsr-82', exports: { ...bluetooth } }],
  ['softkey/file', { api: 'jsr-75-file', exports: { ...file } }],
  // Every handset has its class, whose `isPresent` says whether there is a receiver.
  ['softkey/infrared', { exports: { ...infrared } }],
  ['softkey/messaging', { api: 'jsr-120', exports: { ...messaging } }],
  ['softkey/motorola', { api: 'motorola', exports: { ...motorola } }],
  ['softkey/nokia', { api: 'nokia-ui', exports: { ...nokia } }],
  ['softkey/palm', { api: 'kjava', exports: { ...palm } }],
  ['softkey/samsung', { api: 'samsung', exports: { ...samsung } }],
  ['softkey/siemens', { api: 'siemens', exports: { ...siemens } }],
]);

/** A module as a handset has it. As in Java, a class of an absent API fails only where it is used. */
export function moduleOn(profile: Profile, name: string): object {
  const module = MODULES.get(name);
  if (module === undefined) throw new NoClassDefFoundError(`There is no module ${name}`);
  const { api, exports } = module;
  if (api === undefined || profile.apis.includes(api)) return exports;
  const absent = {};
  for (const each of Object.keys(exports)) {
    Object.defineProperty(absent, each, {
      enumerable: true,
      get() {
        throw new NoClassDefFoundError(`${each} of ${name}: ${profile.id} does not have ${api}`);
      },
    });
  }
  return absent;
}
