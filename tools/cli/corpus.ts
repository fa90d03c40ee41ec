import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Settings } from '#driver/session/settings';
import { type SheetEntry, contactSheet } from '#driver/capture/contact-sheet';
import { Session } from '#driver/session/session';
import { survey } from '#driver/monkey/survey';
import { InputError } from '#kernel/input-error';
import { printable } from '#suite/text';
import { bundlesIn } from '#tools/node/bundles-in';
import { periodicYield, nodeHost } from '#tools/node/node-host';
import { columns } from './columns';
import { CorpusFolder, PER_SHEET } from './corpus-folder';
import { loadDevice, setUp } from '#tools/node/open-device';
import { loadMidlet } from '#tools/node/open-midlet';
import { scriptGuard } from '#tools/node/script-guard';
import { Interrupted, say, watchForInterrupt } from '#tools/node/terminal';

export interface CorpusOptions extends Settings {
  readonly out: string;
  readonly device?: string;
  readonly for?: number;
  readonly seed?: number;
}

interface Row extends SheetEntry {
  readonly cells: string[];
}

const DEFAULT_SPAN_MS = 60_000;
const HEADING = ['JAR', 'HANDSET', 'RESULT', 'FRAMES', 'FIRST SCREEN MS', 'TIMES REAL TIME', 'FIRST ERROR'];

function gamesIn(folder: string): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`${folder}: no such folder`);
  const names = bundlesIn(folder);
  if (names.length === 0) throw new InputError(`${folder}: it holds no JAR`);
  return names;
}

async function play(
  folder: string,
  name: string,
  options: CorpusOptions,
  yieldToHost: () => Promise<void> | void,
): Promise<Row> {
  const row = (
    result: string,
    device: string,
    figures: string[],
    error: string,
    pictures: Row['pictures'],
  ): Row => ({
    caption: `${name} · ${device} · ${result}`,
    failed: result !== 'ok',
    pictures,
    cells: [name, device, result, ...figures, error].map((cell) =>
      printable(cell.replace(/\s+/g, ' ')).slice(0, 200),
    ),
  });
  const began = performance.now();
  try {
    const { suite, profile } = await setUp(await loadMidlet(join(folder, name)), options);
    const session = await Session.start({
      phones: [{ suite, profile, host: nodeHost({ print() {} }) }],
      seed: options.seed,
      yieldToHost,
      guard: scriptGuard([{ suite }]),
    });
    let firstScreen = '-';
    const { pictures, drew } = await survey(
      session,
      options.for ?? DEFAULT_SPAN_MS,
      () => (firstScreen = (performance.now() - began).toFixed(0)),
    );
    const [{ errors, frames, phone }] = session.handsets;
    const result = phone.state === 'failed' ? 'failed' : errors.length > 0 ? 'threw' : drew ? 'ok' : 'blank';
    const speed = (session.now / (performance.now() - began)).toFixed(0);
    return row(
      result,
      profile.id,
      [String(frames), firstScreen, speed],
      errors[0]?.stack.split('\n', 2).join(' ') ?? '',
      pictures,
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return row('refused', '-', ['-', '-', '-'], error.message, []);
  }
}

/** `softkey corpus`. The network is always off, and nothing is saved. */
export async function corpus(folder: string, options: CorpusOptions): Promise<number> {
  const names = gamesIn(folder);
  if (options.device !== undefined) await loadDevice(options.device);
  const lettering = await loadDevice('nokia-6300');
  const yieldToHost = periodicYield(watchForInterrupt());
  const out = new CorpusFolder(options.out, Math.ceil(names.length / PER_SHEET));
  const table = [HEADING];
  let sheet: Row[] = [];
  const writeSheet = (): void => {
    out.write(
      columns(table),
      sheet.length > 0 ? contactSheet(sheet, lettering, nodeHost({ print() {} })) : null,
    );
    sheet = [];
  };
  try {
    for (const name of names) {
      const row = await play(folder, name, options, yieldToHost);
      say(`${table.push(row.cells) - 1}/${names.length} ${row.caption}`);
      if (sheet.push(row) === PER_SHEET) writeSheet();
    }
  } catch (error) {
    if (!(error instanceof Interrupted)) throw error;
  }
  writeSheet();
  const text = columns(table);
  const sound = table.filter(([, , result]) => result === 'ok').length;
  process.stdout.write(
    `${text}\n${sound} of ${table.length - 1} drew and threw nothing. The contact sheets are in ${options.out}.\n`,
  );
  return sound === names.length ? 0 : 1;
}
