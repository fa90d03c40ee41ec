import { heapBytes } from '#api/drawing/images';
import type { Profile, Size } from '#kernel';
import { formatBytes } from '#suite/limits';
import { SCRIPT_ATTRIBUTE, type Suite } from '#suite/suite';
import { GESTURES } from './apis';
import { installedSize } from './fit';
import { needsOf } from './needs';
import { type WantedScreen, formatSize, isSameSize, isTouchScreen } from './screen';

const MB = 1024 * 1024;
/** Room for a midlet's objects and its back buffer. One for a one-bit screen needs far less. */
const SPARE_HEAP = MB / 2;
const MAX_HEAP = 64 * MB;
/** A heap that no handset had may as well be ample: the estimate misses what a midlet builds as it runs. */
const HEAP_MARGIN = 3;
/** Text in these lines fits where a midlet expects larger letters, and most places where it expects small ones. */
const SMALL_FONTS = { small: 12, medium: 15, large: 17 };

/** What is known of the handset that a midlet was made for. */
export interface Wish {
  readonly suite: Suite;
  readonly screen: WantedScreen | undefined;
  /** Whether the handset was chosen for its screen alone, so that the midlet may know nothing of its faults. */
  readonly isStandIn: boolean;
}

/** Gives the fields to change and the words for that, or nothing if the handset will do as it is. */
type Adjustment = (profile: Profile, wish: Wish) => readonly [Partial<Profile>, string] | undefined;

const fitScreen: Adjustment = (profile, { screen }) => {
  if (screen === undefined || isSameSize(profile.screen, screen.size)) return undefined;
  const { width } = screen.size;
  const height = screen.size.height + (screen.isCanvas ? profile.screen.height - profile.canvas.height : 0);
  const canvas = {
    width,
    height: Math.max(height - profile.screen.height + profile.canvas.height, screen.size.height >> 1),
  };
  return [
    { screen: { ...profile.screen, width, height }, canvas, fullScreen: { width, height } },
    `a screen of ${formatSize({ width, height })}`,
  ];
};

const fitFonts: Adjustment = ({ fonts }, { suite }) =>
  fonts.medium > SMALL_FONTS.medium && needsOf(suite).code.placesTextBlindly()
    ? [{ fonts: SMALL_FONTS }, 'small fonts for text that it does not measure']
    : undefined;

/** Desktop emulators keep only a line for the soft keys, so their Canvas is taller than a handset's. */
const fitCanvas: Adjustment = ({ screen, canvas, fonts }, { suite, screen: wanted }) => {
  const { pictures, code } = needsOf(suite);
  const height = screen.height - fonts.medium - 2;
  const isCutOff = (picture: Size): boolean =>
    picture.width === canvas.width &&
    picture.height > canvas.height &&
    (picture.height === screen.height
      ? !code.mentions(/setFullScreenMode|FullCanvas/)
      : picture.height < screen.height);
  if (wanted?.isCanvas || height <= canvas.height || !pictures.some(isCutOff)) return undefined;
  const taller = { width: canvas.width, height };
  return [{ canvas: taller }, `a Canvas of ${formatSize(taller)}`];
};

/** Only phones later than our handsets had them. */
const fitGestures: Adjustment = ({ apis }, { suite }) =>
  needsOf(suite).code.mentions(GESTURES)
    ? [{ apis: [...apis, 'nokia-gestures'] }, "Nokia's gestures"]
    : undefined;

const fitPointer: Adjustment = ({ pointer, screen, apis }, { suite }) =>
  !pointer && (apis.includes('nokia-gestures') || needsOf(suite).pointerOnly || isTouchScreen(screen))
    ? [{ pointer: true }, 'a pointer']
    : undefined;

/** Enough for every image at once, the largest file twice, and two arrays of the largest image's pixels. */
const fitHeap: Adjustment = ({ screen, limits }, { suite }) => {
  const { pictures, code } = needsOf(suite);
  const areas = pictures.map(({ width, height }) => width * height);
  const pixels = areas.reduce((sum, area) => sum + area, 0);
  const largestFile = [...suite.files.values()].reduce((most, { length }) => Math.max(most, length), 0);
  const arrays = code.mentions(/getRGB/) ? 2 * 4 * (areas.at(0) ?? 0) : 0;
  const spare = screen.bits === 1 ? SPARE_HEAP / 8 : SPARE_HEAP;
  // A JAR that only ever ran on a desktop may load its images for each game, and still hold those of the last.
  const copies = suite.attributes.has(SCRIPT_ATTRIBUTE) ? 1 : 2;
  const wanted = heapBytes(copies * pixels, screen.bits, true) + 2 * largestFile + arrays + spare;
  const heap = Math.min(Math.ceil((HEAP_MARGIN * wanted) / MB) * MB, MAX_HEAP);
  return wanted > limits.heap
    ? [{ limits: { ...limits, heap } }, `a heap of ${formatBytes(heap)}`]
    : undefined;
};

const fitJar: Adjustment = ({ limits: { jar = Infinity, ...limits } }, { suite }) =>
  installedSize(suite) > jar ? [{ limits }, 'room for a larger JAR'] : undefined;

const dropQuirks: Adjustment = ({ quirks }, { isStandIn }) =>
  isStandIn && quirks.length > 0 ? [{ quirks: [] }, 'no quirks'] : undefined;

const ADJUSTMENTS = [fitScreen, fitFonts, fitCanvas, fitGestures, fitPointer, fitHeap, fitJar, dropQuirks];

/** Many midlets only ever ran on a desktop emulator and fit no real handset. This gives one what it lacks. */
export function adjusted(handset: Profile, wish: Wish): { profile: Profile; changes: string[] } {
  let profile = handset;
  const changes: string[] = [];
  for (const adjust of ADJUSTMENTS) {
    const change = adjust(profile, wish);
    if (change === undefined) continue;
    profile = { ...profile, ...change[0] };
    changes.push(change[1]);
  }
  return { profile, changes };
}
