import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from '@jest/globals';
import iconv from 'iconv-lite';
import { deviceById } from '#devices/index';
import { installFaults } from '#inspect/installs';
import { runJava } from '#test/jvm/run-java';
import { BIN, scratch } from '#test/support/cli';
import { readJavaProject } from '#tools/build/java/layout';
import { buildMidlet } from '#tools/build/project';
import { runVerified } from './hotspot';

process.env.XDG_CACHE_HOME = scratch().path();

const LAUNCHER = readFileSync('test/fixtures/java/launcher/Launcher.java', 'utf8');
const midlet = (body, name = 'Game') =>
  `public class ${name} extends javax.microedition.midlet.MIDlet {\nprotected void startApp() {\n${body}\n}\nprotected void pauseApp() {}\nprotected void destroyApp(boolean unconditional) {} }`;

const MODERN = `public class Main {
  interface Shape<T> { T area(); }
  class Inner { int twice() { return 2 * size; } }
  private int size = 21;
  static int sum(int... values) { int total = 0; for (int value : values) total += value; return total; }
  public static void main(String[] words) {
    Shape<Integer> shape = new Shape<Integer>() { @Override public Integer area() { return sum(1, 2, 3); } };
    Integer small = 127, same = 127, large = 1000, other = 1000;
    System.out.println("area " + shape.area() + ' ' + 0.5f + " " + (small == same) + " " + (large == other));
    System.out.println(Main.class.getName() + " " + int[].class.getName() + " " + new Main().new Inner().twice());
    switch (new StringBuilder("b").append('c').toString()) { case "a": break; case "bc": System.out.println("bc"); }
    try { Object text = sum() > 9 ? null : "x"; ((int[]) text)[0]++; }
    catch (ClassCastException | NullPointerException error) { System.out.println(error.getClass().getName()); }
    finally { System.out.println("\u043f\u0440\u0438\u0432\u0435\u0442"); }
  }
}`;
const PRINTED =
  'area 6 0.5 true false\nMain [I 42\nbc\njava.lang.ClassCastException\n\u043f\u0440\u0438\u0432\u0435\u0442\n';

test('today’s Java is lowered to what a handset installs, and means the same', async () => {
  const folder = scratch({
    'src/Main.java': iconv.encode(MODERN, 'windows-1251'),
    'src/Launcher.java': LAUNCHER,
    'midlet.json': '{ "encoding": "windows-1251" }',
  });
  const { suite } = await buildMidlet(folder.path());
  expect(suite.midlets).toMatchObject([{ className: 'Launcher' }]);
  expect(installFaults(suite, deviceById('nokia-6300'))).toEqual([]);
  expect(['Integers', 'Longs'].map((name) => suite.files.has(`softkey/lowered/${name}.class`))).toEqual([
    true,
    false,
  ]);
  expect(runJava(Object.fromEntries(suite.files)).out).toBe(PRINTED);
  expect(runVerified(suite.files)).toBe(PRINTED);
});

test('a class that the target lacks is a compile error with its file and line', async () => {
  const folder = scratch({
    'Game.java': midlet('new java.util.ArrayList();\njavax.microedition.lcdui.game.Sprite sprite;'),
  });
  const failure = await buildMidlet(folder.path(), { target: deviceById('nokia-7210') }).catch(
    ({ message }) => message,
  );
  expect(failure).toContain(`${folder.path('Game.java')}:3: `);
  expect(failure).toContain(`${folder.path('Game.java')}:4: `);
  expect(failure).not.toContain('softkey-java-');
});

test('with no compiler, the message says what to install', () => {
  const folder = scratch({ 'Game.java': midlet('') });
  const { status, stderr } = spawnSync(process.execPath, [BIN, 'run', folder.path(), '--headless'], {
    encoding: 'utf8',
    env: { PATH: folder.path() },
  });
  expect([status, stderr]).toEqual([2, expect.stringContaining('install a JDK')]);
});

test('a new Java project passes its flow, and packs for a MIDP 1.0 handset', () => {
  const folder = scratch();
  expect(folder.softkey('new', 'game', '--java').status).toBe(0);
  expect(folder.softkey('test', 'game').stdout).toContain('2 passed, 0 failed');
  expect(folder.softkey('pack', 'game', '--out', 'out').status).toBe(0);
  const { devices } = JSON.parse(folder.softkey('inspect', 'out/game.jad', '--json').stdout);
  expect(devices.find(({ id }) => id === 'nokia-7210')).toMatchObject({ installs: true });
});

test('pack --device compiles for that handset, and refuses a JAR that it would not install', () => {
  const folder = scratch();
  folder.softkey('new', 'game', '--java');
  folder.write(
    'game/src/game/Smooth.java',
    'package game;\nclass Smooth { javax.microedition.lcdui.game.Sprite sprite; }',
  );
  expect(folder.softkey('pack', 'game', '--out', 'out', '--device', 'nokia-6300').status).toBe(0);
  expect(folder.softkey('pack', 'game', '--out', 'old', '--device', 'nokia-7210')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Smooth.java:2'),
  });

  const jar = resolve('test/fixtures/java/Scramble/plain.jar');
  expect(folder.softkey('pack', jar, '--out', 'raw', '--device', 'nokia-6300')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/runs in Softkey, but .* not preverified/),
  });
  expect(folder.softkey('pack', jar, '--out', 'raw').status).toBe(0);
}, 60_000);

const layoutOf = (files, json = {}) => {
  const folder = scratch(files);
  const { sources, resources, libraries, attributes, symbols, encoding } = readJavaProject(
    folder.path(),
    json,
  );
  const inner = (paths) => paths.map((path) => path.slice(folder.path().length + 1));
  return {
    sources: inner(sources),
    resources: [...resources.keys()],
    libraries: inner(libraries),
    attributes: Object.fromEntries(attributes),
    symbols: Object.fromEntries(symbols),
    encoding,
  };
};

test('a NetBeans project gives its sources, exclusions, libraries, abilities and attributes', () => {
  const properties = [
    'src.dir=${file.reference.code}',
    'file.reference.code=source',
    'libs.classpath=${libs.JMUnit.classpath}:lib/json.jar;C:\\\\lost.jar',
    'filter.excludes=old/**',
    'build.classes.excludes=**/*.java,**/*.vmd',
    'abilities=MIDP=2.0,ColorScreen',
    'javac.encoding=windows-1250',
    'manifest.midlets=MIDlet-1: Hra, , a.Game\\n',
    'manifest.others=MIDlet-Vendor: Jan \\u0160ustr\\nMIDlet-Version: 1.4\\n',
  ];
  const files = {
    'nbproject/project.properties': properties.join('\r\n'),
    'source/a/Game.java': '',
    'source/a/Game.vmd': '',
    'source/a/icon.png': '',
    'source/old/Old.java': '',
    'lib/json.jar': '',
    'lib/unused.jar': '',
  };
  expect(layoutOf(files)).toMatchObject({
    sources: ['source/a/Game.java'],
    resources: ['a/icon.png'],
    libraries: ['lib/json.jar'],
    attributes: { 'MIDlet-1': 'Hra, , a.Game', 'MIDlet-Vendor': 'Jan Šustr', 'MIDlet-Version': '1.4' },
    symbols: { MIDP: '2.0', ColorScreen: '', DefaultConfiguration: '' },
    encoding: 'windows-1250',
  });
});

test('an Eclipse project gives its source folders, its active symbols and its descriptor', () => {
  const configuration = (active, name) =>
    `<configuration active="${active}"><symbolSet><symbol name="${name}" value="1"/></symbolSet></configuration>`;
  const files = {
    '.classpath':
      '<classpath><classpathentry kind="src" path="code"/><classpathentry kind="src" path="art"/></classpath>',
    '.mtj': `<mtjMetadata>${configuration(false, 'OLD')}${configuration(true, 'NEW')}</mtjMetadata>`,
    'Application Descriptor': 'MIDlet-Name: Maze\nMIDlet-Jar-URL: Maze.jar\n',
    'code/Game.java': '',
    'art/wall.png': '',
    'bin/wall.png': '',
  };
  expect(layoutOf(files, { symbols: { EXTRA: true } })).toMatchObject({
    sources: ['code/Game.java'],
    resources: ['wall.png'],
    symbols: { NEW: '1', EXTRA: '' },
  });
  expect(layoutOf(files).attributes).toEqual({ 'MIDlet-Name': 'Maze' });
});

test('loose sources bring their pictures, but no keys, flows or outputs, and a manifest is preprocessed', () => {
  const names = [
    'Game.java',
    'hero.png',
    'levels/1',
    'key.pem',
    'a.flow.yaml',
    'screenshots/a.png',
    'out/Game.jar',
    'README.md',
    'res/tune.mid',
  ];
  const manifest = '//#ifdef FREE\nMIDlet-Name: Free\n//#else\nMIDlet-Name: Full\n//#endif\n';
  expect(
    layoutOf(
      { ...Object.fromEntries(names.map((name) => [name, ''])), 'MANIFEST.MF': manifest },
      { symbols: { FREE: true } },
    ),
  ).toMatchObject({
    sources: ['Game.java'],
    resources: ['hero.png', 'levels/1', 'tune.mid'],
    attributes: { 'MIDlet-Name': 'Free' },
  });
});
