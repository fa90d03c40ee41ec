/** The content for which another application launched the midlet. None does here. */
export abstract class Muglet {
  static getMuglet(): Muglet | null {
    return null;
  }

  abstract getMediaType(): string;
  abstract getURI(): string;
  abstract getReferringURI(): string;
}
