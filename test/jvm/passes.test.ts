import { expect, test } from '@jest/globals';
import { buildGraph } from '#jvm/ir/build-graph';
import { bodyOf } from '#jvm/ir/method-body';
import { printGraph } from '#jvm/ir/printer';
import { lowerLongs } from '#jvm/passes/long-lowering';
import { PASSES } from '#jvm/passes/pipeline';
import { MachineSlot } from '#jvm/vm/current-machine';
import { COMPILER_MODES } from '#tools/dev/java/compiler-modes';
import { fixtureFiles, runJava } from './run-java';

const { phone } = runJava(await fixtureFiles('passes'), { limit: 100, mode: COMPILER_MODES.interpreted });
const methods = [...phone.service(MachineSlot).machine.loader.load('Launcher').methods.values()];

/** The graph of one of the fixture's methods after some passes, with a line break at each end. */
function listing(name, passes, options = {}) {
  const graph = buildGraph(bodyOf(methods.find((method) => method.name === name)), true);
  for (const pass of passes) (PASSES[pass] ?? pass)(graph);
  return `\n${printGraph(graph, options)}\n`;
}

test('the builder adds checks, charges and the frames that a check throws with', () => {
  expect(listing('first', [], { details: true })).toBe(`
b0:
  v0: [I = parameter 0
  charge 0
  charge 2
  v1: [I = checkNull v0 [first@2()]
  v2: I = checkIndex I 0, v1 [first@2()]
  v3: I = getElement I v1, v2
  charge 2
  return v3
`);
});

test('devirtualisation binds a call with one target, and tests for the class that another has seen', () => {
  expect(listing('dispatch', ['devirtualisation'])).toBe(`
b0:
  v0: LLauncher$Shape; = parameter 0
  v1: LLauncher$Shape; = checkNull v0
  v2: I = classOf v1
  switch [[],[3]] v2 b2 b1
b1:
  v3: LLauncher$Shape; = refine Launcher$Square v1
  v4: I = call Launcher$Square.sides v3
  v5: LLauncher$Shape; = checkNull v0
  v6: I = call Launcher$Shape.area v5
  v7: I = add v4, v6
  return v7
b2:
  exit trap
`);
});

test('inlining builds a callee that branches in place of its call', () => {
  expect(listing('clamped', ['inlining'])).toBe(`
b0:
  v0: I = parameter 0
  branch le v0, 2 b2 b1
b1:
  jump b3
b2:
  jump b3
b3:
  v1: I = phi 2, v0
  v2: I = add v1, 1
  return v2
`);
});

test("an inlined check that has failed before has an edge to its caller's handler", () => {
  expect(listing('caught', ['inlining', 'constant-folding']).replace(/[^]*b3:/, '\nb3:')).toBe(`
b3:
  v8: Ljava/lang/Throwable; = fault checkIndex v1
  trace passed v8
  jump b5
b4:
  v9: Ljava/lang/Throwable; = fault checkNull v2
  trace passed v9
  jump b5
b5:
  v10: I = phi 0, 0, v7
  v11: Ljava/lang/Throwable; = phi v9, v8, null
  branch ne v11, null b7 b6
b6:
  return v10
b7:
  v12: I = instanceOf java/lang/RuntimeException v11
  branch ne v12, 0 b9 b8
b8:
  throw v11
b9:
  trace caught v11
  safepoint
  return -1
`);
});

test('an intrinsic becomes an operation', () => {
  expect(listing('absolute', ['intrinsics'])).toBe(`
b0:
  v0: I = parameter 0
  v1: I = abs v0
  return v1
`);
});

test('inlining leaves a callee alone while it gains as WebAssembly', () => {
  const { feedback } = bodyOf(methods.find(({ name }) => name === 'atMostTwo'));
  feedback.gain = 1;
  const graph = listing('clamped', ['inlining']);
  feedback.gain = 0;
  expect(graph).toContain('call Launcher.atMostTwo');
});

test('array speculation makes a constant of the one array that a field has held, where it is indexed often', () => {
  expect(listing('scan', ['array-speculation'])).toContain(`
  v3: [I = getField table
  v4: [I = guard eq v3, constant([I)
  v5: [I = checkNull constant([I)
  v6: I = checkIndex I 0, v5
  putElement I v5, v6, v2
`);
  expect(listing('lookUp', ['array-speculation'])).toBe(listing('lookUp', []));
});

test('constant folding settles a branch, a sum and the check of a divisor', () => {
  expect(listing('folded', ['constant-folding'])).toBe(`
b0:
  v0: I = parameter 0
  v1: I = div v0, 4
  return v1
`);
});

test('value numbering computes a sum once', () => {
  expect(listing('shared', ['value-numbering'])).toBe(`
b0:
  v0: I = parameter 0
  v1: I = parameter 1
  v2: I = add v0, v1
  v3: I = mul v2, v2
  return v3
`);
});

test('load elimination forwards a stored value', () => {
  expect(listing('reloaded', ['load-elimination'])).toBe(`
b0:
  v0: LLauncher$Box; = parameter 0
  v1: LLauncher$Box; = checkNull v0
  putField value v1, 7
  v2: LLauncher$Box; = checkNull v0
  return 7
`);
});

test('loop-invariant motion moves a load and its check out of a loop', () => {
  expect(listing('invariant', ['loop-invariant-motion'])).toBe(`
b0:
  v0: LLauncher$Box; = parameter 0
  v1: I = parameter 1
  v2: LLauncher$Box; = checkNull v0
  v3: I = getField value v2
  jump b1
b1:
  v4: I = phi v1, v5
  safepoint
  branch gt v4, 0 b3 b2
b2:
  return v4
b3:
  v5: I = sub v4, v3
  jump b1
`);
});

test('scalar replacement carries an object round a loop as its field, and still charges the heap', () => {
  expect(listing('accumulated', ['inlining', 'constant-folding', 'scalar-replacement'])).toBe(`
b0:
  v0: I = parameter 0
  claim 12
  jump b1
b1:
  v1: I = phi v0, v3
  v2: I = phi 0, v4
  safepoint
  branch gt v1, 0 b3 b2
b2:
  return v2
b3:
  v3: I = add v1, -1
  v4: I = add v2, v1
  claim 12
  jump b1
`);
});

test('scalar replacement makes an object only on the rare path where it escapes', () => {
  expect(listing('seldomKept', ['inlining', 'constant-folding', 'scalar-replacement'])).toBe(`
b0:
  v0: I = parameter 0
  claim 12
  branch eq v0, 1 b2 b1
b1:
  return v0
b2:
  v1: LLauncher$Box; = new Launcher$Box
  putField value v1, v0
  putField kept v1
  return 0
`);
});

test('scalar replacement leaves an object that every path would have to make', () => {
  const before = ['inlining', 'constant-folding'];
  expect(listing('boxed', [...before, 'scalar-replacement'])).toBe(listing('boxed', before));
});

test('dead code elimination drops an unused product', () => {
  expect(listing('unused', ['dead-code-elimination'])).toBe(`
b0:
  v0: I = parameter 0
  return v0
`);
});

test('a fixed-point product is lowered without its high half', () => {
  expect(listing('fixed', [lowerLongs, 'dead-code-elimination'])).toBe(`
b0:
  v0: I = parameter 0
  v1: I = parameter 1
  v2: I = and v1, 65535
  v3: D = convert v2
  v4: D = mul v3, 0.0000152587890625
  v5: D = convert v0
  v6: D = mul v5, v4
  v7: D = add v6, 4294967296
  v8: I = shr v1, 16
  v9: I = mul v0, v8
  v10: I = lowOfDouble v7
  v11: I = add v9, v10
  return v11
`);
});
