import { readdirSync } from 'node:fs';

/** Each JAR under a folder, or the JAD of the same name where there is one, by its path from that folder. */
export function bundlesIn(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const byLowerCase = new Map(names.map((name) => [name.toLowerCase(), name]));
  const jars = names.filter((name) => /\.jar$/i.test(name));
  return jars.map((jar) => byLowerCase.get(`${jar.toLowerCase().slice(0, -1)}d`) ?? jar);
}
