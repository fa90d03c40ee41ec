import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { SeededRandom } from '#kernel';
import { activate, newConkers, randomAttributes, ranked } from '../../../midlets/conkaz/rules/conker';
import { Duel } from '../../../midlets/conkaz/rules/duel';
import { powerAt } from '../../../midlets/conkaz/rules/gauge';
import { attributesFrom, isNewPress, valuesIn } from '../../../midlets/conkaz/rules/remote';
import {
  DAMAGE_PERCENT,
  damageOf,
  damagePercentFrom,
  leastDamage,
  rollStrike,
} from '../../../midlets/conkaz/rules/strike';
import { reportOf, verdictOf } from '../../../midlets/conkaz/screens/texts';

const conker = (fields = {}) => ({
  name: 'Conka 1',
  score: 0,
  gamesPlayed: 0,
  health: 512,
  diameter: 512,
  weight: 512,
  stringLength: 512,
  ...fields,
});
const hit = (damage, recoil = 0) => ({ power: 80, outcome: 'hit', damage, recoil });

describe('the bag', () => {
  test('starts with five conkers that have their own ids and are not activated', () => {
    const conkers = newConkers(new SeededRandom(1));
    expect(conkers.map(({ name }) => name)).toEqual(['Conka 1', 'Conka 2', 'Conka 3', 'Conka 4', 'Conka 5']);
    expect(new Set(conkers.map(({ id }) => id)).size).toBe(5);
    expect(conkers.some(({ activated }) => activated)).toBe(false);
  });

  test('lists the highest score first', () => {
    const conkers = [0, 3, 0, 7].map((score, id) => ({ id, score }));
    expect(ranked(conkers).map(({ id }) => id)).toEqual([3, 1, 0, 2]);
  });
});

describe('activation', () => {
  test('11010001010 gives 837 and 650, whatever the start and toggle bits', () => {
    expect(valuesIn(0b11_0_11010001010)).toEqual([837, 650]);
    expect(valuesIn(0b11_1_11010001010)).toEqual([837, 650]);
  });

  test('the first press sets health and diameter, the second weight and string, each at least 1', () => {
    expect(attributesFrom(0b11_1_11010001010, 0b11_0_00000000000)).toEqual({
      health: 837,
      diameter: 650,
      weight: 1,
      stringLength: 1,
    });
  });

  test('a held button is one press', () => {
    expect([isNewPress(0x3805, []), isNewPress(0x3805, [0x3805]), isNewPress(0x3005, [0x3805])]).toEqual([
      true,
      false,
      true,
    ]);
  });

  test('random values run from 1 to 1024', () => {
    const dice = new SeededRandom(1);
    const values = Array.from({ length: 5000 }, () => Object.values(randomAttributes(dice))).flat();
    expect([Math.min(...values), Math.max(...values)]).toEqual([1, 1024]);
  });

  test('happens once', () => {
    const [first] = newConkers(new SeededRandom(1));
    activate(first, { health: 5 });
    activate(first, { health: 1000 });
    expect(first).toMatchObject({ activated: true, health: 5 });
  });
});

describe('a strike', () => {
  test.each([
    [1024, 100, 100, 1, 1024, 94.18],
    [512, 500, 80, 0.5, 512, 24.84],
    [837, 768, 65, 0.75, 100, 92.52],
    [650, 257, 100, 0.25, 837, 14.35],
  ])(
    'weight %d, string %d, power %d and area %d against health %d do %d',
    (weight, stringLength, power, area, health, damage) => {
      expect(damageOf({ weight, stringLength }, { health }, power, area * 4, DAMAGE_PERCENT)).toBe(
        Math.round(damage),
      );
    },
  );

  test('in fixed point is always within 1 of the formula', () => {
    const attribute = fc.integer({ min: 1, max: 1024 });
    const given = [
      attribute,
      attribute,
      attribute,
      fc.nat(100),
      fc.integer({ min: 1, max: 4 }),
      fc.integer({ min: 1, max: 100 }),
    ];
    const property = fc.property(...given, (weight, stringLength, health, power, quarters, percent) => {
      const uplift = stringLength <= 256 || stringLength >= 768 ? 1.25 : 1;
      const force = (weight * power) / (1024 * 100);
      const exact = Math.max(
        1,
        1024 * (percent / 100) * Math.exp(health / -1024) * uplift * (quarters / 4) * force,
      );
      expect(
        Math.abs(damageOf({ weight, stringLength }, { health }, power, quarters, percent) - exact),
      ).toBeLessThan(1);
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });

  function shares(diameter, key) {
    const dice = new SeededRandom(7);
    const counts = {};
    const [striker, target] = [
      conker({ weight: 1024, stringLength: 100 }),
      conker({ diameter, health: 1024 }),
    ];
    for (let strike = 0; strike < 100_000; strike++) {
      const name = key(rollStrike(dice, striker, target, 100, DAMAGE_PERCENT, 1));
      counts[name] = (counts[name] ?? 0) + 1;
    }
    return Object.fromEntries(Object.entries(counts).map(([name, count]) => [name, count / 1000]));
  }
  const about = (percents) =>
    Object.fromEntries(Object.entries(percents).map(([name, share]) => [name, expect.closeTo(share, 0)]));

  test.each([
    [512, { hit: 80, miss: 10, tangle: 10 }],
    [1024, { hit: 85, miss: 7.5, tangle: 7.5 }],
    [1, { hit: 75, miss: 12.5, tangle: 12.5 }],
  ])('on a target of diameter %d ends %j percent of the time', (diameter, percents) => {
    expect(shares(diameter, ({ outcome }) => outcome)).toEqual(about(percents));
  });

  test('lands on four areas equally, and half the time the striker takes a tenth', () => {
    const pairs = ['94 0', '94 9', '71 0', '71 7', '47 0', '47 4', '24 0', '24 2'];
    expect(shares(512, ({ damage, recoil }) => `${damage} ${recoil}`)).toEqual(
      about({ '0 0': 20, ...Object.fromEntries(pairs.map((pair) => [pair, 10])) }),
    );
  });

  test('takes its scale from the JAD only if that is a whole percentage', () => {
    expect(['35', ' 100 ', null, '', '0', '101', '0.35', 'lots'].map(damagePercentFrom)).toEqual([
      35, 100, 20, 20, 20, 20, 20, 20,
    ]);
  });
});

test('the gauge crawls to two thirds, speeds up to 100, and comes back the same way', () => {
  const powers = Array.from({ length: 400 }, (_, tick) => powerAt(tick));
  const top = powers.indexOf(100);
  const steps = powers.slice(1, top).map((power, tick) => power - powers[tick]);
  expect(steps.slice(0, 66)).toEqual(Array(66).fill(1));
  expect(steps).toEqual([...steps].sort((a, b) => a - b));
  expect(steps.at(-1)).toBeGreaterThan(5);
  expect(powers.slice(top, 2 * top + 1)).toEqual(powers.slice(0, top + 1).reverse());
  expect(powers[2 * top + 1]).toBe(1);
});

describe('a duel', () => {
  function duelOf(health, rivalHealth) {
    const first = conker({ name: 'Rocky', health, score: 4 });
    return new Duel(conker({ name: 'Conka 2', health: rivalHealth, score: 1 }), first, first);
  }

  test("the winner gains the loser's score plus 1, and one game", () => {
    const duel = duelOf(10, 50);
    duel.apply(hit(30, 3));
    duel.apply(hit(7));
    expect(duel.winner).toMatchObject({ name: 'Conka 2', score: 6, gamesPlayed: 1, health: 20 });
    expect(verdictOf(duel.winner, duel.opponent)).toEqual([
      'Conka 2 has won!!',
      'Rocky is smushed on the ground!',
      'Conka 2 is now a 6er',
    ]);
  });

  test('if both reach zero, the struck conker loses and the striker keeps 1', () => {
    const duel = duelOf(2, 50);
    duel.apply(hit(90, 9));
    expect([duel.winner.name, duel.winner.health, duel.challenger.health]).toEqual(['Rocky', 1, 0]);
  });

  test('a striker can break itself', () => {
    const duel = duelOf(2, 500);
    duel.apply(hit(90, 9));
    expect([duel.winner.name, duel.opponent.health]).toEqual(['Conka 2', 0]);
  });

  test.each([
    [hit(30, 3), ['30 damage to Conka 2', '3 damage to Rocky'], 20, 7],
    [{ ...hit(0), outcome: 'miss' }, ['Conker missed!'], 50, 10],
    [{ ...hit(0), outcome: 'tangle' }, ['Conker missed and strings got twisted!'], 50, 10],
  ])('reports %j, with the challenger first', (strike, lines, challenger, opponent) => {
    const duel = duelOf(10, 50);
    duel.apply(strike);
    expect(reportOf(duel, duel.turns[0])).toEqual([
      'Last hit had 80% power.',
      ...lines,
      'Conkers now look like this;',
      `Conka 2 has ${challenger} health left`,
      `Rocky has ${opponent} health left`,
    ]);
  });

  /** The lengths of 4,000 duels with the damage that the game ships with, shortest first. */
  function lengths(attributesOf, power) {
    const { attributes } = JSON.parse(readFileSync('midlets/conkaz/midlet.json', 'utf8'));
    const percent = damagePercentFrom(attributes['Conkaz-Damage-Percent']);
    const dice = new SeededRandom(3);
    return Array.from({ length: 4000 }, () => {
      const [a, b] = [conker(attributesOf(dice)), conker(attributesOf(dice))];
      const duel = new Duel(a, b, a);
      for (let turn = 1; !duel.winner; turn++)
        duel.apply(rollStrike(dice, duel.striker, duel.rivalOf(duel.striker), power, percent, turn));
      return duel.turns.length;
    }).sort((a, b) => a - b);
  }

  test.each([
    ['random conkers', randomAttributes, 80],
    ['the lightest, narrowest and healthiest conkers', () => ({ health: 1024, weight: 1, diameter: 1 }), 0],
  ])('of %s usually lasts ten turns at most, and 95%% end within twelve', (_, attributesOf, power) => {
    const turns = lengths(attributesOf, power);
    expect(turns[2000]).toBeLessThanOrEqual(10);
    expect(turns[3800]).toBeLessThanOrEqual(12);
    expect(turns.at(-1)).toBeLessThanOrEqual(20);
  });

  test('ends by the twentieth turn, even with dice that always miss', () => {
    const strikeAt = (turn) => rollStrike({ nextInt: () => 2 * 8600 }, conker(), conker(), 0, 1, turn);
    expect([strikeAt(19), strikeAt(20)]).toMatchObject([{ outcome: 'miss' }, { damage: 1024 }]);
  });

  test('has a least damage that grows each turn, from 1 to all of a conker', () => {
    const least = Array.from({ length: 10 }, (_, index) => leastDamage(index + 1));
    expect([least[0], least[9]]).toEqual([1, 1024]);
    expect(least.slice(1).every((damage, index) => damage > least[index])).toBe(true);
  });
});
