import { spawnSync } from 'node:child_process';

/** The tests that need a program, by the command that shows it is there. In CI none is skipped. */
const NEEDS = {
  'openssl version': [
    'cli/pack',
    'docs/samples',
    'node/network',
    'node/install/open',
    'node/install/signing',
  ],
  'javac -version': [
    'coverage/report',
    'debugger/jdb',
    'player/debugging',
    'build/java-projects',
    'build/lowering',
  ],
};
const skipped = Object.entries(NEEDS).flatMap(([command, tests]) => {
  const [program, option] = command.split(' ');
  if (process.env.CI || spawnSync(program, [option]).status === 0) return [];
  console.error(`Skipped ${tests.join(', ')}: there is no ${program} on PATH.`);
  return tests;
});

export default {
  testMatch: ['<rootDir>/test/**/*.test.ts'],
  // These install packages, so `npm test` leaves them to `npm run test-install`.
  testPathIgnorePatterns: [
    '<rootDir>/test/install-package/',
    // These take minutes in Chromium: `npm run test-player`.
    '<rootDir>/test/player/',
    // These need Firefox and WebKit: `npm run test-browsers`.
    '<rootDir>/test/other-browsers/',
    ...skipped.map((name) => `<rootDir>/test/${name}.test`),
  ],
  modulePathIgnorePatterns: ['<rootDir>/dist', '<rootDir>/.cache'],
  extensionsToTreatAsEsm: ['.ts', '.txt'],
  moduleFileExtensions: ['ts', 'js', 'mjs', 'cjs', 'json', 'txt'],
  transform: { '\\.(ts|txt)$': '<rootDir>/test/support/transform.js' },
  moduleNameMapper: { '^iconv-lite$': '<rootDir>/test/support/iconv.cjs' },
  maxWorkers: '100%',
  testTimeout: 120_000,
};
