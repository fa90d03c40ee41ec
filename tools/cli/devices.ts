import { DEVICES } from '#devices/index';
import { formatBytes } from '#suite/limits';
import { columns } from './columns';

export async function devices({ json }: { json?: boolean }): Promise<number> {
  const rows = DEVICES.map(({ id, name, screen, pointer, cldc, midp, limits, apis }) => [
    id,
    name,
    `${screen.width}x${screen.height}${pointer ? ' pen' : ''}`,
    String(screen.bits),
    cldc,
    midp,
    formatBytes(limits.heap),
    apis.join(' '),
  ]);
  const heading = ['ID', 'HANDSET', 'SCREEN', 'BITS', 'CLDC', 'MIDP', 'HEAP', 'OPTIONAL APIS'];
  process.stdout.write(json ? `${JSON.stringify(DEVICES, null, 2)}\n` : columns([heading, ...rows]));
  return 0;
}
