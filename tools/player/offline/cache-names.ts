// The sites of one origin share its caches, so each name holds the site's path.

/** The page and the files of the release that is installed. */
export function siteCacheName(scope: string): string {
  return `softkey ${scope}`;
}

/** The worker builds that save states were made with. */
export function keptCacheName(scope: string): string {
  return `softkey kept ${scope}`;
}
