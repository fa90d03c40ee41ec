import type { Profile } from '#kernel';
import lgG1600 from './lg-g1600.json' with { type: 'json' };
import lgKg800 from './lg-kg800.json' with { type: 'json' };
import lgKu990 from './lg-ku990.json' with { type: 'json' };
import motorolaC380 from './motorola-c380.json' with { type: 'json' };
import motorolaE1000 from './motorola-e1000.json' with { type: 'json' };
import motorolaE398 from './motorola-e398.json' with { type: 'json' };
import motorolaL6 from './motorola-l6.json' with { type: 'json' };
import motorolaT720 from './motorola-t720.json' with { type: 'json' };
import motorolaV3 from './motorola-v3.json' with { type: 'json' };
import motorolaV300 from './motorola-v300.json' with { type: 'json' };
import motorolaV360 from './motorola-v360.json' with { type: 'json' };
import motorolaV8 from './motorola-v8.json' with { type: 'json' };
import nokia3410 from './nokia-3410.json' with { type: 'json' };
import nokia3510i from './nokia-3510i.json' with { type: 'json' };
import nokia5200 from './nokia-5200.json' with { type: 'json' };
import nokia5800 from './nokia-5800.json' with { type: 'json' };
import nokia6230 from './nokia-6230.json' with { type: 'json' };
import nokia6230i from './nokia-6230i.json' with { type: 'json' };
import nokia6300 from './nokia-6300.json' with { type: 'json' };
import nokia6600 from './nokia-6600.json' with { type: 'json' };
import nokia7210 from './nokia-7210.json' with { type: 'json' };
import nokia7650 from './nokia-7650.json' with { type: 'json' };
import nokiaAsha311 from './nokia-asha-311.json' with { type: 'json' };
import nokiaE71 from './nokia-e71.json' with { type: 'json' };
import nokiaN70 from './nokia-n70.json' with { type: 'json' };
import nokiaN80 from './nokia-n80.json' with { type: 'json' };
import nokiaN95 from './nokia-n95.json' with { type: 'json' };
import nokiaX302 from './nokia-x3-02.json' with { type: 'json' };
import palmV from './palm-v.json' with { type: 'json' };
import pocketPc from './pocket-pc.json' with { type: 'json' };
import samsungD500 from './samsung-d500.json' with { type: 'json' };
import samsungD900 from './samsung-d900.json' with { type: 'json' };
import samsungE250 from './samsung-e250.json' with { type: 'json' };
import samsungE700 from './samsung-e700.json' with { type: 'json' };
import samsungS5230 from './samsung-s5230.json' with { type: 'json' };
import samsungX100 from './samsung-x100.json' with { type: 'json' };
import seK300i from './se-k300i.json' with { type: 'json' };
import seK750i from './se-k750i.json' with { type: 'json' };
import seK800i from './se-k800i.json' with { type: 'json' };
import seT610 from './se-t610.json' with { type: 'json' };
import seW300i from './se-w300i.json' with { type: 'json' };
import seW910i from './se-w910i.json' with { type: 'json' };
import siemensC65 from './siemens-c65.json' with { type: 'json' };
import siemensM50 from './siemens-m50.json' with { type: 'json' };
import siemensS55 from './siemens-s55.json' with { type: 'json' };
import siemensS65 from './siemens-s65.json' with { type: 'json' };

/** The built-in handsets. A test holds them to the schema, so that no run has to load it. */
export const DEVICES = [
  lgG1600,
  lgKg800,
  lgKu990,
  motorolaC380,
  motorolaE1000,
  motorolaE398,
  motorolaL6,
  motorolaT720,
  motorolaV3,
  motorolaV300,
  motorolaV360,
  motorolaV8,
  nokia3410,
  nokia3510i,
  nokia5200,
  nokia5800,
  nokia6230,
  nokia6230i,
  nokia6300,
  nokia6600,
  nokia7210,
  nokia7650,
  nokiaAsha311,
  nokiaE71,
  nokiaN70,
  nokiaN80,
  nokiaN95,
  nokiaX302,
  palmV,
  pocketPc,
  samsungD500,
  samsungD900,
  samsungE250,
  samsungE700,
  samsungS5230,
  samsungX100,
  seK300i,
  seK750i,
  seK800i,
  seT610,
  seW300i,
  seW910i,
  siemensC65,
  siemensM50,
  siemensS55,
  siemensS65,
] as Profile[];

export function deviceById(id: string): Profile | undefined {
  return DEVICES.find((device) => device.id === id);
}
