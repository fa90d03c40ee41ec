// Where a suite's files leave its handset unclear, it is run for a few phone seconds to see what it does.
import type { Surface } from '#gfx/surface';
import type { Choice } from '#inspect/choose';
import type { DrawnArea, Trial, Trials } from '#inspect/evidence/trial';
import { type Host, InputError, type KeyName, MemoryStorage, type Profile, type Size } from '#kernel';
import type { Suite } from '#suite/suite';
import { Session } from './session';

/** Larger than the screen of any handset, and not the shape of one. */
const OVERSIZED: Size = { width: 420, height: 700 };
/** The rows at the bottom that are left to the soft keys' labels, the handset's or the game's own. */
const LABEL_ROWS = 40;

/** A trial's length and its CPU bound the work that it can take, whatever the midlet does. */
const SPAN_MS = { oversized: 8000, likeliest: 2000, other: 4000 };
const CPU = { bytecodesPerSecond: 2_500_000, cyclesPerDrawCall: 60, pixelsPerCycle: 12 };
const MOST_FRAMES = 150;
/** After so many frames that are larger than any screen, the midlet is taken to lay itself out. */
const ENOUGH_ADAPTIVE = 2;
const MOST_SCREENS = 6;
const LOOK_EVERY_MS = 250;
/** One is pressed at every third look, to get past logos and questions about sound. */
const KEYS: readonly KeyName[] = ['FIRE', 'SOFT1', '5'];
const HOLD_MS = 100;

const isAdaptive = ({ width, height }: Size): boolean =>
  width > 0.9 * OVERSIZED.width && height > 0.7 * OVERSIZED.height;

/** The rectangle round all that differs from the colour of the far corner, where a small layout does not reach. */
function drawnArea({ pixels, width, height }: Surface): DrawnArea | undefined {
  const rows = height - LABEL_ROWS;
  const background = pixels[rows * width - 1] << 8;
  let [left, top, right, bottom] = [width, rows, -1, -1];
  for (let y = 0; y < rows; y++) {
    const row = y * width;
    let first = 0;
    while (first < width && pixels[row + first] << 8 === background) first++;
    if (first === width) continue;
    let last = width - 1;
    while (pixels[row + last] << 8 === background) last--;
    [left, top, right, bottom] = [Math.min(left, first), Math.min(top, y), Math.max(right, last), y];
  }
  return right < 0 ? undefined : { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}

/** It has a storage of its own, no network and no listener, so it leaves no trace. */
async function run(suite: Suite, profile: Profile, asset: Host['asset'], span: number): Promise<Trial> {
  const images: Size[] = [];
  const drawn: DrawnArea[] = [];
  const image: Host['image'] = (width, height) => void images.push({ width, height });
  const host = { storage: new MemoryStorage(), print() {}, asset, image };
  const session = await Session.start({ phones: [{ suite, profile: { ...profile, cpu: CPU }, host }] });
  const [handset] = session.handsets;
  const isOver = (): boolean =>
    handset.phone.stopped ||
    handset.errorCount > 0 ||
    handset.frames >= MOST_FRAMES ||
    drawn.filter(isAdaptive).length >= ENOUGH_ADAPTIVE;
  let framesSeen = 0;
  const look = (): void => {
    if (handset.window.kind !== 'canvas' || handset.frames === framesSeen) return;
    framesSeen = handset.frames;
    const area = drawnArea(handset.window.shown());
    if (area !== undefined) drawn.push(area);
  };
  for (let looks = 1; session.now < span && !isOver(); looks++) {
    await session.advanceTo(looks * LOOK_EVERY_MS, isOver);
    look();
    if (looks % 3 !== 0) continue;
    const key = KEYS[(looks / 3 - 1) % KEYS.length];
    handset.input({ down: key });
    await session.advance(HOLD_MS);
    handset.input({ up: key });
  }
  return { screen: profile.screen, drawn, images, errors: handset.errors.map(({ message }) => message) };
}

/** Tries the handsets of an unclear choice. It gives the same answer every time, and none for a suite that cannot start. */
export async function runTrials(
  suite: Suite,
  choice: Choice,
  asset: Host['asset'],
): Promise<Trials | undefined> {
  const contenders = choice.contenders().slice(0, MOST_SCREENS);
  const [first] = contenders;
  const sizes = { screen: { ...OVERSIZED, bits: 24 as const }, canvas: OVERSIZED, fullScreen: OVERSIZED };
  try {
    const oversized = await run(suite, { ...first, ...sizes }, asset, SPAN_MS.oversized);
    const real: Trial[] = [];
    for (const contender of contenders) {
      if ((real.at(-1) ?? oversized).errors.length === 0) break;
      // The others run for longer, so that none passes only by reaching the same fault a little later.
      real.push(await run(suite, contender, asset, contender === first ? SPAN_MS.likeliest : SPAN_MS.other));
    }
    return { oversized, real };
  } catch (error) {
    // The run itself will say what is wrong with the suite.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
