import { DEVICES } from '#devices/index';
import { inspectSuite, type Inspection } from '#inspect/inspection';
import { formatBytes } from '#suite/limits';
import { columns } from './columns';
import { choiceFor } from '#tools/node/open-device';
import { loadMidlet } from '#tools/node/open-midlet';

/** The largest files get a line each. `--json` has them all. */
const LISTED_FILES = 15;

function contentRows({ contents }: Inspection): string[][] {
  const total = (files: Inspection['contents']): string =>
    formatBytes(files.reduce((sum, { size }) => sum + size, 0));
  const largest = [...contents].sort((a, b) => b.size - a.size);
  const rest = largest.splice(LISTED_FILES);
  return [
    ...largest.map(({ name, size, width, height }) => [
      name,
      formatBytes(size),
      width ? `${width}x${height}` : '',
    ]),
    ...(rest.length > 0 ? [[`and ${rest.length} more`, total(rest), '']] : []),
  ];
}

function apiRow({ name, optional, supported, because }: Inspection['apis'][number]): string[] {
  const notes = [!supported && 'not supported yet', optional && 'optional', because && `for ${because}`];
  return [name, notes.filter(Boolean).join(', ')];
}

function verdict(
  { fits, reasons, installs, installReasons }: Inspection['devices'][number],
  language: string,
): string {
  if (!fits) return `no: ${reasons.join('; ')}`;
  if (installs) return 'fits, and installs on the handset';
  return language === 'java'
    ? `fits in Softkey, but would not install on the handset: ${installReasons.join('; ')}`
    : 'fits, in Softkey alone';
}

function describe(found: Inspection): string {
  const { name, version, vendor, language, jarSize, signer, trusted, device } = found;
  const facts = [
    language === 'java' ? 'Java' : 'TypeScript',
    jarSize !== null && `a JAR of ${formatBytes(jarSize)}`,
    signer === null
      ? 'unsigned'
      : `signed by key ${signer.slice(0, 16)}, ${trusted ? 'trusted' : 'untrusted'}`,
  ];
  const shortened = (value: string): string => (value.length > 100 ? `${value.slice(0, 60)}…` : value);
  const sections = {
    Attributes: Object.entries(found.attributes).map(([key, value]) => [key, shortened(value)]),
    Contents: contentRows(found),
    Needs: found.apis.map(apiRow),
    Handsets: found.devices.map((each) => [each.id, verdict(each, language)]),
  };
  return [
    columns([[`${name} ${version}${vendor && `, by ${vendor}`}`], [facts.filter(Boolean).join(', ')]]),
    ...Object.entries(sections).map(([title, rows]) => `${title}\n${columns(rows, '  ')}`),
    columns([[`Without --device it runs on ${device.id}: ${device.reason}.`]]),
  ].join('\n');
}

export async function inspect(
  spec: string,
  { json, data }: { json?: boolean; data?: string },
): Promise<number> {
  const suite = await loadMidlet(spec, { dataDir: data });
  const found = inspectSuite(suite, DEVICES, await choiceFor(suite));
  process.stdout.write(json ? `${JSON.stringify(found, null, 2)}\n` : describe(found));
  return 0;
}
