import type * as v from 'valibot';

/** An image file that a step names. The log of inputs holds its content, so that a replay needs no file. */
export type StepImage = string | { readonly base64: string };

/** The value of each step that an optional API adds to flows. Its descriptor declares it here. */
export interface ApiSteps {}

/** What a step's schema is built from. A descriptor is handed it, so that a run with no steps loads no validator. */
export interface SchemaKit extends Pick<
  typeof v,
  'array' | 'boolean' | 'optional' | 'picklist' | 'strictObject' | 'union'
> {
  readonly text: v.GenericSchema<string | number, string>;
  readonly phoneNumber: v.GenericSchema<string>;
  /** Takes an ISO 8601 date, with or without a time, and gives it in full, in UTC. */
  readonly date: v.GenericSchema<string>;
  readonly image: v.GenericSchema<StepImage>;
  readonly number: (least: number, most: number) => v.GenericSchema<number>;
  readonly whole: (least: number, most: number) => v.GenericSchema<number>;
}

/** A step that changes a handset's surroundings in no time. The API's code sees it through `Surroundings`. */
export interface ApiStep<Value> {
  readonly description: string;
  readonly schema: (kit: SchemaKit) => v.GenericSchema<unknown, Value>;
  /** Set if the value is a `StepImage`. */
  readonly takesImage?: boolean;
}
