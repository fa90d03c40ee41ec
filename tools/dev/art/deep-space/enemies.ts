import { Picture } from '../kit/index';
import { PALETTE, draw, figure, flash } from './palette';

/** Two frames of movement, and the flash of a hit. */
function sheet(outline: number, first: string, second: string): Picture {
  const frames = [figure(first, outline), figure(second, outline)];
  return Picture.strip([...frames, flash(frames[0])]);
}

const GREEN_HEAD = `
  ..y......
  ...G.....
  ....gGGLL
  ...GLLLLG
  ..GLLGGGG
  .GLwwwGGG
  .GGwkkwGG
  gGGwkkwGG
  gGGGwwGGG
  .gGGGGgkk
  ..ggGGGgg`;

export const green = sheet(
  0x06240f,
  `${GREEN_HEAD} ..G.gG.gG .Gg.G...G .G..G...g L....L...`,
  `${GREEN_HEAD} ..Gg.G.gG ..G..Gg.G ..Gg..G.G ...L..L..`,
);

const RED_FACE = `
  .rRoRRRoR
  ..rRoRRRo
  ..RYyRRRR
  ..rRYkyRR
  ..rRRyyRR
  ...rRRRRr
  ...wrRrkk
  ...w.wrkw
  ....w..rr
  ........r`;

export const red = sheet(
  0x2c0512,
  `o.......o Ro.....rR RRo....Ro rRRo..rRo rrRRo.RoY .rrRRrRoo ..rrRrRRo ${RED_FACE}`,
  `........o ...o...rR ..oR...Ro .oRR..rRo oRRRo.RoY RRrRRrRoo r.rrRrRRo ${RED_FACE}`,
);

const saucer = (lights: string): string => `
  ..........cCC
  ........cCwCc
  .......cCwcGL
  .......cCcGkL
  ......BccBgGG
  ....sSSbbbbbb
  ..sSwwwwSSSSS
  sSwwSSSSSSSSS
  ${lights}
  .kssSSsssssss
  ...kkssssssss
  .......kkPmMM
  ..........Pmm`;

export const ufo = sheet(0x10142a, saucer('skyYkkRkkkyYk'), saucer('skRkkyYkkRkkY'));

const mother = (eye: readonly string[], vent: string): string => `
  .......................m...........
  .......................P.......sSSw
  ..........m...........pP.....sSwwSS
  ..........P..........spPs..sSwSSsss
  .........pPp......ssSSSSSssSwSspppp
  ........spPps..ssSSwwwwSSsSwSspPPmm
  ......ssSSSSSsSSwwSSSSSSskSSspPmmMM
  ....sSSwwwwSSkSwSSssssssskSsppPPmmm
  ...sSwwSSSSSskSSssppppppskSspppPPPP
  ..sSwSSspppsskSsspPPPPPpsksSspppppp
  .sSwSsppPPPpskSspPmmmPPpsskSSssssss
  .SwSspPPmmPpskSspPPPPPppsSkkSSwwSSS
  sSSspPmmPPppskSsppppppppsSskkssskkk
  SwSspPPPPppsskSSssssssssSSsksSkkrrr
  SSsspppppsssskksSSSSSSSSSsksSk${eye[0]}
  SSskssssskkkkkkkkkkkkkkkkkkSk${eye[1]}
  SSskk${vent}kk${vent}kk${vent}kk${vent}kkkkSk${eye[2]}
  sSSskkkkkkkkkkkkkkkkkkkkkkkSk${eye[2]}
  sSwSssssSSsskssSSSSSSssssksSk${eye[1]}
  .SwSspppsSsk.ksSspppsSsskkksSk${eye[0]}
  .sSSspPpsSk...kSspPpsSk.kpkksSkkrrr
  .sSwspPpsk....kSspmpsSk.kPpkksSSkkk
  ..SwSpmpsk.....sSpPpSs...kPpkksSSww
  ..sSSpPpk......kSspsSk...kpPpkkssSS
  ...SwspPk.......sSsSs.....kpPPpkkkk
  ...sSSspk.......kSwSk......kppkSkrr
  ....SwSsk........sSs........kkSkrRo
  ....sSwsk........kok..........Skroy
  .....sSSs.........y...........wkkro
  ......sSw.....................w..kk
  .......sSw.........................
  .........sw........................`;

export const mothership = sheet(
  0x150a26,
  mother(['rRRoo', 'rRoyYk', 'RoyYwk'], 'cCc'),
  mother(['rrRRo', 'rRRoyk', 'rRoyYk'], 'bBb'),
);

export const plasma = Picture.strip(
  ['..mm .mMM mMww mMww mMww .mMM ..mm', '...m .mmM .mMw mMww .mMw .mmM ...m'].map((rows) =>
    figure(rows, 0x4a0a48),
  ),
);

const FIREBALL = '.RooyY RooyYY RoyYYw RoyYww RoyYww .RoyYY ..Rooy ...RRo';
export const flame = Picture.strip(
  ['.....R ..R..o ..R.Ro .RoRoy .Rooyy', '...R.. ...R.R .R.oRo .RRooy .Rooyy'].map((tail) =>
    figure(`${tail} ${FIREBALL}`, 0x5a0c08),
  ),
);

export const spark = Picture.strip(
  ['.... .... ...Y ..Yw', '.... .y.Y ..Yw .Yww', '...y .o.. .... y..Y', 'R..o .... .... o...'].map((rows) => {
    const top = rows.split(' ');
    return draw([...top, ...top.slice(0, 3).reverse()].join(' ')).mirrored();
  }),
);

const HEAT = [PALETTE.k, PALETTE.r, PALETTE.R, PALETTE.o, PALETTE.y, PALETTE.Y, PALETTE.w];
/** The direction and size of each puff of an explosion. */
const PUFFS = [
  [0, 0, 1],
  [0.9, 0.3, 0.7],
  [-0.7, 0.7, 0.75],
  [-0.9, -0.4, 0.65],
  [0.2, -0.9, 0.8],
  [0.3, 1, 0.55],
  [0.9, -0.7, 0.45],
];

/** Puffs fly apart, swell, cool and shrink. */
export const explosion = Picture.strip(
  [3.5, 6, 8, 8.5, 7.5, 6, 4.2, 2.6].map(
    (radius, frame) =>
      new Picture(29, 29, (x, y) => {
        const spread = 2 + 1.35 * frame;
        const inside = Math.max(
          ...PUFFS.slice(frame > 3 ? 1 : 0).map(
            ([dx, dy, size]) =>
              1 - Math.sqrt((x - 14 - dx * spread) ** 2 + (y - 14 - dy * spread) ** 2) / (radius * size),
          ),
        );
        return inside <= 0
          ? null
          : HEAT[Math.max(0, Math.min(6, Math.round(4.6 - 0.72 * frame + inside * 4)))];
      }),
  ),
);
