import type { OptionalApi } from '#api/optional-api';
import { apisOn } from '#api/registry';
import type { Profile } from '#kernel';
import type { Suite } from '#suite/suite';
import { codeTextOf } from './code-text';

/** What opens a URL, whose scheme may be any API's. */
const OPENS_URLS = /Connector|createPlayer/;

/** The handset's optional APIs that a suite may use. It errs towards too many. */
export function reachableApis(suite: Suite, profile: Profile): OptionalApi[] {
  const present = apisOn(profile);
  const code = codeTextOf(suite);
  // A name for `Class.forName` may be computed.
  if (code.mentions(/forName/)) return present;
  const named = code.apis;
  const opensUrls = code.mentions(OPENS_URLS);
  const isImplied = ({ keywords, schemes }: OptionalApi): boolean =>
    keywords ? code.mentions(new RegExp(keywords.join('|'), 'i')) : opensUrls && schemes !== undefined;
  const reached = new Set(present.filter((api) => named.includes(api) || isImplied(api)));
  for (const { signatures } of reached) {
    for (const api of present)
      if (api.packages.some((name) => name !== api.addsTo && signatures.includes(`${name}/`)))
        reached.add(api);
  }
  return [...reached];
}
