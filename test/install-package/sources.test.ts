import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import { scratch } from '#test/support/cli';
import { NPM_INSTALL, shell } from '#test/support/shell';

// npm clones the last commit, builds it, and installs what `npm pack` makes of that.
test('installed from a git URL, outside the checkout, the command runs a game', () => {
  const folder = scratch({ 'package.json': '{}' });
  shell(`${NPM_INSTALL} "git+${pathToFileURL('.').href}"`, folder.path());
  expect(shell('npx softkey run pong --headless', folder.path())).toMatch(/Pong on nokia-6300: \d+ frames/);
});
