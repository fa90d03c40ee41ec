import { describe, expect, test } from '@jest/globals';
import {
  IllegalArgumentException,
  IllegalStateException,
  IndexOutOfBoundsException,
  NullPointerException,
} from '#api/java/lang/exceptions';
import { Alert, AlertType, Command, Form, Gauge, Image, List } from '#api/javax/microedition/lcdui/index';
import { PEN_HANDSET, screenRig } from './screen-rig';

function listRig(type, elements, profile = {}) {
  const r = screenRig(profile);
  const list = r.show(() => new List('Menu', type, elements, null));
  list.setCommandListener({
    commandAction: (command) =>
      void r.log.push(
        `${command === List.SELECT_COMMAND ? 'select' : command.getLabel()} ${list.getSelectedIndex()}`,
      ),
  });
  return { ...r, list };
}

describe('List', () => {
  test('an implicit one sends its select command with the highlighted element selected', () => {
    const r = listRig(List.IMPLICIT, ['Start Game', 'Start', 'About']);
    expect(r.window.describe()).toEqual({
      kind: 'list',
      title: 'Menu',
      text: ['Start Game', 'Start', 'About'],
      commands: [],
    });
    expect(r.select('Start')).toEqual(['DOWN', 'FIRE']);
    r.act(() => r.list.setSelectCommand(new Command('Open', Command.ITEM, 1)));
    r.select('Abo');
    r.press('DOWN', 'SOFT1');
    r.act(() => r.list.deleteAll());
    r.press('FIRE', 'SOFT1');
    expect(r.taken()).toEqual(['select 1', 'Open 2', 'Open 0']);
  });

  test('exclusive and multiple ones change at fire, and send nothing', () => {
    const one = listRig(List.EXCLUSIVE, ['a', 'b', 'c']);
    one.press('DOWN');
    expect(one.list.getSelectedIndex()).toBe(0);
    one.press('FIRE', 'FIRE');
    expect([one.list.getSelectedIndex(), one.taken()]).toEqual([1, []]);
    const many = listRig(List.MULTIPLE, ['a', 'b', 'c']);
    ['a', 'c', 'b', 'b'].forEach(many.select);
    const flags = [false, true, false, true];
    expect([many.list.getSelectedFlags(flags), flags]).toEqual([2, [true, false, true, false]]);
    expect(many.list.getSelectedIndex()).toBe(-1);
  });

  test('the selection stays with its element', () => {
    const { list, run } = listRig(List.EXCLUSIVE, ['a', 'b', 'c']);
    const selectedAfter = (change) => run(() => (change(), list.getString(list.getSelectedIndex())));
    expect(selectedAfter(() => list.setSelectedFlags([false, true, true]))).toBe('b');
    expect(selectedAfter(() => list.insert(1, 'x', null))).toBe('b');
    expect(selectedAfter(() => list.delete(0))).toBe('b');
    expect(selectedAfter(() => list.setSelectedIndex(1, false))).toBe('b');
    expect(selectedAfter(() => [list.setSelectedIndex(2, true), list.delete(2)])).toBe('b');
    expect(selectedAfter(() => list.setSelectedFlags([false, false]))).toBe('x');
  });

  test('the pen chooses with a tap and scrolls with a drag', () => {
    const r = listRig(
      List.IMPLICIT,
      Array.from({ length: 40 }, (_, index) => `Entry ${index}`),
      PEN_HANDSET,
    );
    // Rows are 14 pixels high, below a title of 14.
    r.tap(50, 14 + 2 * 14 + 7);
    for (const [kind, y] of Object.entries({ down: 120, drag: 50, up: 50 }))
      r.act(() => r.window.pointer(kind, 50, y));
    r.tap(50, 14 + 2 * 14 + 7);
    expect(r.taken()).toEqual(['select 2', 'select 7']);
  });

  test('it shows a snapshot of a mutable image, and is idle when nothing moves', () => {
    const r = listRig(List.IMPLICIT, []);
    const image = r.run(() => Image.createImage(20, 20));
    r.act(() => r.list.append('a', image));
    const before = r.picture();
    r.act(() => [image.getGraphics().fillRect(0, 0, 20, 20), r.list.setTitle('Menu')]);
    expect(r.picture()).toBe(before);
    expect(r.list.getImage(0)).toBe(image);
    expect([r.phone.nextStart, r.window.frames]).toEqual([Infinity, 0]);
  });

  test.each([
    [IllegalArgumentException, () => new List('', List.POPUP)],
    [IllegalArgumentException, () => new List('', List.IMPLICIT, ['a'], [])],
    [IllegalArgumentException, (list) => list.getSelectedFlags([])],
    [IllegalArgumentException, (list) => list.setFitPolicy(3)],
    [NullPointerException, () => new List('', List.IMPLICIT, null, null)],
    [NullPointerException, () => new List('', List.IMPLICIT, [null], null)],
    [NullPointerException, (list) => list.setSelectedFlags(null)],
    [NullPointerException, (list) => list.addCommand(null)],
    [IndexOutOfBoundsException, (list) => list.getString(1)],
    [IndexOutOfBoundsException, (list) => list.insert(2, 'b', null)],
    [IndexOutOfBoundsException, (list) => list.setSelectedIndex(-1, true)],
  ])('misuse %# throws', (type, misuse) => {
    const { list, run } = listRig(List.IMPLICIT, ['a']);
    expect(() => run(() => misuse(list))).toThrow(type);
  });
});

describe('Alert', () => {
  function alertRig(prepare = () => {}) {
    const r = screenRig();
    r.show(() => new Form('Behind'));
    const alert = r.show(() => {
      const made = new Alert('Note', 'Saved', null, AlertType.CONFIRMATION);
      prepare(made, r);
      return made;
    });
    return { ...r, alert, title: () => r.window.describe().title };
  }

  test('returns to the screen before it when its time is up', () => {
    const r = alertRig((alert) => alert.setTimeout(1000));
    r.advance(900);
    expect(r.window.describe()).toEqual({ kind: 'alert', title: 'Note', text: ['Saved'], commands: ['OK'] });
    r.advance(100);
    expect(r.title()).toBe('Behind');
  });

  test('a modal one waits for the user, and goes on to the screen named with it', () => {
    const r = alertRig((alert) => alert.setTimeout(Alert.FOREVER));
    r.act(() => r.display.setCurrent(r.alert, new Form('Next')));
    r.advance(60_000);
    expect(r.title()).toBe('Note');
    r.press('FIRE');
    expect(r.title()).toBe('Next');
  });

  test('two commands or too much text make it modal', () => {
    const asking = alertRig((alert, r) => r.withCommands(alert, { Yes: Command.OK, No: Command.CANCEL }));
    const long = alertRig((alert) => alert.setString('line\n'.repeat(30)));
    for (const r of [asking, long]) {
      r.advance(10_000);
      expect([r.title(), r.run(() => r.alert.getTimeout())]).toEqual(['Note', Alert.FOREVER]);
    }
  });

  test('with a listener, the timeout sends its command once and the screen stays', () => {
    const r = alertRig((alert, { log }) =>
      alert.setCommandListener({
        commandAction: (command) => void log.push(command === Alert.DISMISS_COMMAND),
      }),
    );
    r.advance(10_000);
    expect([r.taken(), r.title()]).toEqual([[true], 'Note']);
  });

  test('its type sounds when it comes up, and when asked to', () => {
    const sounds = [];
    const r = screenRig({}, { host: { sound: (event) => sounds.push(event.kind) } });
    r.show(() => new Alert(null, 'Failed', null, AlertType.ERROR));
    expect([r.run(() => AlertType.INFO.playSound(r.display)), sounds]).toEqual([true, ['play', 'play']]);
  });

  test('another Alert takes its place, and returns to the screen behind both', () => {
    const r = alertRig((alert) => alert.setTimeout(Alert.FOREVER));
    r.show(() => new Alert('Second'));
    expect(r.title()).toBe('Second');
    r.advance(2500);
    expect(r.title()).toBe('Behind');
  });

  test('another screen cancels its timer', () => {
    const r = alertRig();
    r.show(() => new Form('Other'));
    r.advance(10_000);
    expect(r.title()).toBe('Other');
  });

  test('a running gauge does not put off its timeout', () => {
    const r = alertRig((alert) =>
      alert.setIndicator(new Gauge(null, false, Gauge.INDEFINITE, Gauge.CONTINUOUS_RUNNING)),
    );
    r.advance(2500);
    expect([r.title(), r.phone.nextStart]).toEqual(['Behind', Infinity]);
  });

  test.each([
    [IllegalArgumentException, ({ alert }) => alert.setTimeout(0)],
    [IllegalArgumentException, ({ display, alert }) => display.setCurrent(new Alert('Second'), alert)],
    [NullPointerException, ({ display, alert }) => display.setCurrent(alert, null)],
    [IllegalArgumentException, ({ alert }) => alert.setIndicator(new Gauge(null, true, 5, 0))],
    [IllegalArgumentException, ({ alert }) => alert.setIndicator(new Gauge('Label', false, 5, 0))],
    [IllegalStateException, ({ alert }) => alert.getIndicator().setLabel('Label')],
    [IllegalStateException, ({ alert }) => new Form('').append(alert.getIndicator())],
    [IllegalStateException, ({ alert, display }) => display.setCurrentItem(alert.getIndicator())],
  ])('misuse %# throws', (type, misuse) => {
    const r = alertRig((alert) => alert.setIndicator(new Gauge(null, false, 5, 0)));
    expect(() => r.run(() => misuse(r))).toThrow(type);
  });
});
