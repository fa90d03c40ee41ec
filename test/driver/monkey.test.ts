import { describe, expect, test } from '@jest/globals';
import { EpisodePlayer } from '#driver/monkey/episode-player';
import { Launches } from '#driver/monkey/launches';
import { playMonkey } from '#driver/monkey/monkey';
import { Reproducer } from '#driver/monkey/reproducer';
import { shrinkFlow } from '#driver/monkey/shrink-flow';
import { keyRuns, keysOf } from '#driver/monkey/styles';
import { STUCK } from '#driver/session/stuck';
import { nodeHost } from '#tools/node/node-host';
import { loadDevice } from '#tools/node/open-device';
import { loadMidlet } from '#tools/node/open-midlet';
import { scratch } from '#test/support/cli';

/** A game that ends after 100 s, with the fault that the attribute `Fault` names. */
const GAME = `import javax.microedition.lcdui.*;
import javax.microedition.midlet.MIDlet;
public class Game extends MIDlet implements Runnable, CommandListener {
  String fault;
  int stage, shots, height;
  public void startApp() {
    if (fault != null) return;
    fault = getAppProperty("Fault");
    Display.getDisplay(this).setCurrent(new Canvas() {
      protected void paint(Graphics g) {}
      protected void keyPressed(int key) { press(key); }
    });
    new Thread(this).start();
  }
  void press(int key) {
    if (fault.equals("shots") && key == '5' && ++shots == 60) throw new Error("shots");
    if (fault.equals("climb")) climb(key);
    if (!fault.equals("code")) return;
    if (stage == 0 && key == '9') stage = 1;
    else if (stage == 1 && key == '1') stage = 2;
    else if (stage == 2 && key == '7') stage = 3;
    else if (stage == 3 && key == '3') stage = 4;
    else if (stage == 4 && key == '0') stage = 5;
    else if (stage == 5 && key == '4') throw new Error("code");
    else stage = 0;
  }
  void climb(int key) {
    // Right is up, and left is a fall to the ground.
    height = key == -4 ? height + 1 : key == -3 ? 0 : height;
    if (height >= 250) throw new Error("summit");
  }
  public void run() {
    try { Thread.sleep(100000); } catch (InterruptedException e) {}
    if (!fault.equals("over")) return;
    Form over = new Form("Game over");
    over.addCommand(new Command("Exit", Command.EXIT, 1));
    over.setCommandListener(this);
    Display.getDisplay(this).setCurrent(over);
  }
  public void commandAction(Command command, Displayable screen) { throw new Error("over"); }
  public void pauseApp() {}
  public void destroyApp(boolean unconditional) {}
}`;

const built = await loadMidlet(scratch({ 'Game.java': GAME }).path());
const profile = await loadDevice('nokia-7210');

function launcherOf(fault) {
  const suite = { ...built, attributes: new Map([...built.attributes, ['Fault', fault]]) };
  return (coverage?) => ({ phones: [{ suite, profile, coverage, host: nodeHost({ print() {} }) }] });
}

const play = (playerFor) =>
  playMonkey({ profile, seed: 1, span: 30 * 60_000, hasCheckpoints: true, playerFor });

describe('the search', () => {
  test('follows coverage through a code of six keys, alike whoever plays each episode', async () => {
    const launcher = launcherOf('code');
    const alone = new EpisodePlayer(launcher);
    const expected = await play(() => alone);
    expect(expected.failure.steps).toEqual(['9', '1', '7', '3', '0', '4'].map((press) => ({ press })));

    // Each episode now starts from a savepoint or a replay.
    const players = [1, 2, 3].map(() => new EpisodePlayer(launcher));
    let turn = 0;
    expect(await play(() => players[turn++ % 3])).toEqual(expected);
  });

  test('beats the record of a field that guards new code', async () => {
    const player = new EpisodePlayer(launcherOf('climb'));
    const { steps } = (await play(() => player)).failure;
    expect(steps).toEqual([{ repeat: { times: 250, steps: [{ press: 'RIGHT' }] } }]);
  });

  test('stays in a game to its end, and shrinks the presses to a wait', async () => {
    const player = new EpisodePlayer(launcherOf('over'));
    const { steps } = (await play(() => player)).failure;
    expect(steps).toEqual([{ wait: expect.stringMatching(/^(9\d|10\d)(\.\d+)?s$/) }, expect.anything()]);
  });

  test("reports a stuck script with no replay, each of which would take the guard's whole limit", async () => {
    const player = new EpisodePlayer(launcherOf('none'));
    const { failure } = await play(() => ({
      play: async (episode) => ({
        ...(await player.play(episode)),
        fault: { problem: STUCK, message: 'stuck' },
      }),
      examine: () => Promise.reject(new Error('replayed')),
    }));
    expect(failure.message).toBe('stuck');
  });
});

test('many presses of one key shrink to a repeat', async () => {
  const problem = 'The midlet threw: java.lang.Error: shots\n\tat Game.press(Game.java:16)';
  const steps = Array.from({ length: 200 }, (_, at) => ({ press: ['5', 'UP', '5', '1'][at % 4] }));
  const shrunk = await shrinkFlow(
    steps,
    new Reproducer(new Launches(launcherOf('shots')), problem, 3_600_000),
  );
  expect(shrunk).toEqual([{ repeat: { times: 60, steps: [{ press: '5' }] } }]);
});

/** In its second mode, it fails once a paddle has been held to each wall in turn 30 times. */
const PADDLE = `import javax.microedition.lcdui.*;
import javax.microedition.midlet.MIDlet;
public class Paddle extends MIDlet implements CommandListener {
  List menu = new List("Modes", List.IMPLICIT, new String[] {"Practice", "Match"}, null);
  int laps, side;
  long since;
  Canvas court = new Canvas() {
    protected void paint(Graphics g) {}
    protected void keyPressed(int key) { since = System.currentTimeMillis(); }
    protected void keyReleased(int key) {
      if (key != -3 && key != -4 || key == side || System.currentTimeMillis() - since < 500) return;
      side = key;
      if (menu.getSelectedIndex() == 1 && ++laps == 60) throw new Error("laps");
    }
  };
  public void startApp() {
    menu.setCommandListener(this);
    court.addCommand(new Command("Menu", Command.BACK, 1));
    court.setCommandListener(this);
    Display.getDisplay(this).setCurrent(menu);
  }
  public void commandAction(Command command, Displayable screen) {
    Display.getDisplay(this).setCurrent(screen == menu ? (Displayable) court : menu);
  }
  public void pauseApp() {}
  public void destroyApp(boolean unconditional) {}
}`;

test('a long game with a paddle shrinks to the choice of its mode and a sweep', async () => {
  const suite = await loadMidlet(scratch({ 'Paddle.java': PADDLE }).path());
  const launches = new Launches(() => ({ phones: [{ suite, profile, host: nodeHost({ print() {} }) }] }));
  const noise = ['1', '3', '7', '9', '0'].map((press) => ({ press }));
  const strokes = Array.from({ length: 60 }, (_, at) => ({
    hold: { key: at % 2 === 0 ? 'LEFT' : 'RIGHT', for: `${600 + 7 * at}ms` },
  }));
  const steps = [
    { select: 'Practice' },
    ...Array(10).fill(noise).flat(),
    { command: 'Menu' },
    { select: 'Match' },
    ...strokes.flatMap((stroke) => [...noise, stroke]),
  ];
  const problem = 'The midlet threw: java.lang.Error: laps\n\tat Paddle$1.keyReleased(Paddle.java:13)';
  const shrunk = await shrinkFlow(steps, new Reproducer(launches, problem, 16 * 3_600_000));
  const hold = (key) => ({ hold: { key, for: expect.any(String) } });
  expect(shrunk).toEqual([
    { select: 'Match' },
    { repeat: { times: expect.any(Number), steps: [hold('LEFT'), hold('RIGHT')] } },
  ]);
});

test('the key runs hold every run of three keys', () => {
  const keys = keyRuns(profile);
  const runs = new Set(keys.slice(2).map((_, at) => keys.slice(at, at + 3).join()));
  expect(runs.size).toBe(keysOf(profile).length ** 3);
});
