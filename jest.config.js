export default {
  testMatch: ['<rootDir>/test/**/*.test.ts'],
  modulePathIgnorePatterns: ['<rootDir>/dist', '<rootDir>/.cache'],
  extensionsToTreatAsEsm: ['.ts', '.txt'],
  moduleFileExtensions: ['ts', 'js', 'mjs', 'cjs', 'json', 'txt'],
  transform: { '\\.(ts|txt)$': '<rootDir>/test/support/transform.js' },
  testTimeout: 120_000,
};
