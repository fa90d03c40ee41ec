import type { OptionalApi } from '#api/optional-api';
import signatures from './signatures.txt';

/** Angles are in degrees, lengths in metres and the speed in metres a second. */
export interface Position {
  readonly latitude: number;
  readonly longitude: number;
  readonly altitude?: number;
  readonly accuracy?: number;
  readonly speed?: number;
  readonly course?: number;
}

declare module '#api/api-step' {
  interface ApiSteps {
    /** Puts the handset at a place, or takes its satellite signal away. */
    position: Position | 'lost';
    /** Turns the handset. The angles are in degrees. */
    compass: { readonly azimuth: number; readonly pitch?: number; readonly roll?: number };
  }
}

export const location: OptionalApi = {
  id: 'jsr-179',
  title: 'the Location API (JSR 179)',
  packages: ['javax/microedition/location'],
  module: 'softkey/location',
  signatures,
  properties: { 'microedition.location.version': '1.0.1' },
  permissions: [
    'Location',
    'Orientation',
    'ProximityListener',
    ...['read', 'write', 'category', 'management'].map((action) => `LandmarkStore.${action}`),
  ].map((name) => `javax.microedition.location.${name}`),
  steps: {
    position: {
      description:
        'Puts the handset at a place, in degrees and metres. "lost" takes its satellite signal away.',
      schema: (v) =>
        v.union(
          [
            v.strictObject({
              latitude: v.number(-90, 90),
              longitude: v.number(-180, 180),
              altitude: v.optional(v.number(-11_000, 100_000)),
              accuracy: v.optional(v.number(0, 100_000)),
              speed: v.optional(v.number(0, 10_000)),
              course: v.optional(v.number(0, 360)),
            }),
            v.picklist(['lost']),
          ],
          'expected { latitude, longitude }, or lost',
        ),
    },
    compass: {
      description: 'Turns the handset: to an azimuth from north, and by a pitch and a roll, in degrees.',
      schema: (v) =>
        v.strictObject({
          azimuth: v.number(0, 360),
          pitch: v.optional(v.number(-90, 90)),
          roll: v.optional(v.number(-180, 180)),
        }),
    },
  },
  load: async () => ({ exports: await import('./index') }),
};
