import { notNull } from '#api/java/lang/checks';
import { type Enumeration, enumerationOf } from '#api/java/util/Enumeration';
import { currentPhone } from '#kernel';
import { requirePermission } from '#api/javax/microedition/io/permissions';
import { ROOT } from './card';

/** Hears of memory cards that are put in or taken out. The emulated card stays where it is. */
export interface FileSystemListener {
  rootChanged(state: number, rootName: string): void;
}

export const FileSystemListener = Object.freeze({ ROOT_ADDED: 0, ROOT_REMOVED: 1 });

class Listeners {
  readonly all = new Set<FileSystemListener>();
}

/** Names the handset's file systems. */
export class FileSystemRegistry {
  static listRoots(): Enumeration<string> {
    const phone = currentPhone();
    if (!phone.profile.apis.includes('jsr-75-file')) return enumerationOf([]);
    requirePermission(phone, 'javax.microedition.io.Connector.file.read');
    return enumerationOf([`${ROOT}/`]);
  }

  static addFileSystemListener(listener: FileSystemListener): boolean {
    currentPhone().service(Listeners).all.add(notNull(listener));
    return true;
  }

  static removeFileSystemListener(listener: FileSystemListener): boolean {
    return currentPhone().service(Listeners).all.delete(notNull(listener));
  }
}
