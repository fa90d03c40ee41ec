// `softkey/jest`. Importing it, or naming it in `setupFilesAfterEnv`, adds `toMatchScreenshot()` to `expect`.
import { basename, dirname, join } from 'node:path';
import type {} from 'expect';
import { COMPARE, type Compare, type Phone } from './phone';

interface ScreenshotOptions {
  /** An area that is not compared, as `[x, y, width, height]`, or a list of them. */
  readonly mask?: Compare['mask'];
}

interface ScreenshotMatchers<R> {
  /** Compares a phone's screen, exactly, with a PNG beside the test file. jest's `-u` updates it. */
  toMatchScreenshot(name?: string, options?: ScreenshotOptions): R;
  toMatchScreenshot(options: ScreenshotOptions): R;
}

declare module 'expect' {
  interface Matchers<R> extends ScreenshotMatchers<R> {}
}

declare global {
  namespace jest {
    interface Matchers<R> extends ScreenshotMatchers<R> {}
  }
}

/** The part of jest's matcher context that is used. */
interface Context {
  readonly isNot?: boolean;
  readonly testPath?: string;
  readonly currentTestName?: string;
  readonly snapshotState?: Record<'added' | 'matched' | 'unmatched' | 'updated', number> & {
    readonly _updateSnapshot: 'all' | 'new' | 'none';
  };
}

const MAX_NAME_LENGTH = 120;
/** How many unnamed screenshots each test has taken of each phone. */
const taken = new WeakMap<Phone, Map<string, number>>();

function fileName(text: string): string {
  return text
    .replace(/[^\p{L}\p{N}_-]+/gu, '-')
    .replace(/^-|-$/g, '')
    .slice(0, MAX_NAME_LENGTH);
}

function nextName(phone: Phone, test: string): string {
  const counts = taken.get(phone) ?? new Map<string, number>();
  const count = (counts.get(test) ?? 0) + 1;
  taken.set(phone, counts.set(test, count));
  return `${fileName(test)}-${count}`;
}

export function toMatchScreenshot(
  this: Context,
  phone: Phone,
  first?: string | ScreenshotOptions,
  second?: ScreenshotOptions,
): { pass: boolean; message(): string } {
  const [name, options] = typeof first === 'object' ? [undefined, first] : [first, second];
  if (this.isNot) throw new Error('toMatchScreenshot cannot be used with .not');
  if (typeof phone?.[COMPARE] !== 'function')
    throw new Error('toMatchScreenshot needs a phone: expect(phone).toMatchScreenshot()');
  const { testPath = 'test', currentTestName = '', snapshotState: state } = this;
  const test = basename(testPath).replace(/\.[cm]?[jt]sx?$/, '');
  const place = join(
    test,
    phone.view.device,
    name === undefined ? nextName(phone, currentTestName) : fileName(name),
  );
  const update = state?._updateSnapshot ?? 'none';
  const path = join(dirname(testPath), 'screenshots', `${place}.png`);
  const verdict = phone[COMPARE]({
    path,
    evidence: join('softkey-results', place),
    update,
    mask: options?.mask,
  });
  const pass = typeof verdict === 'string';
  if (state)
    state[!pass ? 'unmatched' : verdict === 'same' ? 'matched' : update === 'all' ? 'updated' : 'added']++;
  return { pass, message: () => (pass ? '' : verdict.message) };
}

(globalThis as { expect?: { extend(matchers: object): void } }).expect?.extend({ toMatchScreenshot });
