import type { Profile } from '#kernel';
import motorolaV3 from './motorola-v3.json' with { type: 'json' };
import motorolaV360 from './motorola-v360.json' with { type: 'json' };
import nokia6230 from './nokia-6230.json' with { type: 'json' };
import nokia6300 from './nokia-6300.json' with { type: 'json' };
import nokia6600 from './nokia-6600.json' with { type: 'json' };
import nokia7210 from './nokia-7210.json' with { type: 'json' };
import nokiaE71 from './nokia-e71.json' with { type: 'json' };
import nokiaN70 from './nokia-n70.json' with { type: 'json' };
import palmV from './palm-v.json' with { type: 'json' };
import pocketPc from './pocket-pc.json' with { type: 'json' };
import samsungD500 from './samsung-d500.json' with { type: 'json' };
import samsungE250 from './samsung-e250.json' with { type: 'json' };
import seK750i from './se-k750i.json' with { type: 'json' };
import seK800i from './se-k800i.json' with { type: 'json' };
import seW300i from './se-w300i.json' with { type: 'json' };
import siemensS65 from './siemens-s65.json' with { type: 'json' };

/** The built-in handsets. A test holds them to the schema, so that no run has to load it. */
export const DEVICES = [
  motorolaV3,
  motorolaV360,
  nokia6230,
  nokia6300,
  nokia6600,
  nokia7210,
  nokiaE71,
  nokiaN70,
  palmV,
  pocketPc,
  samsungD500,
  samsungE250,
  seK750i,
  seK800i,
  seW300i,
  siemensS65,
] as Profile[];

export function deviceById(id: string): Profile | undefined {
  return DEVICES.find((device) => device.id === id);
}
