// Plays Basketball on se-w300i as a person does: it looks at the screen and presses keys.
const { abs, sign } = Math;

const WIDTH = 128;
const COURT_TOP = 16;
/** The kits and the ball, as a 16-bit screen shows them. */
const [BLUE, RED, ORANGE] = [0x3179ff, 0xf73031, 0xff7d21].map((colour) => colour | (0xff << 24));

/** The middle of what has a colour, and its lowest row. */
function find(pixels, colour) {
  let [sum, count, last] = [0, 0, 0];
  for (let at = pixels.indexOf(colour); at >= 0; at = pixels.indexOf(colour, at + 1)) {
    [sum, count, last] = [sum + (at % WIDTH), count + 1, at];
  }
  return { x: sum / count, y: ((last / WIDTH) | 0) - COURT_TOP };
}

function keysFor({ pixels }) {
  const [me, rival, ball] = [BLUE, RED, ORANGE].map((colour) => find(pixels, colour));
  const keys = (dx, dy) =>
    [['LEFT', null, 'RIGHT'][sign(dx) + 1], ['UP', null, 'DOWN'][sign(dy) + 1]].filter(Boolean);
  const hasBall = abs(ball.x - me.x - 7) < 3 && abs(me.y - ball.y) < 12;
  if (!hasBall) return keys(rival.x - 12 - me.x, abs(rival.y - me.y) < 3 ? 0 : rival.y - me.y);
  return me.x > 76 && me.x < 92 ? ['FIRE'] : keys(84 - me.x, me.y - rival.y || 1);
}

export async function playToTheEnd(phone) {
  let held = [];
  while (!phone.view.text.includes('Game Over') && phone.time < 180_000) {
    const keys = keysFor(phone.picture);
    const ups = held.filter((key) => !keys.includes(key)).map((up) => ({ up }));
    const downs = keys.filter((key) => !held.includes(key)).map((down) => ({ down }));
    await phone.steps([...ups, ...downs, { wait: '100ms' }]);
    held = keys;
  }
}
