// Plays Pong on a 128x128 handset as a person does: it looks at the screen and presses keys.
const { abs } = Math;

const WIDTH = 128;
const [LEFT_WALL, RIGHT_WALL] = [6, 122];
const [COURT_TOP, PADDLE_ROW, BOTTOM] = [28, 106, 110];
const CYCLE_MS = 1000 / 30;
const WHITE = -1;
const isGreen = (pixel) => ((pixel >> 8) & 255) > 150 && ((pixel >> 16) & 255) < 80 && (pixel & 255) < 100;

/** The lowest ball, which is all that is pure white, and the middle of the paddle. */
function look({ pixels }) {
  const at = pixels.lastIndexOf(WHITE, BOTTOM * WIDTH);
  const row = pixels.subarray(PADDLE_ROW * WIDTH, (PADDLE_ROW + 1) * WIDTH);
  return {
    ball: at < COURT_TOP * WIDTH ? null : { x: at % WIDTH, y: (at / WIDTH) | 0 },
    paddle: (row.findIndex(isGreen) + row.findLastIndex(isGreen)) / 2,
  };
}

function landing(ball, before) {
  if (ball.y <= before.y) return ball.x;
  const x = ball.x + ((ball.x - before.x) * (PADDLE_ROW - 4 - ball.y)) / (ball.y - before.y);
  return x < LEFT_WALL ? 2 * LEFT_WALL - x : x > RIGHT_WALL ? 2 * RIGHT_WALL - x : x;
}

/** Serves and returns until the game is over. It gives the headings of the serves that it saw. */
export async function playToTheEnd(phone) {
  const headings = new Set();
  let before = null;
  let held = null;
  for (let looks = 0; phone.time < 30 * 60_000; looks++) {
    const { text } = phone.view;
    if (text.includes('Game Over') || text.includes('You Win!')) break;
    const steps = [];
    if (text.includes('Press fire')) {
      headings.add(text.at(-2));
      steps.push({ press: 'FIRE' });
    }
    const { ball, paddle } = look(phone.picture);
    // Meeting the ball off centre, now on one side and now on the other, reaches every brick in time.
    const aim = [-5, 2, 5, -2][(looks >> 6) % 4];
    const gap = ball && before ? landing(ball, before) + aim - paddle : 0;
    const key = abs(gap) < 3 ? null : gap < 0 ? 'LEFT' : 'RIGHT';
    if (held !== null && held !== key) steps.push({ up: held });
    if (key !== null && held !== key) steps.push({ down: key });
    const cycles = key !== null && abs(gap) < 12 ? 1 : 3;
    await phone.steps([...steps, { wait: `${Math.round(cycles * CYCLE_MS)}ms` }]);
    [before, held] = [ball, key];
  }
  return [...headings];
}
