import { Exception, JavaError } from '#api/java/lang/exceptions';

export class FactoryConfigurationError extends JavaError {
  static override readonly className: string = 'javax.xml.parsers.FactoryConfigurationError';
}

export class ParserConfigurationException extends Exception {
  static override readonly className: string = 'javax.xml.parsers.ParserConfigurationException';
}
