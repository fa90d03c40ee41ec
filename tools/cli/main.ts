import { Command, CommanderError } from 'commander';
import { statusOf } from './status';
import manifest from '../../package.json' with { type: 'json' };
import * as value from './option-values';

const MIDLET = 'a built-in name, a folder of TypeScript or Java, a .ts, .java, .jar or .jad file, or a URL';
const DEVICE = 'a handset from `softkey devices`, or a profile of your own';
const DEBUG = 'wait on loopback for a Java debugger (default: 5005), or for an inspector (9229)';
const TRUST = "the data folder with the roots to trust and the downloads (default: the user's)";

/** Adds the settings of the handset and the suite, which the command gets under their names in a flow. */
function withSettings(command: Command): Command {
  return command
    .option('--screen <WxH>', "change the handset's screen, such as 208x208")
    .option('--heap <size>', "change the handset's heap, such as 3MB")
    .option('--property <key=value>', 'set a system property, such as microedition.locale=de-DE', value.pair)
    .option('--attribute <key=value>', 'set an attribute, as if it stood in the JAD', value.pair)
    .hook('preAction', () => {
      command.setOptionValue('properties', command.getOptionValue('property'));
      command.setOptionValue('attributes', command.getOptionValue('attribute'));
    });
}

/** Each command's code is loaded only when it runs. */
function commands(finish: (status: number) => void): Command {
  const program = new Command('softkey')
    .description(manifest.description)
    .version(manifest.version)
    .exitOverride();
  program.configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, 'softkey:')) });

  withSettings(program.command('run'))
    .description('play a midlet in the browser, or run it on phone time with --headless')
    .argument('<midlet>', MIDLET)
    .option('--device <id|file.json>', `${DEVICE} (default: one that suits the midlet)`)
    .option('--headless', 'no window and no waiting')
    .option('--steps <yaml>', "steps to play first, such as '[{wait: 6s}, {select: Start Game}]'")
    .option(
      '--for <time>',
      'phone time to run after the steps (default: 10s without steps, 0 with)',
      value.duration,
    )
    .option('--seed <n>', 'seeds all randomness', value.seed)
    .option('--date <iso>', "the phone's date at launch (headless default: 2007-06-15T12:00)", value.date)
    .option(
      '--cpu <factor>',
      "multiplies the handset's speed, or `ideal`: only drawing and waiting take time",
      value.cpuFactor,
    )
    .option('--data <dir>', 'where record stores persist (default: your data folder; memory when headless)')
    .option('--entry <name>', 'which midlet of a suite (default: MIDlet-1)')
    .option('--network', 'let the midlet reach the real network')
    .option('--har <file.har>', "save the run's network traffic, without its credentials")
    .option('--keep-credentials', 'leave passwords, tokens and what the midlet sent in the HAR file')
    .option('--replay <file.har>', 'answer requests as a HAR file recorded them')
    .option('--screenshot <file.png>', 'save the last frame')
    .option('--report <file.json>', 'save the report')
    .option('--gif <file.gif>', 'save the whole run as an animation')
    .option('--wav <file.wav>', 'save the sound of the whole run')
    .option('--soundfont <file.sf2>', 'play the MIDI in --wav on these instruments')
    .option('--record <file.flow.yaml>', "save the run's input as a flow")
    .option('--state <file>', 'start from a save state, on its handset')
    .option('--save-state <file>', 'write a save state at the end')
    .option('--profile', 'show where phone time goes, and plot the frame times')
    .option('--debug [port]', DEBUG, value.wholeNumber(0, 65535))
    .option('--port <n>', "the player's port on loopback", value.wholeNumber(0, 65535))
    .option('--no-open', 'print the address of the player without opening a browser')
    .action(async (midlet, options) => finish(await (await import('./run')).run(midlet, options)));

  program
    .command('pack')
    .description('write a JAD and a JAR, or with --web a static site')
    .argument('[midlet]', `${MIDLET}; with --web also a folder of games, or nothing`)
    .requiredOption('--out <dir>', 'the folder to write to')
    .option('--device <id|file.json>', 'check that it fits this handset; with --web, play on it')
    .option('--sign <key.pem>', 'sign the JAR with this RSA key')
    .option('--cert <cert.pem>', "the key's certificate, and then the rest of its chain")
    .option('--web', 'write a site that plays the midlet, also offline')
    .option('--force', 'replace files in the folder that pack did not make, and a JAD that is the input')
    .option('--data <dir>', TRUST)
    .action(async (midlet, options) => finish(await (await import('./pack')).pack(midlet, options)));

  program
    .command('devices')
    .description('list the handsets')
    .option('--json', 'print their whole profiles')
    .action(async (options) => finish(await (await import('./devices')).devices(options)));

  program
    .command('inspect')
    .description("show a midlet's attributes and contents, the APIs it needs, and the handsets it fits")
    .argument('<midlet>', MIDLET)
    .option('--json', 'print it as JSON')
    .option('--data <dir>', TRUST)
    .action(async (midlet, options) => finish(await (await import('./inspect')).inspect(midlet, options)));

  program
    .command('test')
    .description('run flows (*.flow.yaml) on their handsets')
    .argument('[path...]', 'flows, or folders to search (default: this folder)')
    .option('-u, --update', 'write missing and changed screenshots')
    .option('--device <id>', "run on these handsets instead of each flow's own", value.list)
    .option('--midlet <midlet>', 'test another build against the same screenshots')
    .option('-g, --grep <text>', 'run only the cases whose flow or handset has this in its name')
    .option('--var <name=value>', "replace the value of a flow's variable; may repeat", value.pair)
    .option('--shard <i/n>', 'run one of n equal parts of the cases', value.shard)
    .option('--watch', 'run again when a flow or a midlet changes')
    .option(
      '--workers <n>',
      'how many cases run at once (default: one for each core)',
      value.wholeNumber(1, 256),
    )
    .option('--timeout <time>', 'real time after which a case fails (default: 5m)', value.duration)
    .option('--results <dir>', 'where the frames of failures go', 'softkey-results')
    .option('--junit <file>', 'write JUnit XML')
    .option('--html <dir>', 'write a report that opens from disk')
    .option(
      '--coverage <dir>',
      'write the lines and branches that the flows reach, as lcov.info and index.html',
    )
    .option('--debug [port]', `run one case, and ${DEBUG}`, value.wholeNumber(0, 65535))
    .action(async (paths, options) => finish(await (await import('./test')).test(paths, options)));

  program
    .command('coverage')
    .description('run a command, and report the code that its flows and tests reach')
    .argument('<command...>', 'after --, such as: -- npm test')
    .option('--out <dir>', 'the folder for lcov.info and index.html', 'softkey-results/coverage')
    .action(async (words, options) => finish(await (await import('./coverage')).coverage(words, options)));

  withSettings(program.command('monkey'))
    .description(
      'play under the guidance of coverage, and shrink a crash, deadlock or freeze to a minimal flow',
    )
    .argument('<midlet>', MIDLET)
    .option('--device <id|file.json>', DEVICE)
    .option('--for <time>', 'phone time to play, over all branches (default: 1h)', value.duration)
    .option('--workers <n>', 'how many threads play (default: one for each core)', value.wholeNumber(1, 256))
    .option('--seed <n>', 'seeds the play and the midlet', value.seed)
    .option('--entry <name>', 'which midlet of a suite')
    .option('--out <file.flow.yaml>', 'where to write the shrunk failure')
    .action(async (midlet, options) => finish(await (await import('./monkey')).monkey(midlet, options)));

  const saves = program.command('saves').description("list, export and import a suite's record stores");
  const DATA = "the data folder (default: the user's, which the player uses)";
  saves
    .command('list')
    .description('list the record stores of one suite, or of all')
    .argument('[midlet]', MIDLET)
    .option('--data <dir>', DATA)
    .option('--json', 'print them as JSON')
    .action(async (midlet, options) => finish(await (await import('./saves')).list(midlet, options)));
  saves
    .command('export')
    .description("write a suite's record stores to one file")
    .argument('<midlet>', MIDLET)
    .argument('<file>', 'the file to write')
    .option('--data <dir>', DATA)
    .action(async (midlet, file, options) =>
      finish(await (await import('./saves')).exportFile(midlet, file, options)),
    );
  saves
    .command('import')
    .description("put exported stores, or another emulator's, in place of those with the same names")
    .argument('<midlet>', MIDLET)
    .argument(
      '<file>',
      'a file that export wrote, or the folder, zip or file of J2ME Loader, FreeJ2ME(-Plus) or KEmulator',
    )
    .option('--data <dir>', DATA)
    .action(async (midlet, file, options) =>
      finish(await (await import('./saves')).importFile(midlet, file, options)),
    );

  withSettings(program.command('corpus'))
    .description('play every JAR in a folder, and write a table, games.json and a page of their pictures')
    .argument('<dir>', 'the folder to search')
    .option('--out <dir>', 'the folder to write to', 'softkey-results/corpus')
    .option('--device <id|file.json>', `${DEVICE} (default: one that suits each)`)
    .option('--for <time>', 'phone time of keys for each (default: 1m)', value.duration)
    .option('--seed <n>', 'seeds the keys and the midlets', value.seed)
    .option('--shard <i/n>', 'play one of n equal parts of the JARs', value.shard)
    .option(
      '--workers <n>',
      'how many games run at once (default: one for each core)',
      value.wholeNumber(1, 256),
    )
    .option(
      '--timeout <time>',
      'real time after which a game fails (default: 1m more than --for)',
      value.duration,
    )
    .action(async (folder, options) => finish(await (await import('./corpus')).corpus(folder, options)));

  program
    .command('new')
    .description('make a project with a midlet, a flow and a jest test')
    .argument('<dir>', 'a new or empty folder')
    .option('--java', 'a Java project with a flow')
    .action(async (folder, options) => finish(await (await import('./new')).newProject(folder, options)));

  program
    .command('port')
    .description('write a Java midlet as a TypeScript project')
    .argument('<midlet>', 'a JAR, a JAD, a folder of Java, or a URL')
    .requiredOption('--out <dir>', 'a new or empty folder')
    .option('--device <id|file.json>', `${DEVICE} (default: one that suits the midlet)`)
    .action(async (midlet, options) => finish(await (await import('./port')).port(midlet, options)));

  withSettings(program.command('compare'))
    .description('play the same input on two builds, and stop at the first frame or output that differs')
    .argument('<first>', MIDLET)
    .argument('<second>', 'another build of it, such as its port')
    .option('--device <id|file.json>', `${DEVICE} (default: one that suits the first)`)
    .option('--for <time>', 'phone time to play (default: 1m)', value.duration)
    .option('--seed <n>', 'seeds the play and the midlets', value.seed)
    .option('--entry <name>', 'which midlet of the suites')
    .option('--out <file.flow.yaml>', 'where to write the flow that shows a difference')
    .action(async (first, second, options) =>
      finish(await (await import('./compare')).compare(first, second, options)),
    );

  program
    .command('stubs')
    .description("write the API's Java classes, with no code, for an IDE to compile against")
    .argument('<file.jar>', 'the file to write')
    .option('--device <id|file.json>', "only this handset's classes (default: those of every API)")
    .action(async (file, options) => finish(await (await import('./stubs')).stubs(file, options)));

  return program;
}

/** Runs a command line and gives its exit status. */
export async function main(words: string[]): Promise<number> {
  let status = 0;
  try {
    await commands((result) => (status = result)).parseAsync(words, { from: 'user' });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    return statusOf(error);
  }
}
