// The files with which VS Code starts a new project under its debugger.
import { type ProjectFiles, json } from './new-project';

const PLAY = 'Debug the midlet';
const FLOW = 'Debug the open flow';
const HANDSET = { id: 'handset', type: 'promptString', description: 'The handset', default: 'nokia-6300' };
const FLOW_WORDS = ['test', '${file}', '--device', '${input:handset}', '--debug'];

/** A task that the editor starts, and that is ready once Softkey waits for the debugger. */
function task(label: string, command: string, args: readonly string[]): object {
  const problemMatcher = {
    pattern: { regexp: '^(\\S.*):(\\d+): (.*)$', file: 1, line: 2, message: 3 },
    background: { activeOnStart: true, beginsPattern: '^Running on', endsPattern: '^Waiting for' },
  };
  return { label, type: 'shell', command, args, isBackground: true, problemMatcher };
}

function files(configurations: readonly object[], tasks: readonly object[]): ProjectFiles {
  return new Map([
    ['.vscode/launch.json', json({ version: '0.2.0', configurations })],
    ['.vscode/tasks.json', json({ version: '2.0.0', tasks, inputs: [HANDSET] })],
  ]);
}

export function javaLaunchFiles(): ProjectFiles {
  const attach = { type: 'java', request: 'attach', hostName: '127.0.0.1', port: 5005 };
  return files(
    [PLAY, FLOW].map((name) => ({ name, ...attach, preLaunchTask: name })),
    [task(PLAY, 'softkey', ['run', '.', '--debug']), task(FLOW, 'softkey', FLOW_WORDS)],
  );
}

export function scriptLaunchFiles(): ProjectFiles {
  // A midlet's script is evaluated, so it lies in no folder to which the search for source maps could be limited.
  const maps = { resolveSourceMapLocations: null };
  const play = {
    name: PLAY,
    type: 'node',
    request: 'launch',
    program: '${workspaceFolder}/node_modules/softkey/dist/softkey.cjs',
    args: ['run', '.', '--debug', '--no-open'],
    console: 'integratedTerminal',
    serverReadyAction: { pattern: 'is at (http\\S+)', uriFormat: '%s', action: 'debugWithChrome' },
  };
  const flow = { name: FLOW, type: 'node', request: 'attach', port: 9229, preLaunchTask: FLOW, ...maps };
  return files([play, flow], [task(FLOW, 'npx', ['softkey', ...FLOW_WORDS])]);
}
