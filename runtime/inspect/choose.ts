import type { Profile } from '#kernel';
import type { Suite } from '#suite/suite';
import { misfits } from './fit';

export function chooseDevice(
  suite: Suite,
  devices: readonly Profile[],
): { profile: Profile; reason: string } {
  const fitting = devices.filter((device) => misfits(suite, device).length === 0);
  return { profile: fitting.find(({ id }) => id === 'nokia-6300') ?? devices[0], reason: 'the default' };
}
