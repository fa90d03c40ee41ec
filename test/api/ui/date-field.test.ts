import { expect, test } from '@jest/globals';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { Date } from '#api/java/util/Date';
import { TimeZone } from '#api/java/util/TimeZone';
import { DateField, Form } from '#api/javax/microedition/lcdui/index';
import { screenRig } from './screen-rig';

const { UTC } = globalThis.Date;

function dateRig(mode) {
  const r = screenRig();
  const field = r.run(() => new DateField('When', mode, TimeZone.getTimeZone('GMT')));
  const form = r.show(() => new Form(null, [field]));
  form.setItemStateListener({ itemStateChanged: (item) => void r.log.push(`changed ${item.getLabel()}`) });
  return { ...r, field };
}

test.each([
  [DateField.DATE_TIME, UTC(2004, 1, 29, 13, 45, 59), UTC(2004, 1, 29, 13, 45)],
  [DateField.DATE, UTC(2004, 1, 29, 13, 45), UTC(2004, 1, 29)],
  [DateField.TIME, UTC(1970, 0, 1, 13, 45, 10), UTC(1970, 0, 1, 13, 45)],
  [DateField.TIME, UTC(1970, 0, 2, 13, 45), undefined],
])('in mode %i a DateField keeps only its own part of %i', (mode, given, kept) => {
  const { field, run } = dateRig(mode);
  expect(run(() => (field.setDate(new Date(given)), field.getDate()?.getTime()))).toBe(kept);
});

test('a DateField is edited with digits and arrows, within the days of the month', () => {
  const r = dateRig(DateField.DATE_TIME);
  r.select('When');
  r.command('Cancel');
  expect(r.run(() => r.field.getDate())).toBeNull();
  r.select('When');
  r.type('2001-2-31 23:59');
  r.press('UP');
  r.command('OK');
  expect(r.window.describe().text).toEqual(['When', '2001-02-28 23:00']);
  expect([r.run(() => r.field.getDate().getTime()), r.taken()]).toEqual([
    UTC(2001, 1, 28, 23),
    ['changed When'],
  ]);
});

test('a DateField refuses an unknown mode', () => {
  expect(() => dateRig(0)).toThrow(IllegalArgumentException);
});
