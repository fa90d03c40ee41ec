import type { Suite } from '#suite/suite';
import type { Need, Usage } from '../code';
import type { CodeText } from '../code-text';
import { type ApiList, listingsOf } from '../lists';
import { MAKERS } from '../makers';
import { CallGraph, LINK_ERROR } from './call-graph';
import { isOwn, ownClass, parsed, unlessBroken } from './own-classes';

const packageOf = (name: string): string => name.slice(0, name.lastIndexOf('/') + 1);

/** The classes that neither name a maker's class nor expect one to be missing. */
function plainClasses({ files }: CodeText): Set<string> {
  const telling = new RegExp([LINK_ERROR.source, ...MAKERS.map(({ prefix }) => prefix)].join('|'));
  return new Set(
    files.filter(({ text }) => !telling.test(text)).map(({ path }) => path.slice(0, -'.class'.length)),
  );
}

/** What comes and goes with a class: its package, and the optional APIs that have it. */
function apisOf(className: string): (ApiList | string)[] {
  return [packageOf(className), ...listingsOf(className).flatMap(({ list }) => (list.packages ? list : []))];
}

/** The APIs that the code asks `Class.forName` about, and whether it reads the name of the handset. */
function probesOf(code: CodeText): { apis: Set<ApiList | string>; readsPlatform: boolean } {
  const probers = code.files.filter(({ text }) => text.includes('forName'));
  const strings = probers.flatMap(
    ({ bytes }) => unlessBroken(() => parsed(bytes)?.pool.references().strings) ?? [],
  );
  const names = strings.filter((text) => /^(javax|com|mmpp|net|org)\.[\w.]+$/.test(text));
  return {
    apis: new Set(names.flatMap((text) => apisOf(text.replaceAll('.', '/')))),
    readsPlatform: code.mentions(/microedition\.platform/),
  };
}

export function usageOf(suite: Suite, code: CodeText, isExact: boolean): Usage {
  const plain = isExact ? new Set() : plainClasses(code);
  const graph = new CallGraph(suite, (className) => plain.has(className), !isExact && code.isLarge);
  const probes = probesOf(code);
  const makerOf = (name: string): string | undefined =>
    MAKERS.find(({ prefix }) => name.startsWith(prefix))?.name;
  const reached = [...graph.classes].filter((name) => !isOwn(suite, name));
  const extended = new Set([...graph.classes].map((name) => ownClass(suite, name)?.parent));
  const isPortable = probes.readsPlatform || new Set(reached.flatMap((name) => makerOf(name) ?? [])).size > 1;
  const needOf = (name: string): Need => {
    if (!graph.classes.has(name) || apisOf(name).some((api) => probes.apis.has(api))) return 'optional';
    return isPortable && makerOf(name) !== undefined && !extended.has(name) ? 'conditional' : 'needed';
  };
  const classes = new Map(reached.map((name) => [name, needOf(name)]));
  for (const name of code.classNames)
    if (!classes.has(name) && !isOwn(suite, name)) classes.set(name, 'optional');
  return {
    classes,
    members: [...graph.members.values()].filter(({ owners }) =>
      owners.every((name) => classes.get(name) === 'needed'),
    ),
    floatingPoint: graph.floatingPoint,
  };
}
