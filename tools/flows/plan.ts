import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { DEVICES } from '#devices/index';
import { allSteps, filesReadBy, suggestion } from '#driver/steps/check-steps';
import type { Installed } from '#driver/session/program';
import { profileWith, suiteWith } from '#driver/session/settings';
import { epochOf } from '#driver/steps/units';
import { baseIdOf } from '#inspect/changes';
import type { Profile } from '#kernel';
import { InputError } from '#kernel/input-error';
import { deviceFor, loadDevice, setUp } from '#tools/node/open-device';
import { loadMidletWithSources } from '#tools/node/open-midlet';
import { prepareScriptProcess } from '#tools/node/scripts/process';
import { explained, noteInput } from '#tools/node/files';
import { type Case, type CasePhone, savesAt } from './case';
import { FLOW_FILE, type Flow, checkPhoneNames } from './flow';
import type { FlowPhone } from './flow-schema';
import { phonesOf } from './start-session';

export interface PlanOptions {
  readonly update?: boolean;
  readonly device?: string[];
  readonly midlet?: string;
  readonly results: string;
}

/** The flows among `paths` and under those that are folders, in an order that is the same on every machine. */
export function findFlows(paths: readonly string[]): string[] {
  const search = (folder: string): string[] =>
    explained(folder, () => readdirSync(folder, { withFileTypes: true })).flatMap((entry) => {
      if (entry.name.startsWith('.') || entry.name === 'node_modules') return [];
      const path = join(folder, entry.name);
      return entry.isDirectory() ? search(path) : FLOW_FILE.test(entry.name) ? [path] : [];
    });
  const found = paths.flatMap((path) => {
    const stats = explained(path, () => statSync(path, { throwIfNoEntry: false }));
    if (stats === undefined) throw new InputError(`${path}: no such file or folder`);
    return stats.isDirectory() ? search(path) : [path];
  });
  if (found.length === 0) throw new InputError(`${paths.join(', ')}: no *.flow.yaml found`);
  return [...new Set(found.map((path) => relative('.', path).replaceAll('\\', '/')))].sort();
}

/** A budget on a mistyped handset would never be checked. */
function checkBudgets(flow: Flow, own: readonly Profile[]): void {
  const ids = [...new Set([...own, ...DEVICES].flatMap(({ id }) => [id, baseIdOf(id)]))];
  for (const step of allSteps(flow.steps)) {
    const unknown = step.verb === 'budget' && [step.value.on ?? []].flat().find((id) => !ids.includes(id));
    if (unknown)
      throw new InputError(
        `${flow.document.locate(step.path)}: unknown handset "${unknown}".${suggestion(unknown, ids)}`,
      );
  }
}

/** The workers read a flow's pictures, so they must be made known to the thread that writes the reports. */
function notePictures(flow: Flow): void {
  const folder = dirname(flow.document.name);
  noteInput(join(folder, 'screenshots', flow.id));
  for (const file of filesReadBy(flow.steps)) noteInput(resolve(folder, file));
}

/** Turns flows into cases. Each midlet is built once. */
export class Planner {
  /** Every file that the cases were made from. */
  readonly sources = new Set<string>();
  readonly #loaded = new Map<string, Promise<Installed>>();
  readonly #byHash = new Map<string, Installed>();

  constructor(private readonly options: PlanOptions) {}

  async casesOf(flow: Flow): Promise<Case[]> {
    const path = flow.document.name;
    const from = dirname(path);
    notePictures(flow);
    const at = <T>(place: string[], loading: Promise<T>): Promise<T> =>
      loading.catch((error: unknown) => {
        throw error instanceof InputError
          ? new InputError(`${flow.document.locate(place)}: ${error.message}`)
          : error;
      });
    const { midlet: otherBuild, device: otherDevices } = this.options;
    const suiteOf = (midlet: string, place: string[]): Promise<Installed> =>
      otherBuild === undefined ? at(place, this.#load(midlet, from)) : this.#load(otherBuild, '.');
    const phoneOf = (suite: Installed, profile: Profile, own: Partial<FlowPhone> = {}): CasePhone => {
      const { cpu = flow.cpu, entry = flow.entry, saves = flow.saves } = own;
      return {
        suite,
        profile,
        cpu,
        entry,
        saves: saves === undefined ? undefined : savesAt(relative('.', resolve(from, saves))),
      };
    };
    const caseOn = (device: string, builds: Case['builds'], skip?: string): Case => ({
      flow: path,
      id: flow.id,
      device,
      builds,
      skip,
      steps: flow.steps,
      seed: flow.seed,
      epoch: flow.date === undefined ? undefined : epochOf(flow.date),
      update: this.options.update === true,
      evidence: join(this.options.results, path.replace(FLOW_FILE, '').replace(/\.\.\/|:/g, '_'), device),
    });

    /** For a flow whose handsets are fixed. `--device` only chooses whether it runs. */
    const casesOnOwn = (phones: readonly CasePhone[], builds: Case['builds']): Case[] => {
      if (otherDevices === undefined)
        checkBudgets(
          flow,
          phones.map(({ profile }) => profile),
        );
      const ids = phones.map(({ profile }) => profile.id);
      const wanted =
        otherDevices === undefined ||
        otherDevices.some((id) => id === 'all' || ids.includes(id) || ids.map(baseIdOf).includes(id));
      return wanted ? [caseOn(ids.join('+'), builds)] : [];
    };

    if (flow.phones !== undefined) {
      const phones: CasePhone[] = [];
      for (const [name, phone] of Object.entries(flow.phones)) {
        const loaded = await suiteOf(phone.midlet, ['phones', name, 'midlet']);
        const wanted = {
          ...flow,
          ...phone,
          properties: { ...flow.properties, ...phone.properties },
          attributes: { ...flow.attributes, ...phone.attributes },
        };
        const { suite, profile } = await at(['phones', name, 'device'], setUp(loaded, wanted, from));
        phones.push({ ...phoneOf(suite, profile, phone), name });
      }
      return casesOnOwn(phones, [{ midlet: '', phones }]);
    }

    const midlets = otherBuild === undefined ? [flow.midlet!].flat() : [otherBuild];
    const loaded = await Promise.all(midlets.map((midlet) => suiteOf(midlet, ['midlet'])));
    if (flow.state !== undefined) {
      const file = relative('.', resolve(from, flow.state));
      this.sources.add(resolve(file));
      const { openState } = await import('#tools/states/headless/open-state');
      const states = await at(['state'], Promise.all(loaded.map((suite) => openState(file, suite))));
      const builds = states.map((state, index) => ({
        midlet: midlets[index],
        phones: phonesOf(state),
        state,
      }));
      const { phones } = builds[0];
      flow.document.checked(() =>
        checkPhoneNames(
          flow.steps,
          phones.flatMap(({ name }) => name ?? []),
        ),
      );
      return casesOnOwn(phones, builds);
    }
    const suites = await at(['attributes'], Promise.all(loaded.map(async (suite) => suiteWith(suite, flow))));
    const names = otherDevices ?? [flow.devices ?? []].flat();
    const all = names.includes('all');
    let profiles: readonly Profile[] = DEVICES;
    if (names.length === 0) profiles = [(await deviceFor(suites[0])).profile];
    else if (!all)
      profiles = await Promise.all(
        names.map((name) => (otherDevices ? loadDevice(name) : at(['devices'], loadDevice(name, from)))),
      );
    profiles = profiles.map((profile) => profileWith(profile, flow, DEVICES));
    if (otherDevices === undefined) checkBudgets(flow, profiles);
    const misfits = all ? (await import('#inspect/fit')).misfits : (): string[] => [];
    return [...new Map(profiles.map((profile) => [profile.id, profile])).values()].map((profile) =>
      caseOn(
        profile.id,
        suites.map((suite, index) => ({ midlet: midlets[index], phones: [phoneOf(suite, profile)] })),
        suites.flatMap((suite) => misfits(suite, profile))[0],
      ),
    );
  }

  #load(midlet: string, from: string): Promise<Installed> {
    const beforeScript = (): void => prepareScriptProcess('flows');
    const key = `${/[./\\]/.test(midlet)} ${resolve(from, midlet)}`;
    if (!this.#loaded.has(key)) {
      this.sources.add(resolve(from, midlet));
      const loading = loadMidletWithSources(midlet, { from, beforeScript }).then(({ suite, sources }) => {
        for (const source of sources) this.sources.add(source);
        // The names of its files have a say in which handset a suite gets.
        const same = JSON.stringify([suite.hash, basename(suite.fileName ?? ''), [...suite.attributes]]);
        if (!this.#byHash.has(same)) this.#byHash.set(same, suite);
        return this.#byHash.get(same)!;
      });
      this.#loaded.set(key, loading);
    }
    return this.#loaded.get(key)!;
  }
}
