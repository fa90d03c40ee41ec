import { IllegalArgumentException } from '#api/java/lang/exceptions';
import type { AnimationController, ControllerData } from './AnimationController';
import type { KeyframeSequence } from './KeyframeSequence';
import { DATA, Object3D, dataOf, dataOrNull, declareClass, ownerOrNull } from './Object3D';
import { constantIn } from './checks';
import type { SequenceData } from './scene/keyframes';
import { ObjectData } from './scene/object-data';

export class TrackData extends ObjectData {
  declare owner: AnimationTrack;
  sequence!: SequenceData;
  controller: ControllerData | null = null;
  property = 0;

  override get isInert(): boolean {
    return true;
  }

  override references(): readonly (ObjectData | null)[] {
    return [this.sequence, this.controller];
  }
}

/** Joins a keyframe sequence to a controller and to the property that it animates. */
export class AnimationTrack extends Object3D {
  static readonly ALPHA = 256;
  static readonly AMBIENT_COLOR = 257;
  static readonly COLOR = 258;
  static readonly CROP = 259;
  static readonly DENSITY = 260;
  static readonly DIFFUSE_COLOR = 261;
  static readonly EMISSIVE_COLOR = 262;
  static readonly FAR_DISTANCE = 263;
  static readonly FIELD_OF_VIEW = 264;
  static readonly INTENSITY = 265;
  static readonly MORPH_WEIGHTS = 266;
  static readonly NEAR_DISTANCE = 267;
  static readonly ORIENTATION = 268;
  static readonly PICKABILITY = 269;
  static readonly SCALE = 270;
  static readonly SHININESS = 271;
  static readonly SPECULAR_COLOR = 272;
  static readonly SPOT_ANGLE = 273;
  static readonly SPOT_EXPONENT = 274;
  static readonly TRANSLATION = 275;
  static readonly VISIBILITY = 276;

  declare readonly [DATA]: TrackData;

  static {
    declareClass(this);
  }

  constructor(sequence: KeyframeSequence, property: number) {
    const data = new TrackData();
    data.sequence = dataOf(sequence, 'sequence');
    data.property = constantIn(
      property,
      AnimationTrack.ALPHA,
      AnimationTrack.VISIBILITY,
      'animated property',
    );
    const { size } = data.sequence;
    if (!takesSize(property, size))
      throw new IllegalArgumentException(`Property ${property} cannot take keyframes of ${size} components`);
    super(data);
  }

  /** A track with no controller does nothing. */
  setController(controller: AnimationController | null): void {
    dataOf(this).controller = dataOrNull(controller);
  }

  getController(): AnimationController | null {
    return ownerOrNull(dataOf(this).controller);
  }

  getKeyframeSequence(): KeyframeSequence {
    return dataOf(this).sequence.owner;
  }

  getTargetProperty(): number {
    return dataOf(this).property;
  }
}

function takesSize(property: number, size: number): boolean {
  switch (property) {
    case AnimationTrack.MORPH_WEIGHTS:
      return true;
    case AnimationTrack.CROP:
      return size === 2 || size === 4;
    case AnimationTrack.SCALE:
      return size === 1 || size === 3;
    case AnimationTrack.ORIENTATION:
      return size === 4;
    case AnimationTrack.AMBIENT_COLOR:
    case AnimationTrack.COLOR:
    case AnimationTrack.DIFFUSE_COLOR:
    case AnimationTrack.EMISSIVE_COLOR:
    case AnimationTrack.SPECULAR_COLOR:
    case AnimationTrack.TRANSLATION:
      return size === 3;
    default:
      return size === 1;
  }
}
