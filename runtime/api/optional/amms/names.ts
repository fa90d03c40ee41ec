/** The Java names of interfaces within the package `control`. */
export function controlInterfaces(...names: string[]): string[] {
  return names.map((name) => `javax/microedition/amms/control/${name}`);
}
