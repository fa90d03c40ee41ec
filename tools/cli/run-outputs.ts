import { SoundError } from '#audio/sound-error';
import type { SynthesiserFactory } from '#audio/types';
import type { GifWriter } from '#driver/capture/gif';
import type { Session } from '#driver/session/session';
import type { Step } from '#driver/steps/steps';
import { type Host, InputError, type SoundEvent } from '#kernel';
import { checkOutputs, noteInput, readUserFile, writeUserFile } from '#tools/node/files';
import { nameInFlow } from '#tools/node/open-device';
import { Spool } from '#tools/node/spool';
import type { Timeline } from '#tools/states/timeline';
import manifest from '../../package.json' with { type: 'json' };
import type { RunOptions } from './run';

const FILE_OPTIONS = ['report', 'screenshot', 'gif', 'wav', 'record', 'har', 'saveState'] as const;

function refuseLongTraffic(path: string): never {
  throw new InputError(
    `${path}: it holds only the newest traffic and cannot be replayed, since the run passed 10,000 connections or 32 MB of data. Record a shorter run.`,
  );
}

function refuseLongSound(path: string): never {
  throw new InputError(
    `${path}: a WAV file holds at most 4 GB, which is 13.5 hours in mono or 6.7 in stereo. Make the run shorter.`,
  );
}

async function openSoundFont(path: string): Promise<SynthesiserFactory> {
  const { MAX_SOUNDFONT_BYTES, loadSoundFont } = await import('#audio/synth/soundfont');
  try {
    return await loadSoundFont(readUserFile(path, MAX_SOUNDFONT_BYTES, 'a SoundFont'));
  } catch (error) {
    throw error instanceof SoundError ? new InputError(`${path}: ${error.message}`) : error;
  }
}

/** The files that the options of a headless run ask for. */
export class RunOutputs {
  /** For the host. It is absent unless the sound is wanted. */
  readonly sound: Host['sound'];
  readonly #sounds: SoundEvent[] = [];
  /** Where the run began, which is not the launch if it began at a state. */
  #start = { time: 0, inputs: 0 };
  #synthesiser: SynthesiserFactory | undefined;
  #animation: { readonly writer: GifWriter; readonly spool: Spool; stop(): void } | null = null;

  constructor(
    private readonly midlet: string,
    private readonly options: RunOptions,
  ) {
    this.sound =
      options.wav === undefined
        ? undefined
        : (event) => void this.#sounds.push({ ...event, time: event.time - this.#start.time });
  }

  /** Refuses a file that cannot be written before the run, not after it. */
  async check(steps: readonly Step[], span: number): Promise<void> {
    if (steps.length > 0) (await import('#driver/steps/check-steps')).filesReadBy(steps).forEach(noteInput);
    const { wav, soundfont } = this.options;
    if (soundfont !== undefined && wav === undefined) throw new InputError('--soundfont needs --wav');
    if (soundfont !== undefined) this.#synthesiser = await openSoundFont(soundfont);
    if (wav !== undefined && span > (await import('#audio/wav-file')).longestWav(1)) refuseLongSound(wav);
    checkOutputs(FILE_OPTIONS.flatMap((name) => this.options[name] ?? []).map((path) => ({ path })));
  }

  async follow({ now, log, handsets }: Session): Promise<void> {
    const [handset] = handsets;
    this.#start = { time: now, inputs: log.length };
    for (const each of handsets) each.resendSound();
    if (this.options.gif === undefined) return;
    const [writer, spool] = [new (await import('#driver/capture/gif')).GifWriter(), new Spool()];
    const addFrame = (): void => {
      writer.add(handset.picture(), handset.phone.now - now);
      spool.add(writer.take());
    };
    writer.add(handset.picture(), 0);
    handset.onFrame.add(addFrame);
    this.#animation = { writer, spool, stop: () => handset.onFrame.delete(addFrame) };
  }

  /** Takes the run as it stands, and gives a function that writes it, with any errors that have come since. */
  async capture(session: Session, timeline: Timeline | undefined): Promise<() => Promise<void>> {
    const {
      report,
      screenshot,
      gif,
      wav,
      record,
      har,
      keepCredentials,
      state: from,
      saveState,
    } = this.options;
    const [handset] = session.handsets;
    const start = this.#start;
    const time = Math.max(0, handset.time - start.time);
    const writes: (() => unknown)[] = [];
    if (report !== undefined) {
      const state = handset.report();
      writes.push(() =>
        writeUserFile(
          report,
          `${JSON.stringify({ ...state, errors: handset.errors, requests: handset.report().requests }, null, 2)}\n`,
        ),
      );
    }
    if (screenshot !== undefined) {
      const png = (await import('#tools/node/png')).encodePng(handset.picture());
      writes.push(() => writeUserFile(screenshot, png));
    }
    if (record !== undefined) {
      const log = session.log.slice(start.inputs).map((each) => ({ ...each, time: each.time - start.time }));
      const steps = (await import('#driver/steps/recording')).stepsOfLog(log, session.now - start.time);
      const device = this.options.device ?? nameInFlow(handset);
      const setup = { ...this.options, midlet: this.midlet, device: from === undefined ? device : undefined };
      writes.push(async () => (await import('#tools/flows/flow-writer')).writeFlow(record, setup, steps));
    }
    if (saveState !== undefined) {
      const file = await (await import('#tools/states/headless/save-state')).stateFileOf(timeline!);
      writes.push(() => writeUserFile(saveState, file));
    }
    if (har !== undefined) {
      const settings = {
        epoch: session.kernel.epoch,
        version: manifest.version,
        keepCredentials,
        forgotten: handset.forgottenConnections,
      };
      const text = (await import('#tools/flows/har')).harText(handset.connections, settings);
      writes.push(() => writeUserFile(har, text));
    }
    if (this.#animation !== null) {
      const { writer, spool } = this.#animation;
      this.#animation.stop();
      spool.add(writer.finish(time));
      writes.push(() => writeUserFile(gif!, spool));
    }
    if (wav !== undefined) {
      writes.push(async () => {
        const pieces = await (
          await import('#audio/wav-file')
        ).renderWav(this.#sounds, time, this.#synthesiser);
        writeUserFile(wav, pieces ?? refuseLongSound(wav));
      });
    }
    if (
      har !== undefined &&
      (handset.forgottenConnections > 0 || handset.connections.some(({ transfers }) => transfers === null))
    )
      writes.push(() => refuseLongTraffic(har));
    return async () => {
      for (const write of writes) await write();
    };
  }

  close(): void {
    this.#animation?.spool.close();
  }
}
