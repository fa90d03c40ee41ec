import { jest } from '@jest/globals';
import { main } from '#tools/cli/main';
import { forgetInputs } from '#tools/node/files';

/** Runs a command in this process, which is much quicker. Paths must be absolute, and no script may be launched. */
export async function command(...words) {
  const printed = { stdout: '', stderr: '' };
  const spies = Object.keys(printed).map((name) =>
    jest.spyOn(process[name], 'write').mockImplementation((text) => Boolean((printed[name] += text))),
  );
  forgetInputs();
  try {
    const status = await main(words);
    return { status, ...printed };
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}
