// The optional APIs, and the code of those that have been loaded.
import type { Profile } from '#kernel';
import type { ApiCode, OptionalApi } from './optional-api';
import * as descriptors from './optional/descriptors';

export const OPTIONAL_APIS: readonly OptionalApi[] = Object.values(descriptors);

const loaded = new Map<OptionalApi, ApiCode>();
let onLoad: (code: ApiCode) => void = () => {};

/** Whether a handset has an API's classes. */
export function isOn(api: OptionalApi, profile: Profile): boolean {
  return api.isEverywhere === true || profile.apis.includes(api.id);
}

export function apisOn(profile: Profile): OptionalApi[] {
  return OPTIONAL_APIS.filter((api) => isOn(api, profile));
}

/** The phone cannot wait for code, so this must be done before a launch. */
export async function loadApis(apis: readonly OptionalApi[]): Promise<void> {
  // One at a time, because jest cannot link two modules at once.
  for (const api of apis) {
    if (loaded.has(api)) continue;
    const code = await api.load();
    onLoad(code);
    loaded.set(api, code);
  }
}

export function codeOf(api: OptionalApi): ApiCode | undefined {
  return loaded.get(api);
}

/** Applies `action` to the code of each API that is loaded, now or later. There can be one such action. */
export function forEveryLoadedApi(action: (code: ApiCode) => void): void {
  onLoad = action;
  for (const code of loaded.values()) action(code);
}
