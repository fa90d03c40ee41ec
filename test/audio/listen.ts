import { Mixer } from '#audio/mixer';

export const RATE = 22050;

export const play = (clip, more = {}) => ({
  kind: 'play',
  time: 0,
  phone: 0,
  voice: 0,
  clip,
  from: 0,
  loops: 1,
  rate: 1,
  gain: 1,
  ...more,
});

/** What the events sound like, with measures of any stretch between two times. */
export async function listen(events, duration, { side = 0, synthesiser } = {}) {
  const mixer = new Mixer(RATE, synthesiser);
  for (const event of events) mixer.add(event);
  await mixer.ready();
  const sides = mixer.render(duration);
  const samples = sides[side];
  const between = (from, to) => samples.subarray((from * RATE) / 1000, (to * RATE) / 1000);
  /** The amplitude of one frequency. */
  const strength = (hertz, from, to) => {
    let [re, im] = [0, 0];
    const part = between(from, to);
    part.forEach((sample, i) => {
      re += sample * Math.cos((2 * Math.PI * hertz * i) / RATE);
      im += sample * Math.sin((2 * Math.PI * hertz * i) / RATE);
    });
    return (2 * Math.hypot(re, im)) / part.length;
  };
  const peak = (from, to) => between(from, to).reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return { samples, strength, peak };
}
