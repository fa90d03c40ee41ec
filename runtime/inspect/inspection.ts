import type { Profile } from '#kernel';
import { SCRIPT_ATTRIBUTE, type MidletEntry, type Suite } from '#suite/suite';
import type { Choice } from './choose';
import { misfits } from './fit';
import { installFaults } from './installs';
import { type ApiUse, needsOf } from './needs';

/** What `softkey inspect --json` prints. */
export interface Inspection {
  readonly name: string;
  readonly vendor: string;
  readonly version: string;
  readonly language: 'java' | 'typescript';
  readonly signer: string | null;
  readonly trusted: boolean;
  readonly jarSize: number | null;
  readonly midlets: readonly MidletEntry[];
  readonly attributes: Readonly<Record<string, string>>;
  readonly contents: readonly { name: string; size: number; width?: number; height?: number }[];
  readonly cldc: Profile['cldc'];
  readonly midp: Profile['midp'];
  /** The two versions first, then the optional APIs. */
  readonly apis: readonly (Omit<ApiUse, 'id'> & {
    id: string | null;
    supported: boolean;
    because?: string;
  })[];
  readonly device: { id: string; reason: string };
  /** `fits` says whether it runs on Softkey's handset, and `installs` whether the real one would take it. */
  readonly devices: readonly {
    id: string;
    fits: boolean;
    reasons: string[];
    installs: boolean;
    installReasons: string[];
  }[];
}

export function inspectSuite(
  suite: Suite,
  devices: readonly Profile[],
  { profile, reason }: Choice,
): Inspection {
  const { name, vendor, version, signer, trusted, midlets, attributes, files } = suite;
  const { additions, apis, images } = needsOf(suite);
  const cldc = additions.cldc ? '1.1' : '1.0';
  const midp = additions.midp ? '2.0' : '1.0';
  const platform = [
    { id: `cldc-${cldc}`, name: `CLDC ${cldc}`, because: additions.cldc },
    { id: `midp-${midp}`, name: `MIDP ${midp}`, because: additions.midp },
  ];
  const pictured = new Map(images.map((image) => [image.name, image]));
  return {
    name,
    vendor,
    version,
    language: attributes.has(SCRIPT_ATTRIBUTE) ? 'typescript' : 'java',
    signer,
    trusted,
    jarSize: suite.jarSize ?? null,
    midlets,
    attributes: Object.fromEntries(attributes),
    contents: [...files].map(([name, { length }]) => ({ name, size: length, ...pictured.get(name) })),
    cldc,
    midp,
    apis: [...platform, ...apis].map((api) => ({ optional: false, ...api, supported: api.id !== null })),
    device: { id: profile.id, reason },
    devices: devices.map((device) => {
      const reasons = misfits(suite, device);
      const installReasons = [...reasons, ...installFaults(suite, device)];
      return {
        id: device.id,
        fits: reasons.length === 0,
        reasons,
        installs: installReasons.length === 0,
        installReasons,
      };
    }),
  };
}
