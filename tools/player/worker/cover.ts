import { Session } from '#driver/session/session';
import { MemoryStorage } from '#kernel/storage';
import { swapRedAndBlue } from '../contracts/pixels';
import { Assets } from './assets';
import type { AssetUrls, Frame, PhoneSetup } from './protocol';

/** In phone time. Makers' logos take several seconds before a title comes. */
const SPAN_MS = 14_000;
const SAMPLE_MS = 500;
const KEY_MS = 100;
/** A plain screen that stands still for this many samples is taken for a question, such as "Sound on?". */
const WAITING_SAMPLES = 4;
const PLAIN = 0.1;
/** In wall time. A heavy game gets the best frame so far. */
const BUDGET_MS = 2500;

/** The share of the pixels that the two commonest colours leave. Logos, questions and menus have little. */
function richnessOf(pixels: Int32Array): number {
  const counts = new Map<number, number>();
  let samples = 0;
  for (let at = 0; at < pixels.length; at += 7, samples++)
    counts.set(pixels[at], (counts.get(pixels[at]) ?? 0) + 1);
  const [first, second = 0] = [...counts.values()].sort((a, b) => b - a);
  // The second colour counts a little, or every frame of a one-bit screen would be as plain as a blank one.
  return (samples - first - 0.9 * second) / samples;
}

/** Runs a game in silence and without saves, and gives its richest frame, or null if it drew nothing. */
export async function findCover(phone: PhoneSetup, urls: AssetUrls): Promise<Frame | null> {
  const assets = new Assets(urls);
  const host = {
    storage: new MemoryStorage(),
    print: () => undefined,
    asset: (name: string) => assets.get(name),
  };
  const session = await Session.start({ phones: [{ ...phone, host }] });
  const [handset] = session.handsets;
  const deadline = performance.now() + BUDGET_MS;
  let best: { pixels: Int32Array; richness: number } | null = null;
  let [last, stillFor, presses] = [-1, 0, 0];
  while (session.now < SPAN_MS && !session.ended && performance.now() < deadline) {
    await session.advance(SAMPLE_MS);
    const { pixels } = handset.picture();
    const richness = richnessOf(pixels);
    if (richness > 1.1 * (best?.richness ?? 0)) best = { pixels, richness };
    stillFor = Math.abs(richness - last) < 0.005 ? stillFor + 1 : 0;
    last = richness;
    if (stillFor < WAITING_SAMPLES || richness > PLAIN) continue;
    const key = presses++ % 2 === 0 ? 'FIRE' : 'SOFT1';
    handset.input({ down: key });
    await session.advance(KEY_MS);
    handset.input({ up: key });
    stillFor = 0;
  }
  return best && { phone: 0, time: 0, rgba: new Uint8ClampedArray(swapRedAndBlue(best.pixels).buffer) };
}
