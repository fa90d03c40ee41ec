import { IOException } from '#api/java/io/exceptions';
import { AnimationController } from '../AnimationController';
import { AnimationTrack } from '../AnimationTrack';
import { KeyframeSequence } from '../KeyframeSequence';
import type { ObjectReader } from './object-reader';

/** By encoding, the bytes of a keyframe's component. */
const COMPONENT_BYTES = [4, 1, 2];

export function readController(data: ObjectReader): AnimationController {
  const controller = data.object3D()(new AnimationController());
  controller.setSpeed(data.float(), 0);
  controller.setWeight(data.float());
  controller.setActiveInterval(data.int32(), data.int32());
  controller.setPosition(data.float(), data.int32());
  return controller;
}

export function readTrack(data: ObjectReader): AnimationTrack {
  const apply = data.object3D();
  const sequence = data.required(KeyframeSequence);
  const controller = data.optional(AnimationController);
  const track = apply(new AnimationTrack(sequence, data.int32()));
  track.setController(controller);
  return track;
}

export function readSequence(data: ObjectReader): KeyframeSequence {
  const apply = data.object3D();
  const [interpolation, repeatMode, encoding] = data.bytes(3);
  const [duration, first, last, size, count] = data.repeat(5, 4, () => data.uint32());
  const componentBytes = COMPONENT_BYTES[encoding];
  if (componentBytes === undefined) throw new IOException(`Keyframe encoding ${encoding} is unknown`);
  data.require(count * (4 + size * componentBytes));
  const sequence = apply(new KeyframeSequence(count, size, interpolation));
  sequence.setRepeatMode(repeatMode);
  sequence.setDuration(duration);
  sequence.setValidRange(first, last);
  const [bias, scale] = encoding === 0 ? [] : [data.floats(size), data.floats(size)];
  const steps = (1 << (8 * componentBytes)) - 1;
  const value = new Float64Array(size);
  for (let index = 0; index < count; index++) {
    const time = data.int32();
    for (let i = 0; i < size; i++)
      value[i] = bias && scale ? bias[i] + (scale[i] * data.unsigned(componentBytes)) / steps : data.float();
    sequence.setKeyframe(index, time, value);
  }
  return sequence;
}
