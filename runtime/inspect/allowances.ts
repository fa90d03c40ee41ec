// A handset that nobody named must not make a midlet fail, so it is given whatever the midlet may lack on it.
import type { Growth, Profile, Size } from '#kernel';
import { SMALL_FONTS } from './changes';
import type { Need } from './code';
import { MIDP_20 } from './lists';
import type { Needs } from './needs';
import { isSameSize } from './sizes';

const MB = 1024 * 1024;
/** Builds for a handset lose so many rows of a backdrop that was drawn for another. */
const UNMISSED_ROWS = 4;
export const GROWTH: Growth = { heap: 64 * MB, store: 16 * MB };
const BOOSTS = {
  /** About what a desktop emulator does. Not for all, since a thread that spins costs the host all it is given. */
  renderer: { afterMs: 40, bytecodesPerSecond: 1e9 },
  forEmulator: { afterMs: 40, bytecodesPerSecond: 1e8 },
  /** Its frames keep the handset's pace, which is an estimate, but it does not seem to hang while it loads. */
  forHandset: { afterMs: 1000, bytecodesPerSecond: 2e7 },
};
/** Only touch phones had screens with a longer side, the 352x416 of some keypad phones apart. */
const LONGEST_KEYPAD_SIDE = 320;

/** The quirks that break a midlet which was not tested on that very handset, each with the calls that meet it. */
const FAULTS: Readonly<Record<string, RegExp>> = {
  'undefined-property-throws': /getProperty/,
  'draw-rgb-ignores-translation': /drawRGB/,
  'draw-rgb-without-partial-alpha': /drawRGB/,
  'create-image-closes-stream': /InputStream;\)Ljavax\/microedition\/lcdui\/Image;/,
  'no-soft-key-release': /keyReleased/,
  'full-screen-reports-normal-height': /setFullScreenMode/,
};

/** Desktop emulators keep only a line for the soft keys, so their Canvas is taller than a handset's. */
function isCutOff({ screen, canvas }: Profile, { text }: Needs, { width, height }: Size): boolean {
  if (width !== canvas.width || height <= canvas.height + UNMISSED_ROWS || height > screen.height)
    return false;
  return !text.mentions(/setFullScreenMode|FullCanvas/);
}

/** The APIs that a handset lacks, as the changes that give them. */
export function lackedFeatures(handset: Profile, needs: Needs, kinds: readonly Need[]): string[] {
  return needs.lackedBy(handset, kinds).map((api) => (api === MIDP_20 ? 'midp2' : api.id));
}

/**
 * The features that a handset must be given. `isOwn` says that the midlet was built for this maker's handsets,
 * and `areas` are the sizes that it is known to fill.
 */
export function featuresFor(
  handset: Profile,
  needs: Needs,
  isOwn: boolean,
  areas: readonly Size[],
): string[] {
  const { screen, fonts, quirks, id } = handset;
  const features = lackedFeatures(handset, needs, ['needed', 'conditional']);
  const isTouchSize = id.includes('+') && Math.max(screen.width, screen.height) > LONGEST_KEYPAD_SIDE;
  if (needs.isPointerOnly || (isTouchSize && needs.code.takesPointer())) features.push('pointer');
  if (!isOwn && fonts.medium > SMALL_FONTS.medium && needs.code.placesTextBlindly())
    features.push('small-fonts');
  const fills = (size: Size): boolean => areas.some((area) => isSameSize(area, size));
  if (fills(screen) && !fills(handset.fullScreen)) features.push('no-status-bar');
  if (areas.some((area) => isCutOff(handset, needs, area))) features.push('tall-canvas');
  if (quirks.some((quirk) => quirk in FAULTS && needs.text.mentions(FAULTS[quirk])))
    features.push('no-quirks');
  return features;
}

/** A midlet that was built for no maker's handsets was most likely written on an emulator, and expects its speed. */
export function growthFor({ text, isScript }: Needs, isOwn: boolean): Growth {
  if (isOwn) return isScript ? GROWTH : { ...GROWTH, boost: BOOSTS.forHandset };
  if (text.mentions(/drawRGB|createRGBImage|drawPixels/)) return { ...GROWTH, boost: BOOSTS.renderer };
  return !isScript && text.mentions(/Canvas/) ? { ...GROWTH, boost: BOOSTS.forEmulator } : GROWTH;
}
