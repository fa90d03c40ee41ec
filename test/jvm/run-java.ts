import { readFileSync } from 'node:fs';
import JSZip from 'jszip';
import { OPTIONAL_APIS, loadApis } from '#api/registry';
import { loadJavaMidlet, recordCoverage } from '#jvm/load';
import { Profiler, andThen, attempt } from '#kernel';
import { rig } from '#test/support/rig';
import { applyMode } from '#tools/dev/java/compiler-modes';

await loadApis(OPTIONAL_APIS);

/** The files of a fixture's JAR, by name. */
export async function fixtureFiles(name, variant = 'plain') {
  const zip = await JSZip.loadAsync(readFileSync(`test/fixtures/java/${name}/${variant}.jar`));
  const entries = Object.values(zip.files).map(async (file) => [file.name, await file.async('uint8array')]);
  return Object.fromEntries(await Promise.all(entries));
}

/** Runs a JAR's `Launcher` until it stops or `limit` ms have passed, in steps of `step` ms. */
export function runJava(
  files,
  { step = 1000, limit = 60_000, prepare = (_phone) => {}, mode = {}, coverage = new Set(), ...options } = {},
) {
  const { phone, kernel, printed, advance } = rig({ files, ...options });
  applyMode(kernel, mode);
  if (mode.profiles) phone.cpu.profiler = new Profiler();
  prepare(phone);
  const attach = (machine) => mode.covers && recordCoverage(machine, coverage);
  const start = () => andThen(loadJavaMidlet(phone, 'Launcher', attach), (midlet) => midlet.startApp());
  phone.events.post(() =>
    attempt(
      start,
      () => {},
      (error) => phone.fail(phone.describeError(error)),
    ),
  );
  while (!phone.stopped && kernel.now < limit) advance(step);
  return { ...printed, phone, errors: phone.errors, time: phone.cpu.time };
}
