// A checkpoint bypasses the verifier, so one is used only if this build of this installation has signed it.
import { createHash, createHmac, timingSafeEqual } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { encode } from 'cborg/extended';
import writeFileAtomic from 'write-file-atomic';
import { buildId, userCacheFolder, userDataFolder } from '#tools/node/paths';
import { readSecret, secretAt } from '#tools/node/secret';
import { type Envelope, packEnvelope, unpackEnvelope } from '../state-file';
import type { Keyframe } from '../timeline';

/** How many states from elsewhere keep the checkpoint that their replay gave. */
const MAX_CACHED = 64;

const keyPath = (): string => join(userDataFolder(), 'state-key');
const cacheFolder = (): string => join(userCacheFolder(), 'checkpoints');

function digestOf(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}

function signatureOf(secret: string, state: Uint8Array, checkpoint: Uint8Array): Envelope['state'] {
  return new Uint8Array(
    createHmac('sha256', secret).update(buildId()).update(digestOf(state)).update(checkpoint).digest(),
  );
}

export function signed(state: Envelope['state'], keyframe: Keyframe | null): Envelope {
  if (keyframe === null) return { state };
  const checkpoint = encode(keyframe) as Envelope['state'];
  return { state, checkpoint, signature: signatureOf(secretAt(keyPath()), state, checkpoint) };
}

function isOwn({ state, checkpoint, signature }: Envelope): boolean {
  const secret = readSecret(keyPath());
  if (secret === null || checkpoint === undefined) return false;
  const expected = signatureOf(secret, state, checkpoint);
  return signature?.length === expected.length && timingSafeEqual(signature, expected);
}

/** The checkpoint in the file, or the one from an earlier replay of it, if either can be trusted. */
export async function trustedCheckpointOf(envelope: Envelope): Promise<Uint8Array | undefined> {
  if (isOwn(envelope)) return envelope.checkpoint;
  const path = join(cacheFolder(), digestOf(envelope.state));
  const cached = await readFile(path)
    .then((file) => unpackEnvelope(file, path))
    .catch(() => null);
  return cached && isOwn({ ...cached, state: envelope.state }) ? cached.checkpoint : undefined;
}

/** Keeps the checkpoint that a replay of a state gave, so that the state is replayed only once. */
export async function cacheCheckpoint(state: Envelope['state'], keyframe: Keyframe): Promise<void> {
  const folder = cacheFolder();
  const file = await packEnvelope({ ...signed(state, keyframe), state: new Uint8Array() });
  try {
    mkdirSync(folder, { recursive: true });
    writeFileAtomic.sync(join(folder, digestOf(state)), Buffer.from(file));
    const paths = readdirSync(folder).map((name) => join(folder, name));
    paths.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
    for (const path of paths.slice(MAX_CACHED)) rmSync(path);
  } catch {
    // The cache only saves time.
  }
}
