// A port as a project: its formatted sources, its resources, its midlet.json, and a flow with the original's screens.
import type { Profile } from '#kernel';
import { type Suite, isAboutJar } from '#suite/suite';
import { type ProjectFiles, json, npmFiles, templateFiles } from '#tools/node/new-project';
import { type Port, portSuite } from './port';

const FORMAT = { singleQuote: true, printWidth: 110 };
/** What no file system takes as a part of a path, or what the build would leave out or take for its own. */
const UNSAFE_PATH =
  /(^|\/)(\.|\/|(con|prn|aux|nul|com\d|lpt\d)(\.|\/|$))|[\p{Cc}<>:"\\|?*]|[. ](\/|$)|[^/]{200}|^midlet\.js(\.map)?$/iu;
const STRAY = /(^|\/)(Thumbs\.db|desktop\.ini|\.DS_Store|\.svn\/.*)$/i;
const MAX_DEPTH = 32;
const README = `# A midlet ported by Softkey

Run \`npm install\` once. The \`softkey-*.tgz\` in this folder is Softkey itself: commit it.

| Command          | What it does                                                  |
| ---------------- | ------------------------------------------------------------- |
| \`npm start\`      | plays the midlet in the browser, and reloads it when you save |
| \`npm test\`       | checks the types, and the screens against the original's      |
| \`npm run update\` | accepts what the screens show now as the right screenshots    |
| \`npm run pack\`   | writes the JAD and the JAR to \`out\`                           |

The guide is \`node_modules/softkey/docs/guides/porting.md\`.
`;

async function formatted({ files }: Port): Promise<ProjectFiles> {
  const { format } = await import('oxfmt');
  const entries = [...files].map(async ([path, text]) => {
    const { code, errors } = await format(path, text, FORMAT);
    if (errors.length > 0)
      throw new Error(`The porter wrote ${path} with a fault: ${errors[0].message}\n${errors[0].codeframe}`);
    return [`src/${path}`, code] as const;
  });
  return new Map(await Promise.all(entries));
}

function resourcesOf({ files }: Suite, { remarks, files: sources }: Port): ProjectFiles {
  const readsManifest = [...sources.values()].some((text) => /META-INF/i.test(text));
  const resources: ProjectFiles = new Map();
  const [taken, folders] = [new Set<string>(), new Set<string>()];
  for (const [name, bytes] of files) {
    if (name.endsWith('.class') || STRAY.test(name) || (/^META-INF\//i.test(name) && !readsManifest))
      continue;
    const parts = name.toLowerCase().normalize().split('/');
    const paths = parts.map((_, at) => parts.slice(0, at + 1).join('/'));
    if (
      UNSAFE_PATH.test(name) ||
      parts.length >= MAX_DEPTH ||
      paths.some((path) => taken.has(path)) ||
      folders.has(paths.at(-1)!)
    ) {
      remarks.push({
        place: name,
        text: 'This resource is left out, since not every disk can hold a file of its name.',
      });
      continue;
    }
    taken.add(paths.pop()!);
    for (const path of paths) folders.add(path);
    resources.set(`res/${name}`, bytes);
  }
  return resources;
}

/** Saves belong to a name and a vendor, so what the plain keys cannot hold goes among the attributes as it is. */
function midletJson(
  { attributes, name, vendor, version, files }: Suite,
  { midlets }: Port,
  device: string,
): object {
  const plain = {
    name: /^[^,\p{Cc}]+$/u.test(name) ? name : undefined,
    vendor: /^\P{Cc}+$/u.test(vendor) ? vendor : undefined,
    version: /^\d+\.\d+(\.\d+)?$/.test(version) ? version : undefined,
  };
  const stated = new Map([...attributes, ['MIDlet-Name', name], ['MIDlet-Vendor', vendor]]);
  for (const [key, value] of Object.entries(plain))
    if (value !== undefined) stated.delete(`MIDlet-${key[0].toUpperCase()}${key.slice(1)}`);
  const kept = [...stated].filter(
    ([key]) =>
      /^[A-Za-z0-9][\w.-]*$/.test(key) &&
      !isAboutJar(key) &&
      !/^(MIDlet-\d+|Manifest-Version|Softkey-.*)$/.test(key),
  );
  const iconOf = (icon: string): string | undefined =>
    files.has(icon.replace(/^\//, '')) && !UNSAFE_PATH.test(icon.replace(/^\//, '')) ? icon : undefined;
  return {
    $schema: './node_modules/softkey/dist/midlet.schema.json',
    ...plain,
    entry: 'src/main.ts',
    device,
    midlets: midlets.map((each) => ({
      name: each.name.replace(/[,\p{Cc}]/gu, ' ').trim() || 'Midlet',
      export: each.export,
      icon: iconOf(each.icon),
    })),
    attributes: Object.fromEntries(kept.map(([key, value]) => [key, value.replace(/\p{Cc}/gu, ' ')])),
  };
}

export async function portProject(
  suite: Suite,
  profile: Profile,
): Promise<{ files: ProjectFiles; port: Port }> {
  // The tarball is compressed on another thread meanwhile.
  const [port, packed] = await Promise.all([portSuite(suite, profile), npmFiles(suite.name, false)]);
  const parts = [packed, await formatted(port), port.flow];
  if (parts[2].size === 0)
    port.remarks.push({
      place: 'flows',
      text: 'There is no flow, since the original throws or exits at once.',
    });
  const common = [...templateFiles('typescript')].filter(([name]) => !/^(src|res|test|flows)\//.test(name));
  const files: ProjectFiles = new Map([
    ...common,
    ['README.md', README],
    ...parts.flatMap((each) => [...each]),
    ...resourcesOf(suite, port),
  ]);
  return { files: files.set('midlet.json', json(midletJson(suite, port, profile.id))), port };
}
