import { expect, test } from '@jest/globals';
import { PIM, PIMException, ToDo } from '#api/optional/pim/index';
import { MemoryStorage } from '#kernel';
import { rig } from '#test/support/rig';

test('an entry that could not be read back is refused, and the others still open', () => {
  const host = { storage: new MemoryStorage() };
  const open = () => PIM.getInstance().openPIMList(PIM.TODO_LIST, PIM.READ_WRITE);
  rig({ host }).run(() => {
    const [sound, unsound] = [open().createToDo(), open().createToDo()];
    sound.addDate(ToDo.DUE, ToDo.ATTR_NONE, 5000);
    sound.commit();
    unsound.addDate(ToDo.DUE, ToDo.ATTR_NONE, Infinity);
    expect(() => unsound.commit()).toThrow(PIMException);
  });
  rig({ host }).run(() => {
    const items = open().items();
    expect([items.nextElement().getDate(ToDo.DUE, 0), items.hasMoreElements()]).toEqual([5000, false]);
  });
});
