import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { InputError } from '#kernel/input-error';
import { SCRIPT_ATTRIBUTE, type Suite } from '#suite/suite';
import { decodeText } from '#suite/text';
import { readUserFile } from '#tools/node/files';

export function isScript(suite: Suite): boolean {
  return suite.attributes.has(SCRIPT_ATTRIBUTE);
}

/** A script's source map for an inspector: it names the author's files by their full paths, and holds their text. */
export function inspectorMapOf({ name, attributes, files, sourcePaths }: Suite): string {
  if (sourcePaths === undefined)
    throw new InputError(`${name}: to debug a TypeScript midlet, name its folder or its .ts file`);
  const map = JSON.parse(decodeText(files.get(`${attributes.get(SCRIPT_ATTRIBUTE)}.map`)!)) as {
    sources: string[];
  };
  const paths = map.sources.map((source) => sourcePaths.get(source)!);
  return JSON.stringify({
    ...map,
    sources: paths.map((path) => pathToFileURL(path).href),
    sourcesContent: paths.map((path) => (existsSync(path) ? decodeText(readUserFile(path)) : null)),
  });
}
