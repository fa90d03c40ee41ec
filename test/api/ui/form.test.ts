import { describe, expect, jest, test } from '@jest/globals';
import { viewOf } from '#api/javax/microedition/lcdui/Displayable';
import fc from 'fast-check';
import {
  IllegalArgumentException,
  IllegalStateException,
  IndexOutOfBoundsException,
  NullPointerException,
} from '#api/java/lang/exceptions';
import { widgetOf } from '#api/javax/microedition/lcdui/Item';
import {
  ChoiceGroup,
  Command,
  CustomItem,
  Form,
  Gauge,
  Image,
  ImageItem,
  Item,
  Spacer,
  StringItem,
  TextField,
} from '#api/javax/microedition/lcdui/index';
import { delay } from '#kernel';
import { INPUT_METHODS, screenRig } from './screen-rig';

const TOUCH = { pointer: true };
/** Where the content of a Form begins on the test handset's screen. */
const [LEFT, TOP] = [4, 44];

function formRig(makeItems, profile = {}) {
  const r = screenRig(profile);
  const items = r.run(() => makeItems(r));
  const form = r.show(() => new Form('Form', items));
  form.setItemStateListener({ itemStateChanged: (item) => void r.log.push(`changed ${item.getLabel()}`) });
  const boxes = () =>
    Array.from({ length: form.size() }, (_, index) => {
      const { x, y, width, height } = widgetOf(form.get(index)).box;
      return { x, y, width, height };
    });
  return { ...r, form, items, boxes };
}

function laidOut(item, layout) {
  item.setLayout(layout);
  return item;
}

class Block extends CustomItem {
  constructor(least, preferred, height = 10) {
    super(null);
    this.getMinContentWidth = () => least;
    this.getPrefContentWidth = () => preferred;
    this.getMinContentHeight = this.getPrefContentHeight = () => height;
  }
  paint() {}
}

describe('layout', () => {
  test('items share a row until it is full, and stand on its bottom', () => {
    const r = formRig(() => [new Spacer(100, 10), new Spacer(100, 30), new Spacer(100, 5)]);
    const [first, second, third] = r.boxes();

    expect([second.x, first.y - second.y, third.x, third.y - second.y]).toEqual([100, 20, 0, 30]);
  });

  test('an alignment breaks the row and holds for the items after it', () => {
    const r = formRig(() => [
      new Spacer(20, 10),
      laidOut(new Spacer(20, 10), Item.LAYOUT_RIGHT),
      new Spacer(30, 10),
      laidOut(new Spacer(27, 10), Item.LAYOUT_CENTER | Item.LAYOUT_NEWLINE_AFTER),
      laidOut(new Spacer(47, 10), Item.LAYOUT_NEWLINE_BEFORE),
    ]);
    expect(r.boxes().map(({ x, y }) => [x, y - 2])).toEqual([
      [0, 0],
      [177, 10],
      [197, 10],
      [100, 20],
      [90, 30],
    ]);
  });

  test('spare width goes to shrunk items by what they lack, and then to expanding ones', () => {
    const widths = (makeItems) =>
      formRig(makeItems)
        .boxes()
        .map((box) => box.width);
    const shrunk = (least, preferred) => laidOut(new Block(least, preferred), Item.LAYOUT_SHRINK);
    const expanding = () => laidOut(new Spacer(10, 10), Item.LAYOUT_EXPAND);
    expect(widths(() => [shrunk(10, 30), shrunk(20, 60), new Spacer(167, 1)])).toEqual([20, 40, 167]);
    expect(widths(() => [shrunk(10, 27), expanding(), expanding()])).toEqual([27, 100, 100]);
  });

  test('vertical directives place an item in its row', () => {
    const layouts = [Item.LAYOUT_TOP, Item.LAYOUT_VCENTER, Item.LAYOUT_VEXPAND];
    const r = formRig(() => [
      new Spacer(5, 30),
      ...layouts.map((layout) => laidOut(new Spacer(5, 10), layout)),
    ]);
    expect(r.boxes().map(({ y, height }) => [y - 2, height])).toEqual([
      [0, 30],
      [0, 10],
      [10, 10],
      [0, 30],
    ]);
  });

  test('strings flow together, and each line feed breaks a row', () => {
    const r = formRig(() => ['a', 'b\n', '\nc', '\n', 'd'].map((text) => new StringItem(null, text)));
    const lastLineOf = ({ y, height }) => (y + height - 2) / 21;
    const [a, b, c, , d] = r.boxes().map(lastLineOf);
    expect([a, b, c, d]).toEqual([1, 1, 3, 4]);
  });

  test('a locked size is the preferred one, but not below the minimum', () => {
    const { items, run } = formRig(() => [new Spacer(20, 20), new StringItem(null, 'Some words to wrap')]);
    const sizeAfter = (item, ...size) =>
      run(() => (item.setPreferredSize(...size), [item.getPreferredWidth(), item.getPreferredHeight()]));
    expect(sizeAfter(items[0], 50, 5)).toEqual([50, 20]);
    expect(sizeAfter(items[0], -1, -1)).toEqual([20, 20]);
    expect(sizeAfter(items[1], 120, -1)).toEqual([120, 42]);
  });

  test('a Form that is edited on display looks like one that was built whole', () => {
    const spec = fc.record({
      text: fc.option(
        fc.constantFrom('', 'one ', 'two\n', '\n', 'several words that need more than one row '),
      ),
      layout: fc.constantFrom(0, 0, 1, 2, 3, 0x100, 0x200, 0x400, 0x800, 0x4003),
    });
    const edit = fc.record({
      spec,
      at: fc.nat(20),
      verb: fc.constantFrom('insert', 'insert', 'set', 'delete'),
    });
    const itemOf = ({ text, layout }) =>
      laidOut(text === null ? new Gauge(null, false, 5, 2) : new StringItem(null, text), layout);
    const property = fc.property(fc.array(edit, { maxLength: 12, size: 'max' }), (edits) => {
      const edited = formRig(() => []);
      const specs = [];
      for (const { spec: added, at, verb } of edits) {
        if (specs.length === 0 && verb !== 'insert') continue;
        const index = at % (specs.length + (verb === 'insert' ? 1 : 0));
        specs.splice(index, verb === 'insert' ? 0 : 1, ...(verb === 'delete' ? [] : [added]));
        edited.act(() => edited.form[verb](index, itemOf(added)));
      }
      const whole = formRig(() => specs.map(itemOf));
      expect(edited.phone.errors).toEqual([]);
      expect(edited.boxes()).toEqual(whole.boxes());
      expect(edited.picture()).toBe(whole.picture());
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test('appending to a long Form does not measure the items before', () => {
    const r = formRig(() => Array.from({ length: 3000 }, () => new Spacer(10, 10)));
    let measured = 0;
    for (const item of r.items) widgetOf(item).naturalWidth = () => (measured++, 10);
    r.act(() => r.form.append('more'));
    expect(measured).toBe(0);
    expect(r.window.describe().text).toEqual(['more']);
  });

  test('selecting the last item of a Form twice as long looks at items twice as often, not four times', () => {
    const [short, long] = [60, 120].map((length) => {
      const r = formRig(() => Array.from({ length }, (_, at) => new TextField(`Field ${at}.`, '', 5, 0)));
      let looks = 0;
      for (const widget of r.items.map(widgetOf)) {
        const handler = { get: (...given) => (looks++, Reflect.get(...given)) };
        Object.setPrototypeOf(widget, new Proxy(Object.getPrototypeOf(widget), handler));
      }
      r.select(`Field ${length - 1}.`);
      return looks;
    });
    expect(short).toBeGreaterThan(60);
    expect(long / short).toBeLessThan(2.5);
  });
});

describe('items', () => {
  const settings = () => [
    new StringItem('Name: ', 'Conka 1'),
    new TextField('Nick', 'Ro', 10, TextField.ANY),
    new Gauge('Volume', true, 10, 9),
    new StringItem(null, 'A long text. '.repeat(60)),
    new ChoiceGroup('Level', ChoiceGroup.EXCLUSIVE, ['Easy', 'Hard'], null),
    new ChoiceGroup('Ship', ChoiceGroup.POPUP, ['Royal', 'Hyper', 'Speed'], null),
  ];

  test('all their text is described, in sight or not', () => {
    const { text } = formRig(settings).window.describe();
    expect(text.toSpliced(5, 1)).toEqual([
      'Name: Conka 1',
      'Nick',
      'Ro',
      'Volume',
      '9',
      'Level',
      'Easy',
      'Hard',
      'Ship',
      'Royal',
    ]);
  });

  test("keys reach and change each, and the listener hears only of the user's real changes", () => {
    const r = formRig(settings);
    const [, nick, volume, , level, ship] = r.items;
    r.type('cky');
    r.select('Speed');
    r.select('Hard');
    r.select('Hard');
    r.select('Volume');
    expect(r.window.acceptsText).toBe(false);
    r.press('RIGHT', 'RIGHT');
    expect([nick.getString(), volume.getValue(), level.getSelectedIndex(), ship.getSelectedIndex()]).toEqual([
      'Rocky',
      10,
      1,
      2,
    ]);
    r.act(() => [volume.setValue(3), nick.setString('x'), level.setSelectedIndex(0, true)]);
    r.act(() => nick.notifyStateChanged());
    expect(r.taken()).toEqual([
      'changed Nick',
      'changed Ship',
      'changed Level',
      'changed Volume',
      'changed Nick',
    ]);
  });

  test('the pen moves a gauge and opens a pop-up', () => {
    const r = formRig(() => settings().filter((_, index) => index === 2 || index === 5), TOUCH);
    const [volume, ship] = r.items;
    r.tap(
      LEFT + 1,
      r.run(() => TOP + widgetOf(volume).content.y + 5),
    );
    r.tap(
      LEFT + 20,
      r.run(() => TOP + widgetOf(ship).content.y + 5),
    );
    // The menu stands on the soft keys, so its last element is just above them.
    r.tap(50, 275);
    expect([volume.getValue(), ship.getSelectedIndex()]).toEqual([0, 2]);
  });

  test("an item's commands come with the focus, and fire gives its default one", () => {
    const r = formRig(({ log }) =>
      ['Play', 'Stop'].map((label) => {
        const button = new StringItem(null, label, Item.BUTTON);
        button.setDefaultCommand(new Command(`Do ${label}`, Command.ITEM, 1));
        button.setItemCommandListener({ commandAction: (_, item) => void log.push(item.getText()) });
        return button;
      }),
    );
    expect(r.window.describe().commands).toEqual(['Do Play']);
    expect(r.command('Do Stop')).toEqual(['DOWN', 'SOFT1']);
    expect(r.select('Play')).toEqual(['UP', 'FIRE']);
    r.act(() => r.form.delete(0));
    r.press('FIRE');
    expect(r.taken()).toEqual(['Stop', 'Play', 'Stop']);
  });

  test('setCurrentItem shows the Form with the focus on the item', () => {
    const r = formRig(settings);
    r.show(() => new Form('Other'));
    r.act(() => r.display.setCurrentItem(r.items[5]));
    expect(r.select('Hyper')).toEqual(['FIRE', 'DOWN', 'FIRE']);
  });

  test('a Gauge keeps its value in range through changes of its maximum', () => {
    const { items, run } = formRig(() => [new Gauge(null, false, 10, 99)]);
    const valueAt = (maximum) => run(() => (items[0].setMaxValue(maximum), items[0].getValue()));
    expect([20, 4, Gauge.INDEFINITE].map(valueAt)).toEqual([10, 4, Gauge.CONTINUOUS_IDLE]);
    run(() => items[0].setValue(Gauge.INCREMENTAL_UPDATING));
    expect([Gauge.INDEFINITE, 10].map(valueAt)).toEqual([Gauge.INCREMENTAL_UPDATING, 0]);
  });

  test.each([
    [IllegalStateException, (form) => form.append(form.get(0))],
    [IllegalStateException, (form) => new Form('', [form.get(0)])],
    [IllegalStateException, () => new Spacer(1, 1).notifyStateChanged()],
    [IllegalStateException, () => new Spacer(1, 1).setLabel('a')],
    [NullPointerException, (form) => form.append(null)],
    [IndexOutOfBoundsException, (form) => form.delete(1)],
    [IndexOutOfBoundsException, (form) => form.insert(2, new Spacer(1, 1))],
    [IllegalArgumentException, () => new Spacer(-1, 1)],
    [IllegalArgumentException, (form) => form.get(0).setPreferredSize(-2, 0)],
    [IllegalArgumentException, () => new ImageItem(null, Image.createImage(1, 1), 4, null)],
    [IllegalArgumentException, () => new StringItem(null, null, 3)],
    [IllegalArgumentException, () => new ChoiceGroup(null, ChoiceGroup.IMPLICIT)],
    [IllegalArgumentException, () => new Gauge(null, true, Gauge.INDEFINITE, 0)],
    [IllegalArgumentException, () => new Gauge(null, false, Gauge.INDEFINITE, 4)],
  ])('misuse %# throws', (type, misuse) => {
    const { form, run } = formRig(() => [new Spacer(1, 1)]);
    expect(() => run(() => misuse(form))).toThrow(type);
  });
});

describe('CustomItem', () => {
  /** A column of two cells that the focus can move between. */
  function cells({ log }) {
    const item = new Block(10, 50, 40);
    for (const method of ['showNotify', 'hideNotify', 'sizeChanged', 'traverseOut', ...INPUT_METHODS]) {
      item[method] = (...values) => void log.push([method, ...values].join(' '));
    }
    let cell = -1;
    item.traverse = (direction, _width, _height, rectangle) => {
      log.push(`traverse ${direction}`);
      if (direction !== 0 && cell === 1) return false;
      if (direction !== 0 || cell < 0) cell++;
      rectangle.set([0, cell * 20, 50, 20]);
      return true;
    };
    item.paint = (g) => {
      g.setClip(-100, -100, 999, 999);
      g.setColor(0xff0000);
      g.fillRect(-100, -100, 999, 999);
    };
    return [item, new Gauge('Below', true, 5, 0), new Spacer(10, 900)];
  }

  test('is sized, entered and shown, and keeps the arrows until it lets go', () => {
    const r = formRig(cells);
    expect(r.taken()).toEqual(['sizeChanged 50 40', 'traverse 0', 'showNotify']);
    r.press('5', 'DOWN');
    r.act(() => r.items[0].invalidate());
    r.press('DOWN', 'DOWN');
    expect(r.taken()).toEqual([
      'keyPressed 53',
      'keyReleased 53',
      'traverse 6',
      'traverse 0',
      'traverse 6',
      'traverseOut',
      'hideNotify',
    ]);
  });

  test('paints and is pointed at only within its content', () => {
    const r = formRig(cells, TOUCH);
    const top = TOP + widgetOf(r.items[0]).box.y;
    const isRed = ([x, y]) => r.colourAt(LEFT + x, top + y) === 0xff0000;
    expect(
      [
        [0, 0],
        [49, 39],
        [-1, 0],
        [50, 0],
        [0, -1],
        [0, 40],
      ].map(isRed),
    ).toEqual([true, true, false, false, false, false]);
    r.taken();
    r.tap(LEFT + 7, top + 9);
    expect(r.taken()).toEqual(['pointerPressed 7 9', 'pointerReleased 7 9']);
  });

  test('may block in its callbacks while the last picture stays', () => {
    const r = formRig(cells);
    const [item] = r.items;
    const [x, y] = [LEFT + 5, TOP + 10];
    item.getPrefContentWidth = () => delay(10).then(() => 80);
    item.paint = (g) => delay(200).then(() => g.fillRect(0, 0, 80, 40));
    r.act(() => item.invalidate());
    expect(r.colourAt(x, y)).toBe(0xff0000);
    r.advance(300);
    expect([r.colourAt(x + 70, y), r.phone.errors]).toEqual([0, []]);
  });
});

test('the way to an entry is searched for once, until the Form changes', () => {
  const r = screenRig();
  const items = r.run(() => ['One', 'Two', 'Three'].map((label) => new TextField(label, '', 9, 0)));
  r.show(() => new Form('', items));
  const names = jest.spyOn(widgetOf(items[0]), 'names');
  expect(r.select('Three')).toEqual(['DOWN', 'DOWN', 'FIRE']);
  expect(names).toHaveBeenCalledTimes(1);
  r.act(() => items[0].setLabel('Three'));
  expect(r.window.nextKeyToSelect('Three').key).toBe('UP');
});

test("a script's text on a screen counts against the heap", () => {
  const r = screenRig();
  const form = r.show(() => new Form(''));
  const fill = () => {
    for (let i = 0; i < 500; i++) form.append(`${i}`.padEnd(10_000));
  };
  expect(() => r.run(fill)).toThrow(/do not fit a heap/);
});

test('a Form is as wide as the screen, and an image of that width shows whole', () => {
  const r = screenRig();
  const form = r.show(() => new Form(''));
  expect(form.getWidth()).toBe(240);
  r.act(() => form.append(Image.createRGBImage(new Int32Array(240 * 20).fill(0xff0000), 240, 20, false)));
  const y = viewOf(form).regions.area.y + 10;
  expect([r.colourAt(0, y), r.colourAt(239, y)]).toEqual([0xff0000, 0xff0000]);
});
