import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { fixtureFiles, runJava } from '#test/jvm/run-java';

test("a JAR uses makers' classes, location, PIM, MMS, OBEX, the camera and JSR 234", async () => {
  const sounds = [];
  const files = {
    ...(await fixtureFiles('optional')),
    'a.mmf': new Uint8Array(readFileSync('test/audio/files/tone.mmf')),
  };
  const { out, errors } = runJava(files, { host: { sound: (event) => sounds.push(event) } });
  expect(errors).toEqual([]);
  expect(out.trimEnd().split('\n')).toEqual([
    'siemens 1 0 true false',
    'file 3 2',
    'fixed 1.5 3',
    // Flinders Peak to Buninyong, the worked example for Vincenty's formula.
    'distance 54972 azimuth 306 61:30:36',
    'landmark Home',
    'card Müller +44123',
    'repeats 3',
    'mms Hi 2',
    'obex a.png 4000000000',
    'camera true',
    'pan -100 0 1000',
    'scroll true',
    'imei 15',
  ]);
  expect(sounds.filter(({ kind }) => kind === 'play').map(({ clip }) => clip.format)).toEqual([
    'tones',
    'smaf',
    'smaf',
    'smaf',
    'smaf',
  ]);
});
