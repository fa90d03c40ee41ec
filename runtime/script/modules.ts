import { apiNameOf, findApiClass } from '#api/catalog';
import type { ApiClasses } from '#api/java/lang/JavaClass';
import { NoClassDefFoundError } from '#api/java/lang/exceptions';
import * as midp from '#api/midp';
import type { OptionalApi } from '#api/optional-api';
import { OPTIONAL_APIS, codeOf, isOn, loadApis } from '#api/registry';
import type { Profile } from '#kernel';

interface Module {
  /** What a handset must have for the module's classes to exist. */
  readonly api?: OptionalApi;
  readonly exports: Readonly<Record<string, unknown>>;
}

/** What a TypeScript midlet imports, by name. */
export type Modules = ReadonlyMap<string, Module>;

export const MIDP: Module['exports'] = Object.freeze({ ...midp });

/** Loads those of the named modules that exist. */
export async function loadModules(names: readonly string[]): Promise<Modules> {
  const modules = new Map<string, Module>([['softkey/midp', { exports: MIDP }]]);
  const apis = OPTIONAL_APIS.filter(({ module }) => names.includes(module) && !modules.has(module));
  await loadApis(apis);
  for (const api of apis)
    modules.set(api.module, { api, exports: Object.freeze({ ...codeOf(api)!.exports }) });
  return modules;
}

export function apiClassesOn(profile: Profile): ApiClasses {
  return {
    find(name) {
      const found = findApiClass(name.replaceAll('.', '/'), profile);
      return found && { type: found.implementation };
    },
    nameOf: (type) => apiNameOf(type)?.replaceAll('/', '.'),
  };
}

/** A module as a handset has it. As in Java, a class of an absent API fails only where it is used. */
export function moduleOn(profile: Profile, name: string, modules: Modules): object {
  const module = modules.get(name);
  if (module === undefined) throw new NoClassDefFoundError(`There is no module ${name}`);
  const { api, exports } = module;
  if (api === undefined || isOn(api, profile)) return exports;
  const absent = {};
  for (const each of Object.keys(exports)) {
    Object.defineProperty(absent, each, {
      enumerable: true,
      get() {
        throw new NoClassDefFoundError(`${each} of ${name}: ${profile.id} does not have ${api.id}`);
      },
    });
  }
  return absent;
}
