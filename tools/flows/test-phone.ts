import type { HandsetSetup } from '#driver/session/handset';
import type { Installed, Instruments } from '#driver/session/program';
import type { Host } from '#kernel';
import { nodeHost } from '#tools/node/node-host';
import type { CasePhone } from './case';

/** How much of a midlet's output a test keeps, and how many suites a worker keeps compiled. */
const MAX_PRINTED = 1 << 20;
const MAX_SUITES = 16;
/** How much of that output a failure message shows. */
const LAST = { lines: 10, characters: 2000 };

/** The end of what midlets have printed, on either stream. */
export class Printed {
  #text = '';

  add(text: string): void {
    this.#text += text;
    if (this.#text.length > MAX_PRINTED * 2) this.#text = this.text;
  }

  get text(): string {
    return this.#text.slice(-MAX_PRINTED);
  }

  /** The lines about the output that end a failure message. There are none if nothing was printed. */
  lastLines(): string[] {
    const lines = this.#text.slice(-LAST.characters).trimEnd().split('\n').slice(-LAST.lines);
    return lines.join('') === '' ? [] : ['The last that it printed:', ...lines.map((line) => `  ${line}`)];
  }
}

const suites = new Map<string, Installed>();

/** Compiled code is kept by a suite's identity, which does not survive a message between threads. */
function sameAsBefore(suite: Installed): Installed {
  const key = JSON.stringify([suite.hash, suite.builtIn, [...suite.attributes]]);
  const known = suites.get(key) ?? suite;
  suites.delete(key);
  if (suites.set(key, known).size > MAX_SUITES) suites.delete(suites.keys().next().value!);
  return known;
}

/** Sets up a phone for a test: its own storage, with the saves it starts from, and its output kept. */
export async function testPhone(
  phone: CasePhone & Instruments,
  printed: Printed,
  parts: Partial<Host> = {},
): Promise<HandsetSetup> {
  const host = nodeHost({ ...parts, print: (text) => printed.add(text) });
  if (phone.saves !== undefined)
    (await import('#saves/archive')).importSaves(
      host.storage,
      phone.saves.bytes,
      phone.suite,
      phone.saves.path,
    );
  const suite = sameAsBefore(phone.suite);
  const folder = process.env.SOFTKEY_COVERAGE;
  const coverage = folder
    ? (await import('#tools/coverage/recording')).recordingOf(folder, suite)
    : undefined;
  return { ...phone, suite, host, coverage };
}

/** Under `softkey coverage` or `--coverage`, keeps what this thread's phones have reached so far. */
export async function saveCoverage(): Promise<void> {
  if (process.env.SOFTKEY_COVERAGE) (await import('#tools/coverage/recording')).saveRecordings();
}
