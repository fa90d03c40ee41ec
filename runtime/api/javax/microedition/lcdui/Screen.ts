import { Displayable } from './Displayable';

/** A Displayable that the phone lays out and draws: Alert, Form, List or TextBox. */
export abstract class Screen extends Displayable {}
