// M3G files. A file that loads is also animated, aligned, duplicated, drawn and picked.
import { IOException } from '#api/java/io/exceptions';
import { ArithmeticException, IllegalStateException, OutOfMemoryError } from '#api/java/lang/exceptions';
import { Image } from '#api/javax/microedition/lcdui/Image';
import { Graphics3D, Loader, World } from '#api/optional/m3g/index';
import { Budget } from '#api/optional/m3g/loader/budget';
import { readContents } from '#api/optional/m3g/loader/sections';
import { deviceById } from '#devices/index';
import { Kernel, Phone } from '#kernel';
import { suiteOf } from '#suite/suite';
import { nodeHost } from '#tools/node/node-host';
import { EVERY_TYPE, m3gFile, object, section } from './m3g-files';
import type { Sample } from './samples';

/** What the specification lets the use of a loaded world throw. */
const DEFERRED = [IllegalStateException, ArithmeticException, OutOfMemoryError];

function use(world: World): void {
  const graphics = Graphics3D.getInstance();
  const copy = world.duplicate() as World;
  copy.animate(250);
  copy.align(null);
  graphics.bindTarget(Image.createImage(48, 48).getGraphics());
  graphics.render(copy);
  copy.pick(-1, 0.5, 0.6, copy.getActiveCamera()!, null);
}

async function read(file: Uint8Array): Promise<void> {
  const kernel = new Kernel(1, 0);
  const suite = suiteOf(new Map([['MIDlet-1', 'Fuzz,,Fuzz']]), new Map([['mutant.m3g', file]]));
  const phone = new Phone(kernel, {
    profile: deviceById('nokia-6300')!,
    host: nodeHost({ print() {} }),
    suite,
  });
  let fault: unknown = null;
  let allowed: readonly (new () => Error)[] = [IOException];
  phone.post(() => {
    try {
      const roots = Loader.load('/mutant.m3g');
      allowed = DEFERRED;
      for (const root of roots) if (root instanceof World) use(root);
    } catch (error) {
      if (!allowed.some((type) => error instanceof type)) fault = error;
    }
  });
  kernel.run(1);
  if (fault !== null) throw fault;
}

/** A checksum stops nearly all damage to a whole file, so its objects are also damaged before they are packed. */
export function m3gSamples(name: string, bytes: () => Uint8Array): Sample[] {
  if (!/\.m3g$/i.test(name)) return [];
  const file = bytes();
  const { references, chunks } = readContents(file, new Budget());
  const objects = Uint8Array.from(chunks.flatMap(({ type, data }) => object(type, [...data])));
  const readObjects = (mutant: Uint8Array): Promise<void> =>
    read(m3gFile([section([...mutant])], references));
  return [
    { kind: 'm3g', name, bytes: file, read },
    { kind: 'm3g', name: `the objects of ${name}`, bytes: objects, read: readObjects },
  ];
}

export function ownM3gSamples(): Sample[] {
  return m3gSamples('every-type.m3g', () => m3gFile([section(EVERY_TYPE, true)]));
}
