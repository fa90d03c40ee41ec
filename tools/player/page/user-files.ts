/** Hands the user a file. The browser makes the name safe for its disk. */
export function download(name: string, content: Blob | Uint8Array): void {
  const url = URL.createObjectURL(new Blob([content as BlobPart], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** Asks the user for files. It gives none if they cancel. */
export function pickFiles(
  options: Partial<Pick<HTMLInputElement, 'accept' | 'multiple' | 'webkitdirectory'>> = {},
): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', ...options });
  input.click();
  return new Promise((resolve) => (input.onchange = input.oncancel = () => resolve([...input.files!])));
}

export async function bytesOf(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}
