import { readFileSync, readdirSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { trySavepoint } from '#driver/checkpoints/savepoint';
import { Session } from '#driver/session/session';
import { nodeHost } from '#tools/node/node-host';
import { loadDevice } from '#tools/node/open-device';
import { loadMidlet } from '#tools/node/open-midlet';
import { scratch } from '#test/support/cli';

/** Each key changes every kind of state that compiled code or a cache could carry over a rollback, and prints it. */
const GAME = `import java.io.*;
import javax.microedition.lcdui.*;
import javax.microedition.midlet.MIDlet;
import javax.microedition.rms.RecordStore;
public class Game extends MIDlet {
  static class Late {
    static int total = 7;
    static { System.out.println("initialised"); }
  }
  static int add(int amount) { return Late.total += amount; }
  static String word() { return "literal"; }
  final StringBuffer typed = new StringBuffer("a text that is long enough to be added to where it lies: ");
  final Image picture = Image.createImage(64, 64);
  final Object lock = new Object();
  String joined = typed.toString(), kept;
  Reader reader;
  int holders;
  void press(int key) throws Exception {
    for (int turn = 0; turn < 3000; turn++) add(key);
    for (int turn = 0; turn < 3000; turn++) if (kept == null || kept == word()) kept = word();
    if (reader == null) reader = new InputStreamReader(new ByteArrayInputStream("äöüßéè".getBytes("UTF-8")), "UTF-8");
    Graphics g = picture.getGraphics();
    g.setColor(key * 0x030507);
    for (int turn = 0; turn < 150; turn++) g.fillRect(key - '0', 0, 60, 64);
    int[] row = new int[10];
    picture.getRGB(row, 0, 10, 0, 0, 10, 1);
    RecordStore store = RecordStore.openRecordStore("keys", true);
    int id = store.addRecord(new byte[] { (byte) key }, 0, 1);
    store.closeRecordStore();
    typed.append((char) key);
    joined += (char) key;
    // The thread still holds the lock at the next savepoint or rollback.
    new Thread() {
      public void run() { synchronized (lock) { holders++; try { sleep(7000); } catch (Exception e) {} } }
    }.start();
    Thread.sleep(50);
    int hashes = key == '1' ? new Object().hashCode() : lock.hashCode();
    System.out.println(add(0) + " " + (kept == "literal") + " " + typed + " " + joined + " " + id + " " + reader.read()
      + " " + row[1] + " " + row[2] + " " + row[3] + " " + hashes + " " + holders + " " + System.currentTimeMillis());
  }
  public void startApp() {
    Display.getDisplay(this).setCurrent(new Canvas() {
      protected void paint(Graphics g) { g.drawImage(picture, 0, 0, 0); }
      protected void keyPressed(int key) {
        try { press(key); } catch (Exception e) { throw new Error(e.toString()); }
        repaint();
      }
    });
  }
  public void pauseApp() {}
  public void destroyApp(boolean unconditional) {}
}`;

const suite = await loadMidlet(scratch({ 'Game.java': GAME }).path());
const profile = await loadDevice('nokia-6300');

async function launch() {
  const session = await Session.start({ phones: [{ suite, profile, host: nodeHost({ print() {} }) }] });
  await session.advance(100);
  return session;
}

async function press(session, key) {
  const [handset] = session.handsets;
  handset.input({ down: key });
  handset.input({ up: key });
  await session.advance(5000);
  return { ...handset.report(), output: handset.output };
}

test('a run goes on from any of its savepoints as if it had only ever come that way', async () => {
  const session = await launch();
  const savepoints = new Map([['', trySavepoint(session)]]);
  for (const keys of ['1', '12', '2', '21', '123', '3']) {
    savepoints.get(keys.slice(0, -1)).rollBack();
    const got = await press(session, keys.at(-1));
    savepoints.set(keys, trySavepoint(session));

    const straight = await launch();
    let expected;
    for (const key of keys) expected = await press(straight, key);
    expect(got).toEqual(expected);
    const total = keys.split('').reduce((sum, key) => sum + 3000 * key.charCodeAt(0), 7);
    expect(got.output).toMatch(
      new RegExp(`^initialised\n[^]*${total} true .*: ${keys} .*: ${keys} ${keys.length} `),
    );
  }
});

test('each transient field is reset by a rollback, or holds nothing that depends on the run', () => {
  const unreset = readdirSync('runtime', { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .filter((file) => {
      const text = readFileSync(`runtime/${file}`, 'utf8');
      return text.includes('@transient') && !text.includes('beforeSavepoint(');
    });
  expect(unreset.map((file) => file.replaceAll('\\', '/')).sort()).toEqual([
    'driver/session/handset.ts',
    'gfx/image-cache.ts',
    'gfx/text-run.ts',
    'jvm/bridge/bridge.ts',
    'jvm/vm/machine.ts',
    'jvm/vm/object-classes.ts',
  ]);
});
