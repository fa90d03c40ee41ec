// Optional APIs as a test meets them: a TypeScript midlet, driven by the steps that their descriptors bring.
import { expect, test } from '@jest/globals';
import { OPTIONAL_APIS } from '#api/registry';
import { deviceById } from '#devices/index';
import { Session } from '#driver/session/session';
import { checkSteps } from '#driver/steps/check-steps';
import { StepRunner } from '#driver/steps/step-runner';
import { scratch } from '#test/support/cli';
import { midletSource } from '#test/support/midlet';
import { nodeHost } from '#tools/node/node-host';
import { loadMidlet } from '#tools/node/open-midlet';
import { encodePng } from '#tools/node/png';

const profile = { ...deviceById('nokia-asha-311'), apis: OPTIONAL_APIS.map(({ id }) => id) };
const RED_PICTURE = encodePng({ width: 4, height: 3, pixels: new Int32Array(12).fill(0xffff0000) });

/** Runs the steps, checks that a replay of their log prints the same, and gives the lines and the handset. */
async function drive(imports, body, steps) {
  const source = midletSource(body, imports);
  const loaded = await loadMidlet(scratch({ 'a.ts': source }).path('a.ts'));
  const attributes = new Map([...loaded.attributes, ['Nokia-MIDlet-App-Orientation', 'manual']]);
  const start = async (lines) => {
    const host = nodeHost({ print: (text) => lines.push(text.trim()) });
    return Session.start({ phones: [{ suite: { ...loaded, attributes, builtIn: true }, profile, host }] });
  };
  const [lines, again] = [[], []];
  const session = await start(lines);
  const runner = new StepRunner(session, { failOnError: true, readImage: () => RED_PICTURE });
  await runner.run(checkSteps([...steps, { wait: '2s' }]));
  await (await start(again)).replay(JSON.parse(JSON.stringify(session.log)), session.now);
  expect(again).toEqual(lines);
  return { lines, handset: session.handsets[0] };
}

const CANVAS = `const canvas = new (class extends Canvas {
  paint(g) { g.setColor(0x0000ff); g.fillRect(0, 0, 10, 10); }
  sizeChanged(width, height) { console.log(width, height); }
  pointerPressed(x, y) { console.log('tap', x, y); }
})();
canvas.setFullScreenMode(true);
Display.getDisplay(this).setCurrent(canvas);`;

const colourAt = (handset, x, y) => handset.window.shown().colourAt(x, y) & 0xffffff;

test('position moves the handset, and takes its signal away', async () => {
  const { lines } = await drive(
    `import { LocationProvider } from 'softkey/location';`,
    `let last;
    const say = (text) => text !== last && console.log((last = text));
    LocationProvider.getInstance(null).setLocationListener({
      locationUpdated: (_, location) => say(location.isValid() ? location.getQualifiedCoordinates().getLatitude() : 'invalid'),
      providerStateChanged: (_, state) => console.log('state', state),
    }, 1, -1, -1);`,
    [{ position: { latitude: 60.5, longitude: 25 } }, { wait: '9s' }, { position: 'lost' }, { wait: '3s' }],
  );
  expect(lines).toEqual(['60.5', 'state 2', 'invalid']);
});

test('sensor tilts the handset', async () => {
  const { lines } = await drive(
    `import 'softkey/sensor';`,
    `const sensor = await Connector.open('sensor:acceleration');
    await Thread.sleep(1000);
    console.log((await sensor.getData(1)).map((data) => data.getDoubleValues()[0]).join());`,
    [{ sensor: { acceleration: { x: 3, y: -4, z: 8.5 } } }],
  );
  expect(lines).toEqual(['3,-4,8.5']);
});

test('contact and event fill the lists', async () => {
  const { lines } = await drive(
    `import { Contact, Event, PIM } from 'softkey/pim';`,
    `await Thread.sleep(1000);
    const first = (list) => PIM.getInstance().openPIMList(list, PIM.READ_ONLY).items().nextElement();
    console.log(first(PIM.CONTACT_LIST).getStringArray(Contact.NAME, 0)[Contact.NAME_FAMILY], first(PIM.CONTACT_LIST).getString(Contact.TEL, 0));
    console.log(first(PIM.EVENT_LIST).getDate(Event.START, 0));`,
    [
      { contact: { name: 'Ada Lovelace', tel: '+44123' } },
      { event: { summary: 'Tea', start: '2007-06-16T15:00' } },
    ],
  );
  expect(lines).toEqual(['Lovelace +44123', String(Date.UTC(2007, 5, 16, 15))]);
});

test('camera shows in the viewfinder and in each kind of snapshot', async () => {
  const { lines, handset } = await drive(
    '',
    `${CANVAS}
    const player = Manager.createPlayer('capture://video');
    player.realize();
    const video = player.getControl('VideoControl');
    video.initDisplayMode(1, canvas);
    video.setDisplayLocation(20, 20);
    video.setVisible(true);
    player.start();
    await Thread.sleep(1000);
    for (const encoding of ['png', 'jpeg', 'bmp']) {
      const file = video.getSnapshot('encoding=' + encoding + '&width=16&height=8');
      const [image, pixel] = [Image.createImage(file, 0, file.length), new Int32Array(1)];
      image.getRGB(pixel, 0, 1, 3, 3, 1, 1);
      console.log(image.getWidth(), (pixel[0] & 0xf0f0f0).toString(16));
    }
    console.log(System.getProperty('supports.video.capture'));`,
    [{ wait: '500ms' }, { camera: 'red.png' }],
  );
  expect(lines).toEqual(['240 400', '16 f00000', '16 f00000', '16 f00000', 'true']);
  expect([colourAt(handset, 5, 5), colourAt(handset, 30, 30)]).toEqual([0x0000ff, 0xff0000]);
});

test('orientation lets a midlet turn its Canvas, and taps turn with it', async () => {
  const { lines, handset } = await drive(
    `import { Orientation } from 'softkey/nokia-later';`,
    `${CANVAS} Orientation.addOrientationListener({ displayOrientationChanged: Orientation.setAppOrientation });`,
    [{ wait: '500ms' }, { orientation: 'landscape' }, { wait: '500ms' }, { tap: [236, 7] }],
  );
  expect(lines).toEqual(['240 400', '400 240', 'tap 7 3']);
  expect([colourAt(handset, 236, 7), colourAt(handset, 3, 7)]).toEqual([0x0000ff, 0xffffff]);
});

test("Nokia's TextEditor takes what is typed on a Canvas", async () => {
  const { lines } = await drive(
    `import { TextEditor } from 'softkey/nokia-later';`,
    `${CANVAS}
    const editor = TextEditor.createTextEditor('', 5, 0, 100, 30);
    editor.setParent(canvas);
    editor.setVisible(true);
    editor.setFocus(true);
    await Thread.sleep(1500);
    console.log(editor.getContent());`,
    [{ wait: '200ms' }, { type: 'Hello there' }, { see: 'Hello' }],
  );
  expect(lines.at(-1)).toBe('Hello');
});

test('mms, broadcast and missedCall arrive', async () => {
  const { lines } = await drive(
    `import 'softkey/mms'; import { PhoneBook } from 'softkey/siemens';`,
    `const letter = await (await Connector.open('mms://:com.example')).receive();
    console.log(letter.getSubject(), letter.getMessageParts()[0].getLength(), letter.getAddress());
    console.log((await (await Connector.open('cbs://:50')).receive()).getPayloadText(), PhoneBook.getMDN()[0]);`,
    [
      { missedCall: '+44321' },
      { mms: { application: 'com.example', subject: 'Hi', text: 'four', from: '+44123' } },
      { wait: '500ms' },
      { broadcast: { channel: 51, text: 'Elsewhere' } },
      { broadcast: { channel: 50, text: 'Leeds' } },
    ],
  );
  expect(lines).toEqual(['Hi 4 mms://+44123', 'Leeds +44321']);
});

test('a step with a wrong value is refused before the run', () => {
  expect(() => checkSteps([{ position: { latitude: 91, longitude: 0 } }])).toThrow();
  expect(() => checkSteps([{ event: { summary: 'Tea', start: 'soon' } }])).toThrow(/expected a date/);
});
