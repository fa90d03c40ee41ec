import { OPTIONAL_APIS, loadApis } from '#api/registry';
import { WaitingLoops } from '#jvm/ir/waiting-loops';
import { ClassLoader } from '#jvm/link/class-loader';
import { JavaClass } from '#jvm/link/java-class';
import type { JavaMethod } from '#jvm/link/members';
import type { Profile } from '#kernel';
import { InputError } from '#kernel/input-error';
import { SCRIPT_ATTRIBUTE, type Suite } from '#suite/suite';
import { decodeText } from '#suite/text';
import { readUserFile } from '#tools/node/files';
import { JobWorker } from '#tools/node/job-worker';
import type { ProjectFiles } from '#tools/node/new-project';
import { analyse } from './analysis/analyses';
import { MIDLET } from './analysis/constructors';
import { ApiDeclarations } from './api-declarations';
import { decompile } from './decompile/decompile';
import { inlineAccessors } from './decompile/idioms';
import { Comments } from './emit/comments';
import { writeSources } from './emit/sources';
import type { OriginalJobs } from './original';
import { Program, type Remark } from './program';

export interface Port {
  /** Its TypeScript, not yet formatted, by path under `src`. */
  readonly files: Map<string, string>;
  /** The suite's midlets that can start, each with its export from `main.ts`. */
  readonly midlets: (Suite['midlets'][number] & { readonly export: string })[];
  /** A flow that holds it to the original's screens. */
  readonly flow: ProjectFiles;
  readonly classes: number;
  readonly methods: number;
  readonly remarks: Remark[];
}

/** A JAR may bring its own copy of an API that its handset lacks. Every other API is there, as it is for any script. */
function loaderOf(suite: Suite, profile: Profile): ClassLoader {
  const brings = (packages: readonly string[]): boolean =>
    [...suite.files.keys()].some((path) =>
      packages.some((name) => path.startsWith(`${name}/`) && !path.includes('/', name.length + 1)),
    );
  const apis = OPTIONAL_APIS.filter(({ id, packages }) => profile.apis.includes(id) || !brings(packages)).map(
    ({ id }) => id,
  );
  return new ClassLoader(suite, {
    ...profile,
    midp: brings(['javax/microedition/lcdui/game']) ? profile.midp : '2.0',
    apis,
  });
}

/** Ports a Java suite, as it runs on a handset, to TypeScript. */
export async function portSuite(suite: Suite, profile: Profile): Promise<Port> {
  if (suite.attributes.has(SCRIPT_ATTRIBUTE))
    throw new InputError(`${suite.name} is written in TypeScript already`);
  const worker = new JobWorker<OriginalJobs>('original');
  // The search starts before it is known to be needed, since the other core would be idle.
  const original = { opening: worker.run(0, 'open', suite, profile), search: worker.run(0, 'search') };
  void Promise.allSettled(Object.values(original));
  try {
    return await translate(suite, profile, original);
  } finally {
    await worker.close();
  }
}

async function translate(
  suite: Suite,
  profile: Profile,
  original: { opening: ReturnType<OriginalJobs['open']>; search: ReturnType<OriginalJobs['search']> },
): Promise<Port> {
  await loadApis(OPTIONAL_APIS);
  const program = new Program(loaderOf(suite, profile), new ApiDeclarations());
  const classOf = ({ className }: Suite['midlets'][number]): JavaClass | undefined =>
    program.classOf(`L${className.replaceAll('.', '/')};`);
  const midlets = [...new Map(suite.midlets.map((each) => [classOf(each), each]))].filter(
    ([type]) =>
      type?.file &&
      !type.isAbstract &&
      type.ancestors.has(type.loader.load(MIDLET)) &&
      type.methods.has('<init>.()V'),
  );
  if (midlets.length === 0) throw new InputError(`${suite.name} has no MIDlet that can be started`);
  const types = midlets.map(([type]) => type!);

  const waitingLoops = new WaitingLoops();
  const stateMachines = [...program.routines.values()].filter((routine) =>
    decompile(routine, program, waitingLoops),
  );
  inlineAccessors(program);
  const analyses = analyse(
    program,
    types.map(({ methods }) => methods.get('<init>.()V')!),
  );
  const opening = await original.opening;
  const throws = analyses.checks.skipsHandlers ? await original.search : opening.throws;
  for (const { method, body } of program.routines.values())
    analyses.checks.addThrowing(body, throws.get(method.title) ?? new Set());
  const comments = new Map(
    [...(suite.sourcePaths ?? [])].map(([name, path]) => [
      name,
      new Comments(decodeText(readUserFile(path)).replace(/\r\n?/g, '\n')),
    ]),
  );
  const sources = writeSources(analyses, types, (type) =>
    comments.get(`${type.packageName}${type.file!.sourceFile}`),
  );
  const lost = [...suite.files.keys()]
    .filter((path) => path.endsWith('.class'))
    .map((path) => [path, program.loader.tryLoad(path.slice(0, -'.class'.length))] as const);
  const placeOf = (method: JavaMethod): string =>
    `${method.qualifiedName} in src/${sources.pathOf(method.owner)}`;
  const remarks = [
    ...stateMachines.map(({ method }) => ({
      place: placeOf(method),
      text: 'Its jumps have no structure, so it is a state machine.',
    })),
    ...lost.flatMap(([place, found]) =>
      found instanceof JavaClass
        ? []
        : { place, text: `It is left out, since it cannot be loaded: ${found.getMessage()}` },
    ),
    ...[...program.routines.keys()]
      .filter(
        (method) => analyses.blocking.isAsync(method) && program.familyOf(method).api?.owner.parent === null,
      )
      .map((method) => ({ place: placeOf(method), text: 'It blocks, and the API cannot await it.' })),
    ...program.remarks,
  ];
  return {
    files: sources.files,
    flow: opening.flow,
    midlets: midlets.map(([, each], at) => ({ ...each, export: sources.exports[at] })),
    classes: program.classes.length,
    methods: program.routines.size,
    remarks,
  };
}
