// Expressions for colour arithmetic. A colour is held as two integers, 0x00RR00BB and 0x0000GG00, so that one
// multiplication scales red and blue together. A weight runs from 0 to 256.

/** The expressions for a colour's two integers. */
export interface Lanes {
  readonly rb: string;
  readonly g: string;
}

export const RB = '0xff00ff';
export const G = '0xff00';

export function lanesOf(packed: string): Lanes {
  return { rb: `(${packed} & ${RB})`, g: `(${packed} & ${G})` };
}

/** The weight of a channel that runs from 0 to 255. */
export function weightOf(channel: string): string {
  return `(${channel} + (${channel} >> 7) | 0)`;
}

/** The weight of the product of two channels. It is cheapest if the second does not change. */
export function weightOfProduct(a: string, b: string): string {
  return `(imul(${a}, imul(${b}, 258) + 128 >> 8) + 128 >> 8)`;
}

/** The product of two channels. It is exact if either is 0 or 255. */
export function times(a: string, b: string): string {
  return `(imul(${a}, ${b} + 1 | 0) >> 8)`;
}

/** Goes from `from` to `to` in every lane of `mask`. */
export function mixLanes(from: string, to: string, weight: string, mask: string): string {
  const half = mask === G ? '0x8000' : '0x800080';
  return `(${from} + (imul(${to} - ${from} | 0, ${weight}) + ${half} >> 8) & ${mask})`;
}

export function mix(from: Lanes, to: Lanes, weight: string): Lanes {
  return { rb: mixLanes(from.rb, to.rb, weight, RB), g: mixLanes(from.g, to.g, weight, G) };
}

export function scale({ rb, g }: Lanes, weight: string): Lanes {
  return {
    rb: `(imul(${rb}, ${weight}) + 0x800080 >> 8 & ${RB})`,
    g: `(imul(${g}, ${weight}) + 0x8000 >> 8 & ${G})`,
  };
}

/** Scales each channel by its own weight. */
export function scaleChannels({ rb, g }: Lanes, red: string, green: string, blue: string): Lanes {
  return {
    rb: `((imul(${rb} & 0xff0000, ${red}) & 0xff000000 | imul(${rb} & 255, ${blue})) >> 8 & ${RB})`,
    g: `(imul(${g}, ${green}) >> 8 & ${G})`,
  };
}

export function multiply(a: Lanes, { rb, g }: Lanes): Lanes {
  return scaleChannels(a, `(${rb} >> 16) + 1 | 0`, `(${g} >> 8) + 1 | 0`, `(${rb} & 255) + 1 | 0`);
}

export function invert({ rb, g }: Lanes): Lanes {
  return { rb: `(${rb} ^ ${RB})`, g: `(${g} ^ ${G})` };
}

/** Adds, and stops at 255. It uses the variables `sum` and `carry`. */
export function add(a: Lanes, b: Lanes): Lanes {
  const lane = (x: string, y: string, carries: string, mask: string): string =>
    `(sum = ${x} + ${y} | 0, carry = sum & ${carries}, (sum | carry - (carry >> 8)) & ${mask})`;
  return { rb: lane(a.rb, b.rb, '0x1000100', RB), g: lane(a.g, b.g, '0x10000', G) };
}

export function average(a: Lanes, b: Lanes): Lanes {
  return { rb: `(${a.rb} + ${b.rb} >> 1 & ${RB})`, g: `(${a.g} + ${b.g} >> 1 & ${G})` };
}
