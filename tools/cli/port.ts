import { printable } from '#suite/text';
import { checkEmpty, writeProject } from '#tools/node/new-project';
import { deviceFor } from '#tools/node/open-device';
import { loadMidlet } from '#tools/node/open-midlet';
import { say } from '#tools/node/terminal';
import { portProject } from '#tools/port/project';

/** `softkey port`. */
export async function port(
  midlet: string,
  { out, device }: { out: string; device?: string },
): Promise<number> {
  checkEmpty(out);
  const suite = await loadMidlet(midlet);
  const { profile } = await deviceFor(suite, device);
  const {
    files,
    port: { classes, methods, remarks },
  } = await portProject(suite, profile);
  writeProject(out, files);
  for (const { place, text } of remarks) console.log(printable(`${place}: ${text}`));
  say(
    `Ported ${suite.name} to ${out}: ${classes} ${classes === 1 ? 'class' : 'classes'}, ${methods} methods, for ${profile.id}`,
  );
  return 0;
}
