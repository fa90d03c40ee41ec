/** The content type of a `SourceStream`. */
export class ContentDescriptor {
  readonly #contentType: string;

  constructor(contentType: string) {
    this.#contentType = contentType;
  }

  getContentType(): string {
    return this.#contentType;
  }
}
