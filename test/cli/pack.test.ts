import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { certify, jarOf } from '#test/suite/bundles';
import { scratch, softkey } from '#test/support/cli';

const SOURCE = `import { Display, List, MIDlet } from 'softkey/midp';
export default class Menu extends MIDlet {
  startApp() {
    const list = new List(this.getAppProperty('Title'), List.IMPLICIT);
    list.deleteAll();
    Display.getDisplay(this).setCurrent(list);
  }
}`;
const title = 'Très long, '.repeat(20).trim();
const project = scratch({
  'menu/main.ts': SOURCE,
  'menu/midlet.json': JSON.stringify({ name: 'Mon menu', attributes: { Title: title } }),
});

test('a packed and signed midlet runs as its source does, and packs to the same bytes again', () => {
  const [key, certificate] = certify(project.path(), 'author');
  for (const out of ['a', 'b']) {
    expect(project.softkey('pack', 'menu', '--out', out, '--sign', key, '--cert', certificate).status).toBe(
      0,
    );
  }
  for (const name of ['Mon menu.jar', 'Mon menu.jad']) {
    expect(readFileSync(project.path(`a/${name}`))).toEqual(readFileSync(project.path(`b/${name}`)));
  }
  project.softkey('run', 'menu', '--headless', '--report', 'source.json');
  project.softkey('run', 'a/Mon menu.jad', '--headless', '--report', 'packed.json');
  expect(project.json('packed.json').screen.title).toBe(title);
  expect(project.json('packed.json')).toEqual(project.json('source.json'));
  expect(JSON.parse(project.softkey('inspect', 'a/Mon menu.jad', '--json').stdout)).toMatchObject({
    attributes: { 'MicroEdition-Profile': 'MIDP-2.0' },
    signer: expect.any(String),
    trusted: false,
  });
  project.write('data/roots/author.pem', readFileSync(certificate));
  const { stdout } = project.softkey('inspect', 'a/Mon menu.jad', '--json', '--data', 'data');
  expect(JSON.parse(stdout).trusted).toBe(true);
}, 60_000);

test('pack refuses a handset that the midlet does not fit', () => {
  expect(project.softkey('pack', 'menu', '--out', 'c', '--device', 'nokia-7210')).toMatchObject({
    status: 2,
    stderr: 'softkey: menu: does not fit nokia-7210: needs MIDP 2.0 (deleteAll)\n',
  });
});

test('pack writes the missing JAD of a JAR', () => {
  const folder = scratch({ 'game.jar': jarOf() });
  folder.softkey('pack', 'game.jar', '--out', '.');
  expect(folder.read('game.jad')).toContain(`Jar-URL: game.jar\r\nMIDlet-Jar-Size: ${jarOf().length}\r\n`);
});

test('devices lists every handset', () => {
  expect(JSON.parse(softkey('devices', '--json').stdout).length).toBeGreaterThanOrEqual(36);
  expect(softkey('devices').stdout).toMatch(/^se-w300i +Sony Ericsson W300i +128x160/m);
});
