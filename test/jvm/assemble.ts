const u2 = (...values) => values.flatMap((value) => [(value >> 8) & 255, value & 255]);

/** Writes a `Launcher` whose `startApp` is the given bytecode, which need not be valid. */
export function launcherWith(writeCode, { sourceFile = 'Launcher.java', fields = [], locals = 4 } = {}) {
  const constants = [];
  const add = (...bytes) => constants.push(bytes);
  const text = (value) => add(1, ...u2(Buffer.byteLength(value)), ...Buffer.from(value));
  const type = (name) => add(7, ...u2(text(name)));
  const member = (tag) => (owner, name, descriptor) =>
    u2(add(tag, ...u2(type(owner), add(12, ...u2(text(name), text(descriptor))))));
  const pool = {
    type: (name) => u2(type(name)),
    string: (value) => u2(add(8, ...u2(text(value)))),
    field: member(9),
    method: member(10),
  };
  const method = (name, code) => {
    const body = [...u2(8, locals, 0, code.length), ...code, ...u2(0, 0)];
    return [...u2(1, text(name), text('()V'), 1, text('Code'), body.length >> 16, body.length), ...body];
  };
  const parent = 'javax/microedition/midlet/MIDlet';
  const rest = [
    ...u2(0x21, type('Launcher'), type(parent), 0, fields.length),
    ...fields.flatMap(([name, descriptor]) => u2(8, text(name), text(descriptor), 0)),
    ...u2(2),
    ...method('<init>', [0x2a, 0xb7, ...pool.method(parent, '<init>', '()V'), 0xb1]),
    ...method('startApp', writeCode(pool).flat()),
    ...u2(1, text('SourceFile'), 0, 2, text(sourceFile)),
  ];
  return {
    'Launcher.class': Uint8Array.from([
      ...u2(0xcafe, 0xbabe, 0, 61, constants.length + 1),
      ...constants.flat(),
      ...rest,
    ]),
  };
}
