// Makes a fresh clone ready: installs the dependencies if any is missing, and builds.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const { dependencies, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const missing = Object.keys({ ...dependencies, ...devDependencies }).some(
  (name) => !existsSync(`node_modules/${name}/package.json`),
);
if (missing) execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { stdio: 'inherit' });
execSync('npm run --silent build', { stdio: 'inherit' });
