import type { OptionalApi } from '#api/optional-api';
import { apisOn } from '#api/registry';
import type { Profile } from '#kernel';
import { SCRIPT_ATTRIBUTE, type Suite } from '#suite/suite';

/** What opens a URL, whose scheme may be any API's. */
const OPENS_URLS = /Connector|createPlayer/;

/** A suite's code as text. Names stand in a class file in UTF-8, so a search finds them without a parse. */
function codeTexts({ attributes, files }: Suite): string[] {
  const script = attributes.get(SCRIPT_ATTRIBUTE);
  const isCode = (path: string): boolean =>
    script === undefined ? path.endsWith('.class') : path === script;
  const decoder = new TextDecoder();
  return [...files.keys()].filter(isCode).map((path) => decoder.decode(files.get(path)));
}

/** The handset's optional APIs that a suite may use. It errs towards too many. */
export function reachableApis(suite: Suite, profile: Profile): OptionalApi[] {
  const present = apisOn(profile);
  const texts = codeTexts(suite);
  // A name for `Class.forName` may be computed.
  if (texts.some((text) => text.includes('forName'))) return present;
  const isNamedIn = (text: string, { packages }: OptionalApi): boolean =>
    packages.some((name) => text.includes(`${name}/`));
  const opensUrls = texts.some((text) => OPENS_URLS.test(text));
  const reached = new Set(
    present.filter(
      (api) =>
        (opensUrls && api.schemes !== undefined) ||
        texts.some((text) => isNamedIn(text, api) || text.includes(api.module)),
    ),
  );
  for (const { signatures } of reached) {
    for (const api of present) if (isNamedIn(signatures, api)) reached.add(api);
  }
  return [...reached];
}
