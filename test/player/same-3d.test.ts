import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { EVERY_TYPE, m3gFile, section } from '#tools/dev/fuzz/m3g-files';
import { Player, inChromium } from './browser';
import { runPlayer, softkey, tempFolder } from './harness';

/** It plays a world with every kind of object, through each texture filter, and prints a hash of each frame. */
const MIDLET = `
import { Graphics3D, Loader, Texture2D, World } from 'softkey/m3g';
import { Canvas, Display, Graphics, Image, MIDlet, System } from 'softkey/midp';

export default class Hashes extends MIDlet {
  startApp() {
    const world = Loader.load('/world.m3g')[0] as World;
    const image = Image.createImage(96, 96);
    const pixels = new Int32Array(96 * 96);
    const g3d = Graphics3D.getInstance();
    const hashes = [];
    for (let frame = 0; frame < 12; frame++) {
      (world.find(4) as Texture2D).setFiltering(208 + (frame % 3), 209 + (frame % 2));
      world.getActiveCamera()!.translate(0, 0, -0.3);
      world.animate(frame * 77);
      g3d.bindTarget(image.getGraphics());
      g3d.render(world);
      g3d.releaseTarget();
      image.getRGB(pixels, 0, 96, 0, 0, 96, 96);
      hashes.push(pixels.reduce((hash, pixel) => (Math.imul(hash, 31) + pixel) >>> 0, 0));
    }
    System.out.println('hashes ' + hashes.join(' '));
    Display.getDisplay(this).setCurrent(new (class extends Canvas {
      paint(g: Graphics) {
        g.drawImage(image, 0, 0, 0);
      }
    })());
  }
}`;

inChromium('3D', () => {
  test('Node and Chromium give the same frame hashes', async () => {
    const folder = tempFolder();
    mkdirSync(join(folder, 'res'));
    writeFileSync(join(folder, 'res/world.m3g'), m3gFile([section(EVERY_TYPE, true)]));
    writeFileSync(join(folder, 'main.ts'), MIDLET);
    writeFileSync(
      join(folder, 'midlet.json'),
      JSON.stringify({ name: 'Hashes', vendor: 'Softkey', version: '1.0.0' }),
    );
    const words = [folder, '--device', 'nokia-6300'];
    const [line] = softkey(['run', ...words, '--headless']).stdout.match(/hashes [\d ]+/);
    expect(new Set(line.split(' ')).size).toBe(13);
    const player = await Player.open((await runPlayer(words)).url);
    await player.logs(line);
  });
});
