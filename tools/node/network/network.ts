import type { HostRequest } from '#kernel';
import type { NetworkRequest } from '#kernel/network';
import { HostChannel } from './channel';
import { dial } from './protocols';

/** The machine's own network, as `Host.ask`. What a midlet leaves open does not keep the process alive. */
export function realNetwork(): (request: HostRequest) => Promise<unknown> {
  const channels = new Map<string, HostChannel>();

  function create(id: string): HostChannel {
    void channels.get(id)?.close();
    const channel = new HostChannel(id, create);
    channels.set(id, channel);
    return channel;
  }

  return async (asked) => {
    const request = asked as NetworkRequest;
    const channel = channels.get(request.channel);
    switch (request.kind) {
      case 'open':
        dial(create(request.channel), request.target);
        break;
      case 'poll':
        return channel?.poll() ?? [{ type: 'failed', message: 'The connection is gone' }];
      case 'send':
        await channel?.send(Buffer.from(request.data, 'latin1'), request.to);
        break;
      case 'shutdown':
        channel?.transport?.shutDown?.();
        break;
      case 'close':
        channels.delete(request.channel);
        await channel?.close();
    }
    return null;
  };
}
