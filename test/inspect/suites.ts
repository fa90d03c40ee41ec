import { readFileSync } from 'node:fs';
import JSZip from 'jszip';
import { suiteOf } from '#suite/suite';

const zip = await JSZip.loadAsync(readFileSync('test/fixtures/java/handsets/plain.jar'));
const CLASSES = await Promise.all(
  zip.file(/\.class$/).map(async (file) => [file.name, await file.async('uint8array')]),
);

/** An image whose header states this size. */
export function image(name, width, height) {
  const bytes = readFileSync('test/gfx/images/rgb.png');
  bytes.writeUInt32BE(width, 16);
  bytes.writeUInt32BE(height, 20);
  return [name, bytes];
}

/** A suite of one of the midlets in the `handsets` fixture. */
export function java(midlet, { files = [], attributes = {}, ...known } = {}) {
  const own = CLASSES.filter(([name]) => [midlet, 'Launcher'].includes(name.split(/[.$]/)[0]));
  const stated = { 'MIDlet-1': `Game,,${midlet}`, 'MicroEdition-Profile': 'MIDP-2.0', ...attributes };
  return suiteOf(new Map(Object.entries(stated)), new Map([...own, ...files]), known);
}

export function script(text) {
  const attributes = { 'MIDlet-1': 'Game,,Main', 'Softkey-Script': 's.js' };
  return suiteOf(new Map(Object.entries(attributes)), new Map([['s.js', Buffer.from(text)]]));
}
