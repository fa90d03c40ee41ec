import { afterEach, describe, expect, jest, test } from '@jest/globals';
import { Vector } from '#api/java/util/Vector';
import { COMPILER_MODES } from '#tools/dev/java/compiler-modes';
import { fixtureFiles, runJava } from './run-java';

const files = await fixtureFiles('faults');

afterEach(() => jest.restoreAllMocks());

describe.each(['interpreted', 'no assumptions'])('%s', (title) => {
  const run = () => runJava(files, { limit: 100, mode: COMPILER_MODES[title] });

  test('a null that the API refuses is a NullPointerException that the midlet can catch', () => {
    jest.spyOn(Vector.prototype, 'addElement').mockImplementation((element) => element.toString());
    expect(run()).toMatchObject({ out: 'caught java.lang.NullPointerException\nadded\n', errors: [] });
  });

  test.each([TypeError, RangeError])(
    'any other %p in the API ends the midlet, and no handler sees it',
    (Failure) => {
      jest.spyOn(Vector.prototype, 'addElement').mockImplementation((element) => {
        if (element !== null) throw new Failure('a slip');
      });
      const { out, errors, phone } = run();
      expect([out, phone.state]).toEqual(['added\n', 'failed']);
      expect(errors.map(({ stack }) => stack)).toEqual([
        `Internal error in Softkey: ${Failure.name}: a slip\n\tat Launcher.add(Launcher.java:12)\n\tat Launcher.startApp(Launcher.java:7)`,
      ]);
    },
  );
});
