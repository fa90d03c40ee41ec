import { expect, test } from '@jest/globals';
import { collectGarbage } from '#tools/node/scripts/memory-watch';
import { fixtureFiles, runJava } from './run-java';

function heldMiB() {
  collectGarbage();
  return process.memoryUsage().arrayBuffers / 2 ** 20;
}

test('arrays that WebAssembly has worked on are freed once the midlet drops them', async () => {
  const files = await fixtureFiles('discards');
  let units = 0;
  const onPass = (name, places) => (units += name === 'webassembly' ? places : 0);
  const before = heldMiB();
  const { out, phone } = runJava(files, { limit: 600_000, mode: { onPass } });
  // Its 500 arrays come to 146 MiB.
  expect(heldMiB() - before).toBeLessThan(40);
  // Each x settles at 3.
  expect(out).toBe('1500\n');
  expect(units).toBeGreaterThan(0);
  expect(phone.stopped).toBe(false);
});
