import { heapBytes } from '#api/drawing/images';
import type { Profile, Size } from '#kernel';
import { formatBytes } from '#suite/limits';
import type { Suite } from '#suite/suite';
import { installedSize, missingApis } from './fit';
import { needsOf } from './needs';
import { declaredScreen, formatSize, isSameSize, picturedScreen } from './screen';

const DEFAULT_DEVICE = 'nokia-6300';
const MB = 1024 * 1024;
/** Room for a midlet's objects and its back buffer. One for a one-bit screen needs far less. */
const SPARE_HEAP = MB / 2;
const MAX_HEAP = 64 * MB;

function wantedScreen(suite: Suite, devices: readonly Profile[]): { size: Size; why: string } | undefined {
  const declared = declaredScreen(suite);
  if (declared) return { size: declared, why: `it declares a screen of ${formatSize(declared)}` };
  const pictured = picturedScreen(needsOf(suite).pictures, devices);
  return (
    pictured && { size: pictured.size, why: `${pictured.picture.name} is ${formatSize(pictured.picture)}` }
  );
}

function resized(profile: Profile, { width, height }: Size): Profile {
  const canvas = {
    width,
    height: Math.max(height - profile.screen.height + profile.canvas.height, height >> 1),
  };
  return { ...profile, screen: { ...profile.screen, width, height }, canvas, fullScreen: { width, height } };
}

/** Enough to hold every image at once, and the largest file twice, as reading it into an array does. */
function wantedHeap(suite: Suite, { screen }: Profile): number {
  const pixels = needsOf(suite).pictures.reduce((sum, { width, height }) => sum + width * height, 0);
  const largestFile = [...suite.files.values()].reduce((most, { length }) => Math.max(most, length), 0);
  const spare = screen.bits === 1 ? SPARE_HEAP / 8 : SPARE_HEAP;
  return Math.min(heapBytes(pixels, screen.bits, true) + 2 * largestFile + spare, MAX_HEAP);
}

/**
 * A handset for a suite, and why. Many midlets were only ever run on a desktop emulator, and fit no real
 * handset, so the nearest one is given the screen, pointer, heap or room for the JAR that it lacks.
 */
export function chooseDevice(
  suite: Suite,
  devices: readonly Profile[],
): { profile: Profile; reason: string } {
  const { pointerOnly } = needsOf(suite);
  const usual = devices.find(({ id }) => id === DEFAULT_DEVICE) ?? devices[0];
  const screen = wantedScreen(suite, devices);
  const hasScreen = (device: Profile): boolean =>
    screen === undefined || isSameSize(device.screen, screen.size);
  const speed = (device: Profile): number => (device === usual ? 1e12 : device.cpu.bytecodesPerSecond);
  const ranked = [...devices].sort((a, b) => speed(b) - speed(a));
  const isAble = (device: Profile): boolean => missingApis(suite, device).length === 0;
  const isIdeal = (device: Profile): boolean => hasScreen(device) && (device.pointer || !pointerOnly);
  const isInColour = (device: Profile): boolean => device.screen.bits > 1;
  let profile =
    [ranked.filter(isInColour).filter(isIdeal), ranked.filter(isInColour).filter(hasScreen), ranked]
      .flat()
      .find(isAble) ?? usual;

  const reasons = needsOf(suite)
    .lackedBy(usual)
    .map(({ name }) => `it uses ${name}`);
  const changes: string[] = [];
  if (screen) reasons.push(screen.why);
  if (pointerOnly) reasons.push('it takes no keys');
  if (screen && !hasScreen(profile)) {
    profile = resized(profile, screen.size);
    changes.push(`a screen of ${formatSize(screen.size)}`);
  }
  if (pointerOnly && !profile.pointer) {
    profile = { ...profile, pointer: true };
    changes.push('a pointer');
  }
  const wanted = wantedHeap(suite, profile);
  if (wanted > profile.limits.heap) {
    const heap = Math.ceil((1.5 * wanted) / MB) * MB;
    profile = { ...profile, limits: { ...profile.limits, heap } };
    changes.push(`a heap of ${formatBytes(heap)}`);
  }
  if (installedSize(suite) > (profile.limits.jar ?? Infinity)) {
    profile = { ...profile, limits: { heap: profile.limits.heap, store: profile.limits.store } };
    changes.push('room for a larger JAR');
  }
  const why = reasons.join(' and ') || 'the default';
  return { profile, reason: changes.length === 0 ? why : `${why}; given ${changes.join(', ')}` };
}
