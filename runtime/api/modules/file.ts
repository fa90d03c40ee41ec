export * from '../javax/microedition/io/file/index';
