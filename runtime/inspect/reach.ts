import type { OptionalApi } from '#api/optional-api';
import { OPTIONAL_APIS, apisOn } from '#api/registry';
import type { Profile } from '#kernel';
import type { Suite } from '#suite/suite';
import { codeTextOf } from './code-text';

/** The optional APIs that a suite may use on a handset, or on any. It errs towards too many. */
export function reachableApis(suite: Suite, profile?: Profile): OptionalApi[] {
  const present = profile ? apisOn(profile) : [...OPTIONAL_APIS];
  const code = codeTextOf(suite);
  // A name for `Class.forName` may be computed.
  if (code.mentions(/forName/)) return present;
  const named = code.apis;
  // A player's locator may be a file's, but no other API's.
  const [opensUrls, playsUrls] = [/Connector/, /createPlayer/].map((name) => code.mentions(name));
  const isImplied = ({ keywords, schemes }: OptionalApi): boolean =>
    keywords
      ? code.mentions(new RegExp(keywords.join('|'), 'i'))
      : schemes !== undefined && (opensUrls || (playsUrls && schemes.includes('file')));
  const reached = new Set(present.filter((api) => named.includes(api) || isImplied(api)));
  for (const { signatures } of reached) {
    for (const api of present)
      if (api.packages.some((name) => name !== api.addsTo && signatures.includes(`${name}/`)))
        reached.add(api);
  }
  return [...reached];
}
