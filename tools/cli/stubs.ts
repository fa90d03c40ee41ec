import { stubsJar } from '#tools/build/java/stubs';
import { writeUserFile } from '#tools/node/files';
import { loadDevice } from '#tools/node/open-device';
import { say } from '#tools/node/terminal';

/** `softkey stubs`. */
export async function stubs(file: string, { device }: { device?: string }): Promise<number> {
  const profile = device === undefined ? undefined : await loadDevice(device);
  writeUserFile(file, await stubsJar(profile));
  say(`Wrote the classes of ${profile?.id ?? 'every API'} to ${file}`);
  return 0;
}
