export interface XmlName {
  readonly uri: string;
  readonly local: string;
  readonly name: string;
}

/** An element's attributes. One is named by its index, its qualified name, or its URI and local name. */
export class Attributes {
  static readonly interfaces = ['org/xml/sax/Attributes'];

  readonly #list: readonly (XmlName & { readonly value: string })[];

  constructor(list: readonly (XmlName & { readonly value: string })[]) {
    this.#list = list;
  }

  getLength(): number {
    return this.#list.length;
  }

  getURI(index: number): string | null {
    return this.#list[index]?.uri ?? null;
  }

  getLocalName(index: number): string | null {
    return this.#list[index]?.local ?? null;
  }

  getQName(index: number): string | null {
    return this.#list[index]?.name ?? null;
  }

  getIndex(nameOrUri: string, localName?: string): number {
    return this.#list.findIndex(({ name, uri, local }) =>
      localName === undefined ? name === nameOrUri : uri === nameOrUri && local === localName,
    );
  }

  getValue(key: number | string, localName?: string): string | null {
    return this.#list[typeof key === 'number' ? key : this.getIndex(key, localName)]?.value ?? null;
  }

  getType(key: number | string, localName?: string): string | null {
    return this.getValue(key, localName) === null ? null : 'CDATA';
  }
}
