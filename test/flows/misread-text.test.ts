import { expect, test } from '@jest/globals';
import * as v from 'valibot';
import { VERBS } from '#driver/steps/steps';
import { scratch } from '#test/support/cli';
import { compile } from '#tools/build/compile';
import { readMidletJson } from '#tools/build/midlet-json';
import { date } from '#tools/cli/option-values';
import { parseSteps, readFlow } from '#tools/flows/flow';

const HEAD = 'midlet: pong\nsteps:\n';
const read = (content) => readFlow(scratch({ 'a.flow.yaml': content }).path('a.flow.yaml'));
const values = (content) => read(content).steps.map(({ value }) => value);

test.each([
  ['- see: Lives #99', '"Lives #99"'],
  ['- see: Lives #', '"Lives #"'],
  ['- see: #1 fan', '"#1 fan"'],
  ['- notSee: 5 #5 # a remark', '"5 #5"'],
  ['- see: { text: Lives #99, within: 2s }', '"Lives #99"'],
  ['- reply: { url: x, body: no #1 }', '"no #1"'],
  ['- event: { summary: Room #4 }', '"Room #4"'],
  ['- see: !WINNER Lives', '"!WINNER Lives"'],
  ['- see: ! Lives', '"! Lives"'],
  ['- type: !!str 007', '"!!str 007"'],
  ['- select: &Co Lives', '"&Co Lives"'],
  ['- see: *Bonus*', '"*Bonus*"'],
])('%s is refused with its line and its quoted form', (step, quoted) => {
  expect(() => read(`${HEAD}${step}\n`)).toThrow(
    new RegExp(`a.flow.yaml:3: .*${quoted.replaceAll('*', '\\*')}$`),
  );
});

test.each([
  ['- see: Lives\n---\nmidlet: pong\nsteps: []', ':4: a second document'],
  ['- see: Lives\n...\n- see: Never', ':5: a second document'],
  ['- notSee: Over\n    - restart', ':4: this line is indented too far'],
  ['- press: &keys [1, 2]', ':3: YAML reads "&keys" as an anchor'],
  ['- see: &a One\n- see: &a Two\n- see: *a', ':3: YAML reads "&a" as an anchor'],
])('%j is refused', (steps, message) => {
  expect(() => read(`${HEAD}${steps}\n`)).toThrow(message);
});

test('every step that takes a text is held to the same rules', () => {
  const takingText = Object.keys(VERBS).filter((verb) => v.is(VERBS[verb], 'Lives'));
  for (const verb of takingText) expect(() => parseSteps(`${verb}: Lives #99`)).toThrow('"Lives #99"');
  expect(parseSteps('seeOutput: 1.50')[0].value).toBe('1.50');
});

test('--steps is held to the same rules', () => {
  expect(() => parseSteps('see: Lives #99')).toThrow('--steps:1:');
});

test('remarks, quoted texts, anchors that are used and an empty last document keep their meaning', () => {
  const steps =
    '- see: Score 1 # a remark\n- see: "Lives #99" #x\n- see: C#\n- wait: 1s #x\n- see: &t Hi!\n- see: *t\n';
  expect(values(`---\n${HEAD}${steps}---\n`)).toEqual(['Score 1', 'Lives #99', 'C#', '1s', 'Hi!', 'Hi!']);
});

test('a flow may be UTF-16, and one in a code page is refused at its line', () => {
  const text = `${HEAD}- see: Café\n`;
  const little = Buffer.from(`\ufeff${text}`, 'utf16le');
  for (const content of [little, Buffer.from(little).swap16()]) expect(values(content)).toEqual(['Café']);
  expect(() => read(Buffer.from(text, 'latin1'))).toThrow('a.flow.yaml:3: the file is not UTF-8');
});

test('a day that does not exist is no date', () => {
  expect(date('2008-02-29')).toBe(Date.UTC(2008, 1, 29));
  for (const text of ['2007-02-29', '2007-02-30T12:00', '2007-04-31']) {
    expect(() => date(text)).toThrow('a date that exists');
    expect(() => read(`date: ${text}\n${HEAD}- restart`)).toThrow('expected a date');
  }
});

const json = (text) => readMidletJson(scratch({ 'midlet.json': text }).path('midlet.json'));

test.each([
  ['{ "name": null }', ':1: name: expected a text, but it is nothing'],
  ['{ "vendor": true }', ':1: vendor: expected a text'],
  ['{ "midlets": [{ "name": null, "export": "A" }] }', ':1: name: expected a text'],
  [
    '{\n  "name": "A"\n  "vendor": "B"\n}',
    ":3: this is not valid JSON. Expected ',' or '}' after property value",
  ],
  ['{ "name": "A", "name": "B" }', ':1: an object has the same key twice'],
])('midlet.json %j is refused', (text, message) => {
  expect(() => json(text)).toThrow(`midlet.json${message}`);
});

test("midlet.json's numbers are taken as typed", () => {
  expect(json('{ "name": 2048, "version": 1.10, "attributes": { "Price": 2.50, "Demo": true } }')).toEqual({
    name: '2048',
    version: '1.10',
    attributes: { Price: '2.50', Demo: 'true' },
  });
});

test('a source may be UTF-16, and one in a code page is refused if a text of it would be garbled', async () => {
  const scriptOf = async (content) =>
    (await compile(scratch({ 'a.ts': content }).path('a.ts'))).files.get('midlet.js');
  const source = 'export const a: string = "Café";';
  expect(await scriptOf(Buffer.from(`\ufeff${source}`, 'utf16le'))).toEqual(await scriptOf(source));
  await expect(scriptOf(Buffer.from(source, 'latin1'))).rejects.toThrow('a.ts:1: the file is not UTF-8');
  await expect(scriptOf(Buffer.from('// Café\nexport const a = 1;', 'latin1'))).resolves.toBeDefined();
});
