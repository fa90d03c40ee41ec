import { GameCanvas as MidpGameCanvas } from '#api/javax/microedition/lcdui/game/GameCanvas';

/** The same as MIDP 2.0's GameCanvas, under Siemens's name. */
export abstract class GameCanvas extends MidpGameCanvas {}
