import { cpSync, existsSync, rmSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { scratch } from '#test/support/cli';
import { NPM_INSTALL, shell } from '#test/support/shell';

const folder = scratch();
const project = folder.path('elsewhere/My Game');

test('a new project installs, type-checks and passes its tests after it has been moved', () => {
  expect(folder.softkey('new', 'first').status).toBe(0);
  cpSync(folder.path('first'), project, { recursive: true });
  rmSync(folder.path('first'), { recursive: true });
  shell(NPM_INSTALL, project);
  const output = shell('npm test', project);
  expect(output).toContain('2 passed, 0 failed');
  expect(output).toMatch(/Tests: +1 passed/);
});

test('the test API works from ESM, and toMatchScreenshot follows --ci and -u', () => {
  const writeTest = (wait) =>
    folder.write(
      'elsewhere/My Game/esm/a.test.mjs',
      `import { launch } from 'softkey/test';
       import 'softkey/jest';
       test('falls', async () => { const phone = await launch('.'); await phone.wait('${wait}'); expect(phone).toMatchScreenshot(); });`,
    );
  const jest = (option) =>
    shell(
      `node --experimental-vm-modules node_modules/jest/bin/jest.js esm/ --testMatch "**/*.test.mjs" ${option}`,
      project,
    );
  writeTest('1s');
  expect(() => jest('--ci')).toThrow('does not exist');
  expect(jest('-u')).toContain('1 snapshot');
  expect(existsSync(`${project}/esm/screenshots/a.test/nokia-6300/falls-1.png`)).toBe(true);
  jest('--ci');
  writeTest('2s');
  expect(() => jest('--ci=false')).toThrow('differs from the screen');
});

test("a wrong call of the API fails the project's type check", () => {
  folder.write(
    'elsewhere/My Game/src/wrong.ts',
    `import { Image } from 'softkey/midp';\nimport { launch } from 'softkey/test';\nImage.createImage(8, 8).getHieght();\nvoid launch('.').then((phone) => phone.press('FIER'));`,
  );
  expect(() => shell('npm run typecheck', project)).toThrow(/wrong\.ts\(3,[^]*wrong\.ts\(4,/);
});
