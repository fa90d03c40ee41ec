import { spawnSync } from 'node:child_process';

const NEED_OPENSSL = [
  'cli/pack',
  'docs/samples',
  'node/network',
  'node/install/open',
  'node/install/signing',
];
const skipped = process.env.CI || spawnSync('openssl', ['version']).status === 0 ? [] : NEED_OPENSSL;
if (skipped.length > 0) console.error(`Skipped ${skipped.join(', ')}: there is no openssl on PATH.`);

export default {
  testMatch: ['<rootDir>/test/**/*.test.ts'],
  // These install packages, so `npm test` leaves them to `npm run test-install`.
  testPathIgnorePatterns: [
    '<rootDir>/test/install-package/',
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
