import type { KeyName } from '#kernel';

const DEAD_ZONE = 0.45;
/** sin 22.5°: it cuts the circle into eight equal directions. */
const SECTOR = 0.3827;

/** By index in the Gamepad specification's standard layout. */
const BUTTONS: readonly KeyName[] = [
  'FIRE',
  '0',
  'STAR',
  'POUND',
  'SOFT1',
  'SOFT2',
  '7',
  '9',
  'SOFT1',
  'SOFT2',
];
const [PAD_UP, PAD_DOWN, PAD_LEFT, PAD_RIGHT] = [12, 13, 14, 15];

export interface PadState {
  readonly axes: readonly number[];
  readonly buttons: readonly { readonly pressed: boolean }[];
}

/** The keys that a gamepad holds. A diagonal is two arrows, or one of the corner digits. */
export function keysOfPad({ axes, buttons }: PadState, directions: 'arrows' | 'digits'): KeyName[] {
  const pressed = (index: number): number => Number(buttons[index]?.pressed ?? false);
  const [stickX = 0, stickY = 0] = axes;
  const reach = Math.hypot(stickX, stickY);
  const tilt = (axis: number): number =>
    reach > DEAD_ZONE && Math.abs(axis) > reach * SECTOR ? Math.sign(axis) : 0;
  const x = pressed(PAD_RIGHT) - pressed(PAD_LEFT) || tilt(stickX);
  const y = pressed(PAD_DOWN) - pressed(PAD_UP) || tilt(stickY);

  const keys = BUTTONS.filter((_, index) => pressed(index) === 1);
  if (directions === 'digits') {
    if (x !== 0 || y !== 0) keys.push(String(5 + x + 3 * y) as KeyName);
    return keys.map((key) => (key === 'FIRE' ? '5' : key));
  }
  if (y !== 0) keys.push(y < 0 ? 'UP' : 'DOWN');
  if (x !== 0) keys.push(x < 0 ? 'LEFT' : 'RIGHT');
  return keys;
}
