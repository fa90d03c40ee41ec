// No command replaces an input, or a file that it did not make, unless it is asked to.
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, lstatSync, readFileSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { storeKey } from '#saves/owner';
import { SavedStore } from '#saves/saved-store';
import { bytes, jarOf, manifest } from '#test/suite/bundles';
import { BIN, scratch } from '#test/support/cli';
import { command } from '#test/support/in-process';
import { midletSource } from '#test/support/midlet';
import { openDiskStorage } from '#tools/node/disk-storage';
import { readUserFile, writeUserFile, writeUserFiles } from '#tools/node/files';

/** Every file under a folder, with its content. */
function contents({ path }) {
  const names = readdirSync(path(), { recursive: true }).filter((name) => statSync(path(name)).isFile());
  return Object.fromEntries(names.map((name) => [name, readFileSync(path(name), 'base64')]));
}

async function expectRefusal(folder, cause, ...words) {
  const before = contents(folder);
  expect(await command(...words)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect(contents(folder)).toEqual(before);
}

describe('the write function', () => {
  test('a write that fails half-way leaves every old file, and no draft', () => {
    const folder = scratch({ a: 'old', b: 'old' });
    function* broken() {
      yield bytes('new');
      throw Object.assign(new Error('no space'), { code: 'ENOSPC' });
    }
    const outputs = [
      { path: folder.path('a'), data: 'new' },
      { path: folder.path('b'), data: broken() },
    ];
    expect(() => writeUserFiles(outputs)).toThrow('b: the disk is full');
    expect(contents(folder)).toEqual({ a: btoa('old'), b: btoa('old') });
  });

  test('it writes through a link, keeps the permissions, and knows an input by any path', () => {
    const { path, read } = scratch({ real: 'old', 'in/put': 'input' });
    chmodSync(path('real'), 0o600);
    symlinkSync('real', path('link'));
    writeUserFile(path('link'), 'new');
    expect([read('real'), lstatSync(path('link')).isSymbolicLink()]).toEqual(['new', true]);
    expect(statSync(path('real')).mode & 0o777).toBe(0o600);
    symlinkSync('in', path('alias'));
    readUserFile(path('in/put'));
    expect(() => writeUserFile(path('alias/put'), '')).toThrow('it is an input of this command');
  });
});

describe('pack', () => {
  const project = {
    'demo/main.ts': midletSource(''),
    'demo/midlet.json': '{ "name": "Demo", "vendor": "Acme" }',
  };
  const JAD = `${manifest()}MIDlet-Jar-URL: S.jar\nLevel: 9\n`;

  test("it keeps a Java JAR that has the project's name, unless forced", async () => {
    const folder = scratch({ ...project, 'Demo.jar': jarOf() });
    const words = ['pack', folder.path('demo'), '--out', folder.path()];
    await expectRefusal(folder, 'Demo.jar: this command did not make it', ...words);
    expect((await command(...words, '--force')).status).toBe(0);
  });

  test.each([
    ['S.jar', 'this command did not make it'],
    ['S.jad', 'it is an input'],
  ])('packing %s where it lies keeps the JAD', async (name, cause) => {
    const folder = scratch({ 'S.jar': jarOf(), 'S.jad': JAD });
    await expectRefusal(folder, `S.jad: ${cause}`, 'pack', folder.path(name), '--out', folder.path());
  });

  test('it replaces its own output silently, but not once that has been edited', async () => {
    const folder = scratch({ ...project, 'S.jar': jarOf(), 'S.jad': JAD });
    const pack = (name) => ['pack', folder.path(name), '--out', folder.path('out')];
    for (const round of [1, 2]) {
      folder.write('demo/main.ts', midletSource(`console.log(${round});`));
      folder.write('S.jar', jarOf({ round: bytes(`${round}`) }));
      folder.write('S.jad', JAD.replace('9', round));
      for (const name of ['demo', 'S.jad'])
        expect((await command(...pack(name))).stderr).toMatch(/^Wrote .*\n$/);
    }
    await expectRefusal(folder, 'S.jad: this command did not make it', ...pack('out/S.jar'));
    folder.write('out/Demo.jad', `${folder.read('out/Demo.jad')}Mine: 1\r\n`);
    await expectRefusal(folder, 'Demo.jad: this command did not make it', ...pack('demo'));
  });

  test('a JAR does not become ours because we wrote its JAD', async () => {
    const folder = scratch({ 'S.jar': jarOf(), 'other/S.jar': jarOf({ more: bytes('x') }) });
    await command('pack', folder.path('S.jar'), '--out', folder.path());
    await expectRefusal(
      folder,
      'did not make it',
      'pack',
      folder.path('other/S.jar'),
      '--out',
      folder.path(),
    );
  });

  test("a site replaces an earlier site, but not a user's page, and a file is no folder", async () => {
    const folder = scratch({ 'S.jar': jarOf(), 'mine/index.html': 'mine', 'site/files/notes.txt': 'mine' });
    const pack = (out) => ['pack', folder.path('S.jar'), '--web', '--out', folder.path(out)];
    await expectRefusal(folder, 'index.html: this command did not make it', ...pack('mine'));
    await expectRefusal(folder, 'part of the path is a file', ...pack('S.jar'));
    for (const version of ['1.0', '1.1']) {
      folder.write('S.jar', jarOf({}, manifest(version)));
      expect((await command(...pack('site'))).status).toBe(0);
    }
    const files = readdirSync(folder.path('site/files'));
    expect(files.filter((name) => /^(game-|notes)/.test(name))).toHaveLength(2);
  });
});

describe('saves export', () => {
  async function played() {
    const folder = scratch({ 'S.jar': jarOf() });
    const storage = await openDiskStorage(folder.path('data'));
    const state = { access: 'private', generation: 0, version: 0, nextId: 2, modified: 0 };
    for (const name of ['a', 'b']) {
      const key = storeKey({ vendor: 'Acme', name: 'Demo', signer: null }, name);
      SavedStore.create(storage, key, { state, records: new Map([[1, new Uint8Array(3000)]]) });
    }
    await storage.close();
    const to = (file) => [
      'saves',
      'export',
      folder.path('S.jar'),
      folder.path(file),
      '--data',
      folder.path('data'),
    ];
    await command(...to('backup'));
    return { folder, to };
  }
  const PAGE = 'data/saves/stores/_acme/_demo/unsigned/b/first.bin';

  test('it writes over neither the JAR nor the stores', async () => {
    const { folder, to } = await played();
    for (const input of ['S.jar', PAGE]) await expectRefusal(folder, 'it is an input', ...to(input));
  });

  test('it keeps a backup that holds the last sound copy of a store', async () => {
    const { folder, to } = await played();
    folder.write(PAGE, 'damaged');
    await expectRefusal(folder, 'holds a copy of the damaged record store "b"', ...to('backup'));
    expect((await command(...to('another'))).status).toBe(1);
  });

  test('it keeps the last backup when the disk is full', async () => {
    const { folder, to } = await played();
    const before = contents(folder);
    const line = 'trap "" XFSZ; ulimit -f 2; exec "$@"';
    const { status, stderr } = spawnSync('sh', ['-c', line, 'sh', process.execPath, BIN, ...to('backup')]);
    expect([status, `${stderr}`]).toEqual([2, expect.stringContaining('the disk is full')]);
    expect(contents(folder)).toEqual(before);
  });
});

describe('other outputs', () => {
  const FLOW = 'midlet: pong\ndevices: [se-w300i]\nsteps:\n  - screenshot: failure\n';

  test.each([
    ['run', '--headless', '--report'],
    ['run', '--headless', '--screenshot'],
    ['run', '--headless', '--gif'],
    ['run', '--headless', '--wav'],
    ['run', '--headless', '--record'],
    ['monkey', '--out'],
  ])('%s %s %s does not write over the midlet', async (name, ...options) => {
    const folder = scratch({ 'S.jar': jarOf() });
    await expectRefusal(
      folder,
      'it is an input',
      name,
      folder.path('S.jar'),
      ...options,
      folder.path('S.jar'),
    );
  });

  test('two outputs cannot share a file, and a sound must fit a WAV file', async () => {
    const folder = scratch();
    const run = ['run', 'pong', '--headless', '--wav', folder.path('a')];
    await expectRefusal(folder, 'two outputs have this name', ...run, '--gif', folder.path('a'));
    await expectRefusal(folder, 'a WAV file holds at most 4 GB', ...run, '--for', '14h');
  });

  test.each(['table.txt', 'sheet-1.png'])("corpus keeps a user's %s", async (name) => {
    const folder = scratch({ 'S.jar': jarOf(), [name]: 'mine' });
    await expectRefusal(
      folder,
      `${name}: this command did not make it`,
      'corpus',
      folder.path(),
      '--out',
      folder.path(),
    );
  });

  test("reports replace neither a flow nor a user's page", async () => {
    const folder = scratch({ 'a.flow.yaml': FLOW, 'index.html': 'mine' });
    await expectRefusal(
      folder,
      'it is an input',
      'test',
      folder.path(),
      '--junit',
      folder.path('a.flow.yaml'),
    );
    await expectRefusal(folder, 'did not make it', 'test', folder.path(), '--html', folder.path());
  });

  test('results among the screenshots leave those alone, and are cleared when the flow passes', () => {
    const folder = scratch({ 'a.flow.yaml': FLOW });
    folder.softkey('test', '--update');
    const before = contents(folder);
    folder.write('a.flow.yaml', `${FLOW}  - see: { text: Never, within: 1ms }\n`);
    expect(folder.softkey('test', '--results', 'screenshots').status).toBe(1);
    expect(existsSync(folder.path('screenshots/a/se-w300i/failure-2.png'))).toBe(true);
    folder.write('a.flow.yaml', FLOW);
    expect(folder.softkey('test', '--results', 'screenshots').status).toBe(0);
    expect(contents(folder)).toEqual(before);
  });

  test('a run that cannot build leaves no report that says all passed', async () => {
    const folder = scratch({ 'a.flow.yaml': FLOW.replace(/screenshot.*/, 'wait: 1s') });
    const words = [
      'test',
      folder.path(),
      '--html',
      folder.path('report'),
      '--junit',
      folder.path('junit.xml'),
    ];
    await command(...words, '--results', folder.path('results'));
    expect(folder.read('report/index.html')).toContain('1 passed, 0 failed');
    folder.write('a.flow.yaml', FLOW.replace('pong', 'gone.ts'));
    expect((await command(...words)).status).toBe(2);
    expect(folder.read('report/index.html')).toMatch(/The run failed.*gone\.ts: no such file/s);
    expect(folder.read('junit.xml')).toContain('failures="1"');
  });
});
