import { RuntimeException } from '#api/java/lang/exceptions';

export class FunLightException extends RuntimeException {
  static override readonly className: string = 'com.motorola.funlight.FunLightException';
}
