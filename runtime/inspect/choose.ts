import type { Profile } from '#kernel';
import type { Suite } from '#suite/suite';
import { adjusted } from './adjust';
import { missingApis } from './fit';
import { needsOf } from './needs';
import { isSameSize, wantedScreen } from './screen';

const DEFAULT_DEVICE = 'nokia-6300';

/** The handset that is nearest to what a suite was made for, with what it still lacks, and why. */
export function chooseDevice(
  suite: Suite,
  devices: readonly Profile[],
): { profile: Profile; reason: string } {
  const needs = needsOf(suite);
  const { pointerOnly } = needs;
  const usual = devices.find(({ id }) => id === DEFAULT_DEVICE) ?? devices[0];
  const screen = wantedScreen(suite, devices);
  const hasScreen = (device: Profile): boolean =>
    screen === undefined || isSameSize(device.screen, screen.size);
  const speed = (device: Profile): number => (device.prior ?? 0) * 1e12 + device.cpu.bytecodesPerSecond;
  const ranked = [...devices].sort((a, b) => speed(b) - speed(a));
  const isAble = (device: Profile): boolean => missingApis(suite, device).length === 0;
  const isIdeal = (device: Profile): boolean => hasScreen(device) && (device.pointer || !pointerOnly);
  const inColour = ranked.filter((device) => device.screen.bits > 1);
  const handset =
    [...inColour.filter(isIdeal), ...inColour.filter(hasScreen), ...ranked].find(isAble) ?? usual;

  const reasons = needs.lackedBy(usual).map(({ name }) => `it uses ${name}`);
  const isStandIn = handset !== usual && reasons.length === 0;
  if (screen) reasons.push(screen.why);
  if (pointerOnly) reasons.push('it takes no keys');
  const { profile, changes } = adjusted(handset, { suite, screen, isStandIn });
  const why = reasons.join(' and ') || 'the default';
  return { profile, reason: changes.length === 0 ? why : `${why}; given ${changes.join(', ')}` };
}
