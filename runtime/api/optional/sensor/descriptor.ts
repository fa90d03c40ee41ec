import type { OptionalApi } from '#api/optional-api';
import type { SensorConnection } from './interfaces';
import signatures from './signatures.txt';

/** What the handset's sensors measure. */
export interface Readings {
  /** In m/s², along x (to the right), y (to the top) and z (out of the screen). Lying flat, it is 9.81 along z. */
  readonly acceleration: { readonly x: number; readonly y: number; readonly z: number };
  /** In percent. */
  readonly battery: number;
  readonly charging: boolean;
  /** The strength of the network, in percent. */
  readonly signal: number;
  /** In lux. */
  readonly light: number;
}

declare module '#api/api-step' {
  interface ApiSteps {
    /** Changes what some sensors measure. The others go on as they were. */
    sensor: Partial<Readings>;
  }
}

declare module '#api/optional-api' {
  interface ApiConnections<Url extends string> {
    sensor: Url extends `sensor:${string}` ? SensorConnection : never;
  }
}

export const sensor: OptionalApi = {
  id: 'jsr-256',
  title: 'the Mobile Sensor API (JSR 256)',
  packages: ['javax/microedition/sensor'],
  module: 'softkey/sensor',
  signatures,
  properties: { 'microedition.sensor.version': '1.1' },
  permissions: ['javax.microedition.io.Connector.sensor'],
  schemes: ['sensor'],
  keywords: ['sensor:'],
  steps: {
    sensor: {
      description:
        'Changes what sensors measure: acceleration in m/s², battery and signal in percent, light in lux.',
      schema: (v) =>
        v.strictObject({
          acceleration: v.optional(
            v.strictObject({ x: v.number(-80, 80), y: v.number(-80, 80), z: v.number(-80, 80) }),
          ),
          battery: v.optional(v.whole(0, 100)),
          charging: v.optional(v.boolean()),
          signal: v.optional(v.whole(0, 100)),
          light: v.optional(v.whole(0, 100_000)),
        }),
    },
  },
  load: async () => ({ exports: await import('./index'), open: (await import('./connection')).openSensor }),
};
