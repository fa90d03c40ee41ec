import type { Installed } from '#driver/session/program';
import { InputError } from '#kernel/input-error';
import { FileWatch } from './file-watch';
import { loadMidletWithSources } from './open-midlet';

export type Build = { readonly suite: Installed } | { readonly error: string };

/** The file that a compiler's message starts with. */
export function fileOfError(message: string): string | undefined {
  return /^(.+?):\d+[:\s]/.exec(message)?.[1];
}

/** Builds a MIDLET now and again after each save. It returns a function that stops watching. */
export function watchMidlet(spec: string, onBuild: (build: Build) => Promise<void>): () => void {
  const rebuild = async (): Promise<void> => {
    const built = await loadMidletWithSources(spec).catch((failure: unknown) => {
      const error = failure instanceof InputError ? failure.message : String(failure);
      return { error, sources: [fileOfError(error) ?? spec] };
    });
    files.add(built.sources);
    await onBuild(built);
  };
  const files = new FileWatch(() => void (queue = queue.then(rebuild)));
  files.add([spec]);
  let queue = rebuild();
  return () => files.close();
}
