import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import {
  ChoiceGroup,
  Command,
  DateField,
  Form,
  Gauge,
  Image,
  ImageItem,
  Item,
  List,
  Spacer,
  StringItem,
  TextBox,
  TextField,
  Ticker,
} from '#api/javax/microedition/lcdui/index';
import { DEVICES } from '#devices/index';
import { KEY_NAMES } from '#kernel';
import { screenRig } from './screen-rig';

const LONG = 'words that go on '.repeat(12);

const ITEMS = [
  () => new StringItem('Label', LONG),
  () => new StringItem(null, ''),
  () => new StringItem(LONG, 'Button', Item.BUTTON),
  () => new TextField('Text', LONG, 300, TextField.ANY),
  () => new TextField(null, '', 4, TextField.DECIMAL | TextField.PASSWORD),
  () => new Gauge('Slider', true, 3, 0),
  () => new Gauge(null, false, Gauge.INDEFINITE, Gauge.CONTINUOUS_RUNNING),
  () => new ChoiceGroup('Marks', ChoiceGroup.MULTIPLE, ['a', LONG, ''], null),
  () => new ChoiceGroup(null, ChoiceGroup.POPUP, ['a', LONG], null),
  () => new ChoiceGroup('Empty', ChoiceGroup.EXCLUSIVE),
  () => new ImageItem(null, Image.createImage(200, 3), Item.LAYOUT_CENTER, null),
  () => new DateField('When', DateField.DATE_TIME),
  () => new Spacer(5, 400),
];

const use = fc.oneof(
  { arbitrary: fc.record({ key: fc.constantFrom(...KEY_NAMES, 'DOWN', 'DOWN', 'DOWN', 'FIRE') }), weight: 5 },
  fc.record({ point: fc.tuple(fc.constantFrom('down', 'drag', 'up'), fc.nat(330), fc.nat(330)) }),
  fc.record({ text: fc.string({ unit: fc.constantFrom('a', '1', '.', '-', '\b', '\n', ' ', '😀') }) }),
  fc.record({ add: fc.nat(ITEMS.length - 1), at: fc.nat(), width: fc.constantFrom(-1, -1, 0, 40) }),
  fc.record({ remove: fc.nat() }),
  fc.record({ screen: fc.nat(2) }),
);

test('on every handset, no use breaks a screen, and the directions still lead to any entry', () => {
  const handsets = fc.constantFrom(...DEVICES.map((profile) => profile.id));
  const firstItems = fc.array(fc.nat(ITEMS.length - 1), { maxLength: 5 });
  const uses = fc.array(use, { maxLength: 40, size: 'max' });
  const property = fc.property(handsets, firstItems, uses, (id, first, steps) => {
    const r = screenRig({ ...DEVICES.find((profile) => profile.id === id), pointer: true });
    const goal = r.run(() => new ChoiceGroup(null, ChoiceGroup.EXCLUSIVE, ['Near', 'Goal'], null));
    const screens = r.run(() => [
      new Form(
        'Form',
        first.map((kind) => ITEMS[kind]()),
      ),
      new List(LONG, List.EXCLUSIVE, ['a', LONG, ''], null),
      new TextBox(null, LONG, 250, TextField.ANY),
    ]);
    const [form] = screens;
    r.act(() => {
      for (const screen of screens)
        r.withCommands(screen, { A: Command.OK, [LONG]: Command.HELP, B: Command.BACK });
      screens[1].setTicker(new Ticker(LONG));
      r.display.setCurrent(form);
    });
    for (const step of steps) {
      if ('key' in step) r.press(step.key);
      else if ('point' in step) r.act(() => r.window.pointer(...step.point));
      else if ('text' in step) r.type(step.text);
      else if ('screen' in step) r.show(() => screens[step.screen]);
      else if ('remove' in step) r.act(() => form.size() > 0 && form.delete(step.remove % form.size()));
      else {
        r.act(() => {
          const item = ITEMS[step.add]();
          item.setPreferredSize(step.width, -1);
          form.insert(step.at % (form.size() + 1), item);
        });
      }
      r.window.describe();
    }
    r.show(() => new Form(null));
    r.act(() => form.insert(steps.length % (form.size() + 1), goal));
    r.show(() => form);
    r.select('Goal');
    r.taken();
    r.command('A');
    expect([r.phone.errors, goal.getSelectedIndex(), r.taken()]).toEqual([[], 1, ['command A']]);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
