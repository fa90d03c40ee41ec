import { encodePng } from '#tools/node/png';
import { encodeState, packEnvelope } from '../state-file';
import type { Timeline } from '../timeline';
import { signed } from './signed-files';

/** The file of a live timeline's present moment. The run may go on as soon as this returns its promise. */
export function stateFileOf(timeline: Timeline): Promise<Uint8Array> {
  const { now: time, handsets } = timeline.session;
  const picture = `data:image/png;base64,${Buffer.from(encodePng(handsets[0].picture())).toString('base64')}`;
  const state = encodeState({ ...timeline.state(), time, savedAt: Date.now(), picture });
  return packEnvelope(signed(state, timeline.nearestKeyframe()));
}
