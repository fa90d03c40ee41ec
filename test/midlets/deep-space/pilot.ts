const { abs, hypot, max, min, sign } = Math;

/** Each kind of figure has an outline of its own colour, which is how the pilot tells them apart. */
const OUTLINES = new Map([
  [0x0a1030, 'ship'],
  [0x06240f, 'enemy'],
  [0x2c0512, 'enemy'],
  [0x10142a, 'enemy'],
  [0x150a26, 'enemy'],
  [0x4a0a48, 'missile'],
  [0x5a0c08, 'missile'],
  [0xf4f0ff, 'item'],
]);
/** A first look at each pixel that is quicker than the map. */
const ENDS_LIKE_AN_OUTLINE = new Uint8Array(0x10000);
for (const colour of OUTLINES.keys()) ENDS_LIKE_AN_OUTLINE[colour & 0xffff] = 1;

const GLANCE_MS = 80;
/** The ship's speed in pixels a glance, and where it flies, on a screen 320 high. */
const STEP = 11;
const SHIP_Y = 294;
const FOOTER_Y = 303;

/** The centres of the figures on the screen. */
function figuresIn({ width, pixels }) {
  const boxes = [];
  for (let i = 0; i < width * FOOTER_Y; i++) {
    const colour = pixels[i] & 0xffffff;
    if (ENDS_LIKE_AN_OUTLINE[colour & 0xffff] === 0) continue;
    const kind = OUTLINES.get(colour);
    if (!kind) continue;
    const [x, y] = [i % width, (i / width) | 0];
    const box = boxes.find(
      (b) => b.colour === colour && x > b.left - 11 && x < b.right + 11 && y < b.bottom + 4,
    );
    if (box) Object.assign(box, { left: min(box.left, x), right: max(box.right, x), bottom: y });
    else boxes.push({ kind, colour, left: x, right: x, top: y, bottom: y });
  }
  return boxes.map(({ kind, colour, left, right, top, bottom }) => ({
    kind,
    colour,
    x: (left + right) / 2,
    y: (top + bottom) / 2,
  }));
}

/** Gives each figure the movement since the last glance. */
function track(figures, before) {
  for (const figure of figures) {
    const gap = (other) => hypot(other.x - figure.x, other.y - figure.y);
    const [last] = before
      .filter((other) => other.colour === figure.colour && gap(other) < 14)
      .sort((a, b) => gap(a) - gap(b));
    figure.dx = last ? (figure.x - last.x + (last.dx ?? 0)) / 2 : 0;
    figure.dy = last ? figure.y - last.y : 6;
  }
  return figures;
}

/** How bad it is to fly from `x` to `goal` and stay there. */
function costOf(x, goal, figures) {
  let cost = abs(goal - x) / 60 + abs(goal - 120) / 100;
  let aim = 0;
  for (const figure of figures) {
    const lead = figure.x + (figure.dx * (SHIP_Y - figure.y)) / 26;
    if (figure.kind === 'item') cost += (abs(goal - figure.x) * figure.y) / 1500;
    if (figure.kind === 'enemy' && figure.y < SHIP_Y - 30)
      aim = max(aim, (4 + figure.y / 60) / (1 + abs(goal - lead) / 14));
    if (figure.kind !== 'enemy' && figure.kind !== 'missile') continue;
    for (let t = 0.5; t < 9; t += 0.5) {
      const shipX = x + sign(goal - x) * min(abs(goal - x), STEP * t);
      const gap = max(abs(figure.x + figure.dx * t - shipX), abs(figure.y + figure.dy * t - SHIP_Y));
      if (gap < 22) cost += ((22 - gap) * 12) / (1 + t);
    }
  }
  return cost - aim;
}

/** Plays on a Nokia 6300 as a person would, by looking at the screen and holding keys, until a text shows. */
export async function flyUntil(phone, ending) {
  let [x, held, figures] = [120, null, []];
  await phone.down('FIRE');
  while (!phone.view.text.some((text) => ending.test(text))) {
    figures = track(figuresIn(phone.picture), figures);
    x = figures.find(({ kind }) => kind === 'ship')?.x ?? x;
    const goals = Array.from({ length: 41 }, (_, n) => x + (n - 20) * STEP).filter(
      (goal) => goal > 5 && goal < 235,
    );
    const costs = goals.map((goal) => costOf(x, goal, figures));
    const direction = sign(goals[costs.indexOf(min(...costs))] - x);
    const key = ['LEFT', null, 'RIGHT'][direction + 1];
    const change = key === held ? [] : [held && { up: held }, key && { down: key }].filter(Boolean);
    await phone.steps([...change, { wait: `${GLANCE_MS}ms` }]);
    [x, held] = [x + direction * STEP, key];
  }
  await phone.up(held ? ['FIRE', held] : 'FIRE');
}
