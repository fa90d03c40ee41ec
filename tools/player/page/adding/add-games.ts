import { chooseDevice } from '#inspect/choose';
import { type Attributes, parseAttributes } from '#suite/attributes';
import { LIMITS, checkSize } from '#suite/limits';
import { type Bundle, openSuite } from '#suite/open';
import { SCRIPT_ATTRIBUTE, type Suite } from '#suite/suite';
import { summaryOf } from '../../contracts/game-summary';
import type { GameSummary } from '../../contracts/site';
import { sameBytes } from '#tools/states/stores';
import { addGame, bundleOf, games } from '../library';
import { type Notice, dismiss, show } from '../notices';
import { site, storage } from '../site';
import type { Found } from './found-files';

interface Jad {
  readonly file: Found;
  readonly bytes: Uint8Array;
  readonly attributes: Attributes;
  /** The last part of its MIDlet-Jar-URL. */
  readonly jarName: string;
  notice?: Notice;
}

/** JADs whose JAR has not been dropped yet. A page can neither look beside a file nor trust an old URL. */
let waiting: Jad[] = [];

const stemOf = (name: string): string => name.replace(/\.ja[dr]$/i, '').toLowerCase();
const isJad = ({ name }: Found): boolean => /\.jad$/i.test(name);

async function readJad(file: Found): Promise<Jad> {
  checkSize(file.name, 'the JAD', file.size, LIMITS.descriptorBytes);
  const bytes = await file.read();
  const attributes = parseAttributes(bytes, file.name);
  const jarName = (attributes.get('MIDlet-Jar-URL') ?? '').replace(/[?#].*/, '').replace(/.*[/\\]/, '');
  return { file, bytes, attributes, jarName };
}

function isNamedFor({ file, jarName }: Jad, jarFileName: string): boolean {
  return [file.name, jarName].map(stemOf).includes(stemOf(jarFileName));
}

function hasItsCode({ attributes, midlets, files }: Suite): boolean {
  const hasClass = midlets.some(({ className }) => files.has(`${className.replaceAll('.', '/')}.class`));
  return hasClass || attributes.has(SCRIPT_ATTRIBUTE);
}

/** The suite that a JAR makes with a JAD, or null if the JAD describes another game. Real JADs often misstate one fact. */
async function joined(bundle: Bundle, jad: Jad, alone: Suite | null): Promise<Suite | null> {
  const size = jad.attributes.get('MIDlet-Jar-Size') ?? String(bundle.jar.length);
  const name = jad.attributes.get('MIDlet-Name');
  if (alone !== null && name !== undefined && name !== alone.name && Number(size) !== bundle.jar.length)
    return null;
  const suite = await openSuite({ ...bundle, jad: jad.bytes });
  return hasItsCode(suite) ? suite : null;
}

/** The library's entry for the same JAR, with its files. */
async function twinOf(
  jar: Uint8Array,
  names: readonly (string | undefined)[],
): Promise<{ game: GameSummary; bundle: Bundle } | null> {
  for (const game of games.value) {
    const mayBeSame = game.jar
      ? game.jar.size === jar.length
      : game.file === undefined && names.includes(game.name);
    const bundle = mayBeSame ? await bundleOf(game) : undefined;
    if (bundle && sameBytes(bundle.jar, jar)) return { game, bundle };
  }
  return null;
}

/** Saves go by name and vendor. An entry that a JAD would rename stays, if it has any, so that they can be reached. */
async function mayReplace({ name, vendor }: GameSummary, suite: Suite): Promise<boolean> {
  if (name === suite.name && vendor === suite.vendor) return true;
  return (await storage.read('saves', ['stores', vendor, name])).length === 0;
}

/** Adds a JAR with the first of `jads` that describes it. The same JAR never gets a second entry. */
async function add(bundle: Bundle, jads: readonly Jad[]): Promise<GameSummary> {
  const opening = openSuite(bundle);
  const alone = await opening.catch(() => null);
  let described: Suite | null = null;
  for (const jad of jads) {
    described = await joined(bundle, jad, alone);
    if (described === null) continue;
    bundle = { ...bundle, jad: jad.bytes };
    waiting = waiting.filter((other) => other !== jad);
    if (jad.notice) dismiss(jad.notice);
    break;
  }
  const suite = described ?? (await opening);
  if (!hasItsCode(suite))
    throw new Error(`${bundle.fileName} lacks the class of its midlet, ${suite.midlets[0].className}.`);

  const twin = await twinOf(bundle.jar, [suite.name, alone?.name]);
  if (twin && (!bundle.jad || sameBytes(bundle.jad, twin.bundle.jad ?? null))) return twin.game;
  const id = twin && (await mayReplace(twin.game, suite)) ? twin.game.id : suite.hash;
  const choice = chooseDevice(suite, site.devices);
  const summary = summaryOf(id, suite, choice, site.devices);
  const game = {
    ...summary,
    needsTrial: !choice.isClear,
    jar: { name: bundle.fileName, size: bundle.jar.length },
  };
  await addGame(game, bundle);
  return game;
}

/** The JADs that may describe a JAR, likeliest first. Two files that came together may have any names. */
function jadsFor(jar: Found, files: readonly Found[]): Jad[] {
  const beside = files.filter(({ folder }) => folder === jar.folder);
  const isBeside = ({ file }: Jad): boolean => beside.includes(file);
  const named = waiting.filter(
    (jad) => isNamedFor(jad, jar.name) && (isBeside(jad) || !files.includes(jad.file)),
  );
  const ranked = named.sort((a, b) => Number(isBeside(b)) - Number(isBeside(a)));
  return ranked.length === 0 && beside.length === 2 ? waiting.filter(isBeside) : ranked;
}

/** Joins a JAD to a JAR that the library already has. */
async function joinToLibrary(jad: Jad): Promise<GameSummary | null> {
  for (const game of games.value.filter(({ file }) => file === undefined)) {
    const isCandidate =
      (game.jar && isNamedFor(jad, game.jar.name)) || game.name === jad.attributes.get('MIDlet-Name');
    const stored = isCandidate ? await bundleOf(game) : undefined;
    const joinedGame = stored && (await add({ jar: stored.jar, fileName: stored.fileName }, [jad]));
    if (!waiting.includes(jad)) return joinedGame!;
  }
  return null;
}

/** Adds each JAR to the library, with its JAD if it has one. A bad file is reported, and the rest go on. */
export async function addGames(
  files: readonly Found[],
  onProblem: (error: unknown) => void,
  onProgress: (done: number, total: number) => void,
): Promise<GameSummary[]> {
  const jads: Jad[] = [];
  for (const file of files.filter(isJad)) await readJad(file).then((jad) => jads.push(jad), onProblem);
  waiting = [...jads, ...waiting];

  const added = new Map<string, GameSummary>();
  const jars = files.filter((file) => !isJad(file));
  /** The JAR that each JAD was tried with, and whether that could be opened. */
  const tried = new Map<Jad, { name: string; opened: boolean }>();
  for (const [done, jar] of jars.entries()) {
    onProgress(done, jars.length);
    const candidates = jadsFor(jar, files);
    let opened = false;
    try {
      checkSize(jar.name, 'the JAR', jar.size, LIMITS.jarBytes);
      const game = await add({ jar: await jar.read(), fileName: jar.name }, candidates);
      added.set(game.id, game);
      opened = true;
    } catch (error) {
      onProblem(error);
    }
    for (const jad of candidates) tried.set(jad, { name: jar.name, opened });
  }

  for (const jad of waiting.filter((each) => jads.includes(each) || tried.has(each))) {
    const { file, jarName } = jad;
    const jar = tried.get(jad);
    const game = jar ? null : await joinToLibrary(jad).catch(onProblem);
    if (game) added.set(game.id, game);
    else if (jar?.opened)
      onProblem(`${file.name} does not describe ${jar.name}, so that was added without it.`);
    else if (jar === undefined && game === null) {
      const text = `${file.name} only describes a game. Add ${/\.jar$/i.test(jarName) ? jarName : 'its JAR'} too.`;
      if (jad.file.folder === '') show((jad.notice = { text, tone: 'error' }));
      else onProblem(text);
    }
  }
  return [...added.values()];
}
