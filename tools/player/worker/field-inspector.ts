import { fieldsOf } from '#driver/session/fields';
import type { Handset } from '#driver/session/handset';
import { type Condition, FieldSearch } from './field-search';
import type { FieldListing } from './protocol';

const searches = new WeakMap<object, FieldSearch>();

/** The first `limit` variables at `path`, and the search's matches once `condition` has narrowed them. */
export function listFields(
  { phone }: Handset,
  path: readonly string[],
  limit: number,
  condition?: Condition,
): FieldListing | null {
  const browser = fieldsOf(phone);
  if (browser === null) return null;
  if (!searches.has(phone)) searches.set(phone, new FieldSearch());
  const search = searches.get(phone)!;
  if (condition !== undefined) search.narrow(browser, condition);
  const found = browser.variablesAt(path);
  const size = found?.size ?? 0;
  const variables = Array.from({ length: Math.min(size, limit) }, (_, index) =>
    browser.describe(found!, index),
  );
  return { variables, size, matches: search.matches(browser) };
}
