import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { afterAll, beforeAll, describe, expect } from '@jest/globals';
import { chromiumPath, launchChromium } from '#tools/dev/bench/player/chromium';
import { cleanUps } from './harness';

const TIMEOUT_MS = 30_000;

const IN_MENU = /^(Fast-f|Slow|Step|Screen|Mute|Record a GIF|Take a call|Two phones|Restart$)/;
const AXE = readFileSync('node_modules/axe-core/axe.min.js', 'utf8');

let browser;

/** Tests that share one Chromium. Without one they are skipped, except in CI, where that is a failure. */
export function inChromium(name, tests) {
  if (chromiumPath === undefined && !process.env.CI) {
    process.stderr.write(`Skipped "${name}": there is no Chromium on PATH or in CHROME_PATH.\n`);
    return describe.skip(name, tests);
  }
  describe(name, () => {
    beforeAll(async () => {
      browser = await launchChromium();
    });
    afterAll(() => browser?.close());
    tests();
  });
}

/** A browser profile of its own. An uncaught error in any of its pages fails the test. */
export async function newVisitor(options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  context.setDefaultTimeout(TIMEOUT_MS);
  const errors = [];
  context.on('weberror', (event) => errors.push(event.error().stack || event.error().message));
  cleanUps.push(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  return context;
}

export const PHONE = {
  viewport: { width: 390, height: 760 },
  deviceScaleFactor: 3,
  hasTouch: true,
  isMobile: true,
};

/** A point of the page, given as fractions of an element's width and height. */
export async function spotOn(locator, across, down) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width * across, y: y + height * down };
}

/** Runs in a page, to note the peak of the sound that reaches the output, and the last vibration. */
export function listen() {
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      const analyser = new AnalyserNode(this.context, { fftSize: 32768 });
      const samples = new Float32Array(analyser.fftSize);
      connect.call(this, analyser);
      setInterval(() => {
        analyser.getFloatTimeDomainData(samples);
        window.peak = Math.max(...samples);
        window.loudest = Math.max(window.loudest ?? 0, window.peak);
      }, 50);
    }
    return connect.call(this, target, ...rest);
  };
  navigator.vibrate = (duration) => (window.vibrated = duration);
}

/** Retries until `check` does not throw. */
export async function eventually(check) {
  for (const deadline = Date.now() + TIMEOUT_MS; ; await new Promise((wake) => setTimeout(wake, 40))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** What a user does to the player, and sees of it. */
export class Player {
  constructor(page) {
    this.page = page;
  }

  /** Opens a page and waits for a screen that is not blank. */
  static async open(url, visitor) {
    const player = new Player(await (visitor ?? (await newVisitor())).newPage());
    await player.page.goto(url);
    await player.drawn();
    return player;
  }

  drawn() {
    return this.page.waitForFunction(() => {
      const canvas = document.querySelector('canvas');
      const pixels = canvas?.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data;
      return new Set(new Uint32Array(pixels?.buffer)).size > 1 && !document.querySelector('progress');
    });
  }

  screen(phone = 0) {
    return this.page
      .locator('canvas')
      .nth(phone)
      .evaluate((canvas) => canvas.toDataURL());
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: typeof name === 'string' });
  }

  async click(name) {
    if (IN_MENU.test(name)) await this.button('More').click();
    await this.button(name).first().click();
  }

  /** Chooses the option of a list that holds `text`. */
  async choose(label, text) {
    await this.tab('Settings');
    const list = this.page.getByLabel(label, { exact: true });
    const options = await list.locator('option').allTextContents();
    await list.selectOption({ index: options.findLastIndex((option) => option.includes(text)) });
  }

  /** The rules of axe that the page breaks seriously, with where. */
  async seriousFaults() {
    await this.page.evaluate(AXE);
    const { violations } = await this.page.evaluate(async () => {
      await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
      return window.axe.run({ resultTypes: ['violations'] });
    });
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    return serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  }

  tab(name) {
    return this.page.getByRole('tab', { name }).dispatchEvent('click');
  }

  press(key) {
    return this.page.keyboard.press(key);
  }

  sees(text) {
    return this.page
      .getByText(text)
      .first()
      .waitFor()
      .catch(async (error) => {
        throw new Error(
          `The page does not say ${text}, but:\n${await this.page.locator('body').innerText()}`,
          { cause: error },
        );
      });
  }

  /** Waits until a phone's screen holds `text`, as a screen reader would find it. */
  shows(text, phone = 0) {
    return this.page
      .locator('.screen-text')
      .nth(phone)
      .filter({ hasText: text })
      .waitFor({ state: 'attached' });
  }

  /** Waits until the midlet has printed `text`. */
  async logs(text) {
    await this.tab('Develop');
    await eventually(async () => expect(await this.page.getByRole('log').textContent()).toMatch(text));
  }

  /** Phone time in milliseconds, as the Saves tab has it. */
  async time() {
    await this.tab('Saves');
    return Number(await this.page.getByRole('slider').getAttribute('max'));
  }

  /** Waits until phone time stands still, and gives it. */
  stopped() {
    return eventually(async () => {
      const before = await this.time();
      await this.page.waitForTimeout(300);
      expect(await this.time()).toBe(before);
      return before;
    });
  }

  async pause() {
    await this.press('.');
    await this.stopped();
  }

  async drop(...paths) {
    const files = paths.map((path) => [basename(path), readFileSync(path).toString('base64')]);
    await this.page.evaluate((given) => {
      const dataTransfer = new DataTransfer();
      for (const [name, data] of given) {
        dataTransfer.items.add(new File([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))], name));
      }
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    }, files);
  }

  /** The path of the file that a button downloads. */
  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.click(name)]);
    return download.path();
  }
}
