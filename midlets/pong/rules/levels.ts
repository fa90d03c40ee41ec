/** A letter is a brick of that colour, and a digit a metal one that takes so many hits. */
export const LEVELS: readonly (readonly string[])[] = [
  ['.rrrrrrrr.', '.oooooooo.', '.yyyyyyyy.', '.cccccccc.'],
  ['....22....', '...pppp...', '..bbbbbb..', '.cccccccc.', 'yyyy..yyyy'],
  ['.rrr..rrr.', 'rro2rr2orr', 'rrroooorrr', '.rrrrrrrr.', '..pppppp..', '....pp....'],
  ['..p....p..', '...bbbb...', '.bb3bb3bb.', 'c.cccccc.c', 'c.c....c.c', '...2..2...'],
  ['y.o.rr.o.y', 'y.o.33.o.y', 'y.o.rr.o.y', 'y.o....o.y', '2.2.cc.2.2'],
  ['3..3..3..3', 'yy.yyyy.yy', 'oooorroooo', 'opobppbopo', '2222222222'],
];
