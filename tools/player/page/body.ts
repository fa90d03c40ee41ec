import type { Profile } from '#kernel';
import type { Body } from '#kernel/profile';

/** How a handset is drawn. A profile that says nothing gets the body that its screen and keys suggest. */
export function bodyOf({ body, screen, keypad }: Profile): Required<Body> {
  const isEarly = screen.width < 176;
  return {
    form: keypad === 'pda' ? 'slate' : 'bar',
    corners: 'round',
    colour: isEarly ? '#35507e' : '#3a3d44',
    face: isEarly ? '#c4c9cf' : '#141518',
    keys: '#d0d3d7',
    antenna: false,
    ...body,
  };
}

/** Black or white, whichever has more contrast with a `#rrggbb` colour, by WCAG's relative luminance. */
export function inkOn(colour: string): string {
  const [red, green, blue] = [1, 3, 5].map(
    (at) => ((parseInt(colour.slice(at, at + 2), 16) / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 ? '#101216' : '#f4f6f8';
}

/** The measures of a body, in widths of its screen. The heights are from top to bottom, without the screen's. */
export interface Proportions {
  readonly width: number;
  readonly heights: Readonly<
    Record<'aerial' | 'brow' | 'lip' | 'hinge' | 'navigation' | 'characters' | 'chin', number>
  >;
  readonly height: number;
}

/** The keys are squatter than a real phone's, to leave the picture room. A small screen gets a tall body all the same. */
export function proportionsOf(profile: Profile): Proportions {
  const { form, corners, antenna } = bodyOf(profile);
  const aspect = profile.screen.height / profile.screen.width;
  const hasKeypad = profile.keypad === 'phone' && form !== 'slate';
  const oval = corners === 'oval' ? 0.05 : 0;
  const width = 1 + 2 * (oval + (hasKeypad && aspect < 1.1 ? 0.13 : 0.08));
  const parts = {
    aerial: antenna ? 0.08 : 0,
    brow: 0.125 + oval,
    lip: form === 'flip' ? 0.075 : 0.025,
    hinge: form === 'flip' ? 0.09 : 0,
    navigation: hasKeypad ? 0.235 : 0.19,
    characters: form === 'slate' ? 0.17 : hasKeypad ? 0.37 : 0.34,
    chin: form === 'slate' ? 0 : 0.045 + oval,
  };
  const total = (): number => aspect + width * Object.values(parts).reduce((sum, part) => sum + part);
  const shortfall = hasKeypad ? Math.max(0, 2 - total() / width) : 0;
  parts.brow += 0.25 * shortfall;
  parts.navigation += 0.25 * shortfall;
  parts.characters += 0.5 * shortfall;
  const heights = Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, part * width]));
  return { width, heights: heights as Proportions['heights'], height: total() };
}
