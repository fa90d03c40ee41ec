/** What a server's certificate says. Dates are milliseconds since 1970. */
export interface Certificate {
  getSubject(): string;
  getIssuer(): string;
  getType(): string;
  getVersion(): string;
  getSigAlgName(): string;
  getNotBefore(): number;
  getNotAfter(): number;
  getSerialNumber(): string | null;
}
