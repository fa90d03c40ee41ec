import { attempt, pending, sequence } from '#kernel';
import { RadioNetwork } from '#kernel/radio-network';
import { rig } from '#test/support/rig';

export const bytes = (text) => new Int8Array(Buffer.from(text, 'latin1'));

export function* readAll(stream) {
  const buffer = new Int8Array(4096);
  let text = '';
  for (let count; (count = yield* pending(stream.read(buffer))) >= 0;) {
    text += Buffer.from(buffer.slice(0, count)).toString('latin1');
  }
  return text;
}

/** A rig that can also start a thread without waiting for it, take radio events, and ask its host. */
export function handset(options = {}) {
  const base = rig(options);
  const { kernel, phone } = base;

  function spawn(body) {
    const task = {};
    const finish = (key) => (outcome) => void Object.assign(task, { [key]: outcome, endedAt: phone.now });
    phone.post(() => attempt(() => sequence(body()), finish('value'), finish('error')));
    return task;
  }

  async function settle(task) {
    while ((task.endedAt === undefined && !phone.stopped) || kernel.pendingRequests.length > 0) {
      if (kernel.now > 60_000) throw new Error('Still blocked after a minute');
      kernel.run(kernel.now + 10);
      for (const { request, answer } of kernel.pendingRequests.splice(0)) {
        answer(JSON.parse(JSON.stringify(await phone.host.ask(JSON.parse(JSON.stringify(request))))));
      }
    }
    if ('error' in task) throw task.error;
    return task.value;
  }

  const air = kernel.shared(RadioNetwork);
  const radio = air.radio(phone.index);
  return { ...base, spawn, settle, radio, happen: (event) => air.apply(phone.index, event) };
}

export function twoHandsets() {
  const ann = handset();
  return [ann, handset({ kernel: ann.kernel })];
}

/** The Java class of what a call throws. */
export function thrownBy(phone, body) {
  try {
    phone.run(body);
  } catch (error) {
    return error.name.replace(/.*\./, '');
  }
  return 'nothing';
}
