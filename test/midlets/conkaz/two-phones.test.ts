import { describe, expect, test } from '@jest/globals';
import { launch, launchPhones } from 'softkey/test';

const SONY = { midlet: 'conkaz', device: 'se-w300i' };
const POCKET = { midlet: 'conkaz', device: 'pocket-pc' };
const linesOf = (phone) => phone.view.text.map((line) => line.trim()).filter(Boolean);
const shows = (phone, text) => linesOf(phone).some((line) => line.includes(text));

async function choose(phone, ...entries) {
  for (const entry of entries) await phone.select(entry);
}

async function goBack(phone, times) {
  for (let step = 0; step < times; step++) await phone.command('Back');
}

/** From the main menu and back to it. Gives the conker's details. */
async function activate(phone, name, presses = []) {
  await choose(phone, 'View conker bag', name, 'Activate conker');
  if (phone.view.device === 'pocket-pc') await phone.select(presses.length > 0 ? 'Remote Control' : 'Random');
  for (const press of presses) await phone.steps([{ see: 'press a' }, { remote: press }, { wait: '500ms' }]);
  await phone.see('String length');
  const details = linesOf(phone);
  await goBack(phone, 3);
  return details;
}

const rowsOf = (phone) =>
  linesOf(phone)
    .slice(1)
    .map((row) => row.replace(/\s+/g, ' '));

async function bagOf(phone) {
  await phone.select('View conker bag');
  await phone.see('Score');
  const entries = rowsOf(phone);
  await phone.command('Back');
  return entries;
}

const healthIn = (details) => Number(details[3].replace('Health: ', ''));
const untouched = (...numbers) => numbers.map((number) => `Conka ${number} 0 -`);

/** Ann has Conka 1 and 2, and Bob has Conka 3, with a health of 837 from the remote. */
async function ready(seed) {
  const { ann, bob } = await launchPhones({ ann: SONY, bob: POCKET }, { seed });
  const spare = healthIn(await activate(ann, 'Conka 1'));
  const health = { 'Conka 2': healthIn(await activate(ann, 'Conka 2')), 'Conka 3': 837 };
  const details = await activate(bob, 'Conka 3', [
    { address: 26, command: 10 },
    { address: 31, command: 63 },
  ]);
  return { ann, bob, spare, health, details };
}

async function challenge(phone, conker, rival) {
  await choose(phone, 'Play Game', conker);
  await phone.select(rival, { within: '15s' });
}

async function begin(seed) {
  const game = await ready(seed);
  await challenge(game.ann, 'Conka 2', 'HTC');
  await game.bob.command('Accept');
  await game.bob.select('Conka 3');
  return game;
}

/** Whoever has the gauge stops it high. Gives the striker's phone. */
async function strike(ann, bob) {
  await ann.wait('2s');
  const strikers = [ann, bob].filter((phone) => shows(phone, 'Fire to strike'));
  expect(strikers).toHaveLength(1);
  await strikers[0].press('FIRE');
  for (const phone of [ann, bob]) await phone.see('Last hit had');
  return strikers[0];
}

/** Checks the exact result on both phones against the health so far, which it brings up to date. */
function checkResult({ ann, bob, health }, strikersPhone) {
  const [striker, target] = strikersPhone === ann ? ['Conka 2', 'Conka 3'] : ['Conka 3', 'Conka 2'];
  const lines = linesOf(ann);
  const [damage, recoil] = lines[1].includes('damage') ? [parseInt(lines[1]), parseInt(lines[2])] : [0, 0];
  health[target] = Math.max(0, health[target] - damage);
  health[striker] = Math.max(health[target] === 0 ? 1 : 0, health[striker] - recoil);
  expect(lines).toEqual([
    expect.stringMatching(/^Last hit had \d+% power\.$/),
    ...(damage > 0
      ? [`${damage} damage to ${target}`, `${recoil} damage to ${striker}`]
      : [expect.stringMatching(/^Conker missed( and strings got twisted)?!$/)]),
    'Conkers now look like this;',
    `Conka 2 has ${health['Conka 2']} health left`,
    `Conka 3 has ${health['Conka 3']} health left`,
  ]);
  expect(linesOf(bob)).toEqual(lines);
}

async function playTurn(game) {
  const striker = await strike(game.ann, game.bob);
  checkResult(game, striker);
  for (const phone of [game.ann, game.bob]) await phone.command('Continue');
  return striker;
}

describe('between se-w300i and pocket-pc', () => {
  test.each([1, 2, 3])(
    'with seed %d: activation, a decline, a duel to its end, and both bags after a restart',
    async (seed) => {
      const game = await ready(seed);
      const { ann, bob, health } = game;
      expect(game.details).toEqual([
        'Name: Conka 3',
        'Games played: 0',
        'Score: 0',
        'Health: 837',
        'Diameter: 650',
        'Weight: 1023',
        'String length: 1023',
      ]);

      await choose(bob, 'View conker bag', 'Conka 5');
      await challenge(ann, 'Conka 1', 'HTC');
      await bob.see('Name: Conka 1');
      expect([healthIn(linesOf(bob)), bob.view.commands.sort()]).toEqual([game.spare, ['Accept', 'Decline']]);
      await bob.command('Decline');
      await bob.see('Rename conker');
      await choose(ann, 'Change conker and ask again', 'Conka 2');
      await bob.see('Name: Conka 2');
      await bob.command('Accept');
      await bob.see('Choose your conker');
      expect(rowsOf(bob)).toEqual(['Conka 3 0 837']);
      await bob.select('Conka 3');

      for (let last; !Object.values(health).includes(0);) {
        const striker = await playTurn(game);
        expect(striker === last).toBe(false);
        last = striker;
      }
      const [winner, loser] = health['Conka 3'] === 0 ? ['Conka 2', 'Conka 3'] : ['Conka 3', 'Conka 2'];
      for (const phone of [ann, bob]) {
        await phone.see('has won!!');
        expect(linesOf(phone)).toEqual([
          `${winner} has won!!`,
          `${loser} is smushed on the ground!`,
          `${winner} is now a 1er`,
        ]);
        await phone.command('OK');
        await phone.see('Play Game');
        await phone.restart();
      }
      const survivor = (name) => (name === winner ? [`${name} 1 ${health[name]}`] : []);
      expect(await bagOf(ann)).toEqual([
        ...survivor('Conka 2'),
        `Conka 1 0 ${game.spare}`,
        ...untouched(3, 4, 5),
      ]);
      expect(await bagOf(bob)).toEqual([...survivor('Conka 3'), ...untouched(1, 2, 4, 5)]);
      await choose(winner === 'Conka 2' ? ann : bob, 'View conker bag', winner, 'View conker details');
      await (winner === 'Conka 2' ? ann : bob).see('Games played: 1');
    },
  );

  test.each([['cutLink'], [{ inRange: false }]])(
    '%j in mid-game ends it with a message, and the last turn is stored',
    async (step) => {
      const game = await begin(1);
      const { ann, bob, health } = game;
      const fresh = { ...health };
      while (Object.keys(health).some((name) => health[name] === fresh[name])) await playTurn(game);
      await bob.steps([step]);
      for (const phone of [ann, bob]) {
        await phone.see('was lost');
        await phone.restart();
      }
      expect(await bagOf(ann)).toContain(`Conka 2 0 ${health['Conka 2']}`);
      expect(await bagOf(bob)).toContain(`Conka 3 0 ${health['Conka 3']}`);
    },
  );

  test('a result stays until its reader goes on, even when the next strike has been made', async () => {
    const { ann, bob } = await begin(1);
    const reader = await strike(ann, bob);
    const next = reader === ann ? bob : ann;
    const first = linesOf(reader);
    await next.steps([
      { command: 'Continue' },
      { wait: '1s' },
      { press: 'FIRE' },
      { see: 'Turn 2' },
      { wait: '1m' },
    ]);
    expect(linesOf(reader)).toEqual(first);
    await reader.steps([{ command: 'Continue' }, { see: 'Turn 2' }]);
    expect(linesOf(reader)).toEqual(linesOf(next));
  });

  test('an incoming call holds the gauge', async () => {
    const { ann, bob } = await begin(1);
    await ann.wait('1s');
    const striker = shows(ann, 'Fire to strike') ? ann : bob;
    const power = () => Number(/(\d+)%/.exec(linesOf(striker).join())[1]);
    const before = power();
    await striker.call('61s');
    await striker.see('Fire to strike');
    expect(power() - before).toBeGreaterThanOrEqual(0);
    expect(power() - before).toBeLessThan(10);
  });

  test('a phone in a game tells a third that it is busy', async () => {
    const phones = await launchPhones({
      ann: SONY,
      bob: POCKET,
      cat: { midlet: 'conkaz', device: 'nokia-6300' },
    });
    for (const phone of Object.values(phones)) await activate(phone, 'Conka 1');
    await challenge(phones.ann, 'Conka 1', 'HTC');
    await challenge(phones.cat, 'Conka 1', 'HTC');
    await phones.cat.see('is busy');
    await phones.bob.see('From Sony');
  });

  test('five lost games empty the bag, which then offers five new conkers', async () => {
    const { ann, bob } = await launchPhones({ ann: POCKET, bob: POCKET });
    await activate(ann, 'Conka 1', Array(2).fill({ address: 31, command: 63 }));
    for (const number of [1, 2, 3, 4, 5]) {
      await activate(bob, `Conka ${number}`, Array(2).fill({ address: 0, command: 0 }));
      await challenge(bob, `Conka ${number}`, 'HTC');
      await ann.steps([{ command: 'Accept' }, { select: 'Conka 1' }]);
      for (let broken = false; !broken;) {
        await strike(ann, bob);
        broken = shows(ann, 'has 0 health left');
        for (const phone of [ann, bob]) await phone.command('Continue');
      }
      for (const phone of [ann, bob])
        await phone.steps([{ see: `Conka 1 is now a ${number}er` }, { command: 'OK' }]);
    }
    await bob.steps([
      'restart',
      { select: 'View conker bag' },
      { see: 'empty' },
      { command: 'New conkers' },
      { command: 'Back' },
    ]);
    expect(await bagOf(bob)).toEqual(untouched(1, 2, 3, 4, 5));
  });
});

test('it opens on a title, which gives way to the menu after 3 s or at a key', async () => {
  const phone = await launch('conkaz');
  expect(phone.screen).toMatchObject({ kind: 'canvas', text: ['Conkers for two'] });
  await phone.wait('3200ms');
  expect(phone.screen.text).toEqual(['View conker bag', 'Play Game']);
  await phone.steps(['restart', { press: 'STAR' }]);
  expect(phone.screen.kind).toBe('list');
});

test('the rename box opens with the present name, and a long name has a line of its own in the table', async () => {
  const phone = await launch('conkaz', { device: 'nokia-6230' });
  await choose(phone, 'View conker bag', 'Name', 'Conka 1', 'Rename conker');
  expect(phone.screen.text).toEqual(['Conka 1']);
  await phone.steps([{ type: ' the Great' }, { command: 'OK' }, { command: 'Back' }]);
  expect(phone.screen.text.slice(0, 3)).toEqual([
    expect.stringMatching(/^Name +Score +Health$/),
    expect.stringMatching(/^Conka 1 the Great\n +0 +-$/),
    expect.stringMatching(/^Conka 2 +0 +-$/),
  ]);
});

test('a lone phone finds nobody within 15 s', async () => {
  const phone = await launch('conkaz', { device: 'se-w300i' });
  await activate(phone, 'Conka 1');
  await choose(phone, 'Play Game', 'Conka 1');
  await phone.see('No Conkaz phone', { within: '15s' });
  expect(phone.view.commands).toContain('Search again');
});
