export default {
  testMatch: ['<rootDir>/test/**/*.test.ts'],
  // These install packages, so `npm test` leaves them to `npm run test-install`.
  testPathIgnorePatterns: ['<rootDir>/test/install-package/'],
  modulePathIgnorePatterns: ['<rootDir>/dist', '<rootDir>/.cache'],
  extensionsToTreatAsEsm: ['.ts', '.txt'],
  moduleFileExtensions: ['ts', 'js', 'mjs', 'cjs', 'json', 'txt'],
  transform: { '\\.(ts|txt)$': '<rootDir>/test/support/transform.js' },
  moduleNameMapper: { '^iconv-lite$': '<rootDir>/test/support/iconv.cjs' },
  maxWorkers: '100%',
  testTimeout: 120_000,
};
