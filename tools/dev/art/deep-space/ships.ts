import { Picture } from '../kit/index';
import { draw, figure } from './palette';

const OUTLINE = 0x0a1030;

const deepSpace = `
  ..........w
  ..........w
  .........Sw
  .........Sw
  ........sSw
  ........SbC
  ........SBC
  ....S...SBc
  ....w..sSbB
  ....S..SwSb
  ...sSsBSwSw
  ...SwBBSwSw
  ..SwBBbSwsS
  .SwBBbsSwsS
  cSwBbsSSwsS
  cSSbsskSSks
  cSs..skssks
  s.....kook.
  .......kk..`;

const royal = `
  ..........Y
  .........Dy
  ...y.....Dy
  ..DY....dDy
  ..DY....DpM
  ..Dy...dDPm
  .dDy...DyPm
  .dDy..dDypP
  .dDyd.DyYDp
  dDPDdpDyYDy
  DyPmPPDyDRY
  DyPmPPDyDrR
  DyPPPpDyyDr
  DypPppdDyDy
  dDdppddDDdD
  .dDd.dkddkd
  .kok..kook.
  ..k....kk..`;

const hyper = `
  ......C....
  .....Sw....
  ....SwS....
  ...SwSs....
  ..SwGs....c
  ..SwG....cC
  .SwGg...sSw
  .SwGg...SbC
  SwGGg..sSBc
  SwGLGgsSwbB
  SwGLGGsSwSb
  sSwGGgSwSGL
  .sSwSSSwsgG
  ..sSSsSSsSg
  ...sskssksS
  ......kook.
  .......kk..`;

const speed = `
  .......w
  .......w
  ......Rw
  ......Rw
  ......RC
  .....rRc
  .....RoB
  ....rRwb
  ...RRowS
  ..RowRwS
  .RowRrSs
  yRRr.kSs
  yr...kok
  ......k.`;

/** In the order of the ship choice. */
export const ships = Picture.strip([deepSpace, royal, hyper, speed].map((rows) => figure(rows, OUTLINE)));

export const exhaust = Picture.strip([
  draw('.yYY oyYw .oyY .Roy ..Ro ...R .... ....').mirrored(),
  draw('.yYw oyYw .oYw .oyY ..oy ..Ro ...o ...R').mirrored(),
]);

export const spareShip = figure('...w ..Sw ..Sc .BSB BwSw SbsS ..o.', OUTLINE);

/** Laser, needle, orb and big orb. */
export const bullets = Picture.strip([
  draw('..C .cw .cw BCw BCw .cw .cC .Bc ..c ..B ..b').mirrored(),
  draw('.w yw yY oY .y .o .R').mirrored(),
  draw('..dD .DyY dyYw DYww dyYw .DyY ..dD').mirrored(),
  draw('...dDD ..DyYY .DyYww dyYwww DYwwww DYwwww dyYwww .DyYww ..DyYY ...dDD .....d').mirrored(),
]);

const WAVE_SHADES = [0xeafff4, 0x8affd0, 0x2ad6b0, 0x138a8a];

/** Crescents, in the widths of the rules. */
export const waves = (halfWidths: readonly number[]): Picture =>
  Picture.strip(
    halfWidths.map(
      (half) =>
        new Picture(2 * half + 1, 11, (x, y) => {
          const out = ((x - half) / half) ** 2;
          const depth = y - Math.round(out * (3 + half / 4)) - 1;
          return depth >= 0 && depth < 4.4 - 3 * out
            ? WAVE_SHADES[Math.min(3, depth + Math.round(out))]
            : null;
        }),
    ),
  );

const capsule = (sign: string, rim: string, fill: string): Picture =>
  draw(
    '....OOOO ..OOFFFF .OFFFFFF .OFFFFFF OFFFFFFF OFFFFFFF OFFFFFFF OFFFFFFF OFFFFFFF OFFFFFFF OFFFFFFF .OFFFFFF .OFFFFFF ..OOFFFF ....OOOO'
      .replaceAll('O', rim)
      .replaceAll('F', fill),
  )
    .mirrored()
    .with(draw(sign).mirrored(), 3, 3)
    .outlined(0xf4f0ff);

/** Gun, double gun, life and shield. */
export const items = Picture.strip([
  capsule('....w ...wY ..wYy .wYy. ....w ...wY ..wYy .wYy. .....', 'o', 'r'),
  capsule('..w.. .CwC. .CwC. .CwC. .cCc. .cCc. ..c.. ..c.. ..B..', 'c', 'b'),
  capsule('..... .MM.. MwMM. MMMmm mMmmm .mmmm ..mmm ...mm ....m', 'm', 'p'),
  capsule('...ww wwwLL wLLLw wLLww wLLLw .wLLL .wLLL ..wLL ...ww', 'G', 'g'),
]);
