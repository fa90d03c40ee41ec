import { expect, test } from '@jest/globals';
import { OWN_SAMPLES, caseAt, faultOf } from '#tools/dev/fuzz/cases';
import { KINDS, samplesIn } from '#tools/dev/fuzz/samples';

test('damaged files of every kind give a result or a stated refusal', async () => {
  const samples = await samplesIn(OWN_SAMPLES);
  expect(new Set(samples.map(({ kind }) => kind))).toEqual(new Set(KINDS));
  for (let index = 0; index < 120; index++) {
    expect([index, await faultOf(caseAt(samples, 1, index))]).toEqual([index, null]);
  }
}, 60_000);
