import { decode } from 'cborg/extended';
import type { Installed } from '#driver/session/program';
import { formatDuration } from '#driver/steps/units';
import { InputError } from '#kernel/input-error';
import { printable } from '#suite/text';
import { readUserFile } from '#tools/node/files';
import { type LabelledState, isSameBuild, isSameGame } from '../state';
import { type Envelope, MAX_STATE_BYTES, decodeState, unpackEnvelope } from '../state-file';
import { holds } from '../stores';
import { type FrontEnd, type Keyframe, Timeline } from '../timeline';
import { cacheCheckpoint, trustedCheckpointOf } from './signed-files';

/** A state's file, read and checked against the midlet that is to run. Plain data. */
export interface OpenState {
  readonly path: string;
  /** Its suite is the midlet that is to run. */
  readonly state: LabelledState;
  /** The version that it was made with, if that is another build of the game. */
  readonly otherBuild: string | null;
  readonly encoded: Envelope['state'];
  readonly keyframe?: Keyframe;
}

export interface Arrival {
  readonly timeline: Timeline;
  /** A sentence on how the moment was reached, or on why it was not. */
  readonly account: string;
  /** If not, the midlet has been launched afresh on the record stores that the state ended with. */
  readonly isExact: boolean;
}

/** Throws if any of these options is given. A state decides each of them itself. */
export function refuseBesideState(
  options: object,
  names: readonly string[],
  spell: (name: string) => string,
): void {
  const given = names.find((name) => Reflect.get(options, name) !== undefined);
  if (given !== undefined)
    throw new InputError(
      `${spell(given)} cannot be used with ${spell('state')}, because a state brings its own handset, settings and saves`,
    );
}

export async function openState(path: string, midlet: Installed): Promise<OpenState> {
  const envelope = await unpackEnvelope(readUserFile(path, MAX_STATE_BYTES, 'the save state'), path);
  const checkpoint = await trustedCheckpointOf(envelope);
  const stored = decodeState(envelope.state, path);
  const [{ suite: own }] = stored.setup.phones;
  if (!isSameGame(own, midlet))
    throw new InputError(
      `${path}: this is a state of ${printable(own.name)}, not of ${printable(midlet.name)}`,
    );
  const otherBuild = isSameBuild(own, midlet) ? null : own.version;
  // The state's own suite is used only for its attributes. A file cannot make that trusted or built in.
  const suite = otherBuild === null && own.hash !== midlet.hash ? own : midlet;
  const phones = stored.setup.phones.map((phone) => ({ ...phone, suite }));
  // The machine numbers classes by their order in the JAR.
  const fits = otherBuild === null && [...own.files.keys()].join() === [...suite.files.keys()].join();
  const keyframe = checkpoint && fits ? (decode(checkpoint) as Keyframe) : undefined;
  return {
    path,
    state: { ...stored, setup: { ...stored.setup, phones } },
    otherBuild,
    encoded: envelope.state,
    keyframe,
  };
}

/** Gives a live timeline at the state's moment. With `replays`, as for a profile, its checkpoint is not used. */
export async function startFrom(opened: OpenState, frontEnd: FrontEnd, replays = false): Promise<Arrival> {
  const { state, otherBuild, path } = opened;
  const { setup, start, end, history, time } = state;
  const keyframe = replays ? undefined : opened.keyframe;
  const caches = keyframe === undefined && otherBuild === null && !replays;
  let timeline = await Timeline.start(setup, start.entries, { ...frontEnd, rewinds: caches });
  const differedAt = await timeline.replay(history, time, keyframe);
  const divergedAt =
    differedAt ?? (holds(timeline.storage.storesUnder(end.scope).entries, end) ? null : time);
  if (divergedAt !== null) timeline = await Timeline.start(setup, end.entries, frontEnd);
  timeline.isLive = true;

  const origin =
    otherBuild === null
      ? path
      : `${path}, which is from another build of the game (version ${printable(otherBuild)}),`;
  if (divergedAt !== null)
    return {
      timeline,
      isExact: false,
      account: `The replay of ${origin} had left the recorded game by ${formatDuration(divergedAt)}.`,
    };
  if (caches) {
    const made = timeline.nearestKeyframe();
    if (made !== null) await cacheCheckpoint(opened.encoded, made);
  }
  const how = keyframe === undefined ? 'by replaying its input' : 'from its checkpoint';
  return { timeline, isExact: true, account: `Restored ${origin} to ${formatDuration(time)} ${how}.` };
}
