import { DiscoveryAgent, LocalDevice } from 'softkey/bluetooth';
import { Connector } from 'softkey/midp';
import { inBackground } from '../background';
import { SERVICE_UUID } from './messages';
import { Peer } from './Peer';

/** Offers the Conkaz service for as long as the midlet runs. `onCall` says whether the player is free to answer. */
export function listenForChallenges(onCall: (peer: Peer) => boolean, onNews: () => void): void {
  inBackground(async () => {
    LocalDevice.getLocalDevice().setDiscoverable(DiscoveryAgent.GIAC);
    const notifier = await Connector.open(`btspp://localhost:${SERVICE_UUID};name=Conkaz`);
    for (;;) {
      const peer = await Peer.over(await notifier.acceptAndOpen(), onNews);
      if (onCall(peer)) continue;
      await peer.send({ type: 'refuse', reason: 'busy' });
      await peer.close();
    }
  });
}
