import { handedOut } from '#api/handed-out';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import type { Enumeration } from '#api/java/util/Enumeration';
import { within } from '#api/javax/microedition/media/arguments';
import { TODOS, fieldOf, firstValue } from './fields';
import {
  type Contact,
  type ContactList,
  Event,
  EventList,
  PIMItem,
  type ToDo,
  type ToDoList,
} from './interfaces';
import { List, accessOf } from './lists';
import { FREQUENCY, RULE, occurrences } from './recurrence';

/** By frequency, the sets of fields that may say on which days an event falls. */
const DAY_FIELDS = [
  [0],
  [RULE.dayInWeek],
  [RULE.dayInMonth, RULE.weekInMonth | RULE.dayInWeek],
  [RULE.dayInYear, RULE.monthInYear | RULE.dayInMonth, RULE.monthInYear | RULE.weekInMonth | RULE.dayInWeek],
];

function checkPeriod(start: number, end: number): void {
  if (start > end) throw new IllegalArgumentException('The period ends before it begins');
}

export class Contacts extends List<Contact> implements ContactList {
  static readonly interfaces = ['javax/microedition/pim/ContactList'];

  createContact(): Contact {
    return accessOf(this).create();
  }

  importContact(contact: Contact): Contact {
    return accessOf(this).create(contact);
  }

  removeContact(contact: Contact): void {
    accessOf(this).remove(contact);
  }
}

export class Events extends List<Event> implements EventList {
  static readonly interfaces = ['javax/microedition/pim/EventList'];

  override items(
    search?: Event | string | number,
    from = 0,
    to = 0,
    initialEventOnly = false,
  ): Enumeration<Event> {
    if (typeof search !== 'number') return super.items(search);
    within(search, EventList.STARTING, EventList.OCCURRING, 'search type');
    checkPeriod(from, to);
    return accessOf<Event>(this).select((data) => {
      const start = firstValue<number>(data, Event.START) ?? firstValue<number>(data, Event.END);
      if (start === undefined) return undefined;
      const length = (firstValue<number>(data, Event.END) ?? start) - start;
      // The starts of the occurrences that match lie in this period.
      const earliest = search === EventList.STARTING ? from : from - length;
      const latest = search === EventList.ENDING ? to - length : to;
      const starts =
        data.repeat && !initialEventOnly ? occurrences(data.repeat, start, earliest, latest) : [start];
      return starts.find((time) => time >= earliest && time <= latest);
    });
  }

  createEvent(): Event {
    return accessOf<Event>(this).create();
  }

  importEvent(item: Event): Event {
    return accessOf<Event>(this).create(item);
  }

  removeEvent(item: Event): void {
    accessOf<Event>(this).remove(item);
  }

  getSupportedRepeatRuleFields(frequency: number): Int32Array {
    const sets =
      DAY_FIELDS[within(frequency, FREQUENCY.daily, FREQUENCY.yearly, 'frequency') - FREQUENCY.daily];
    return Int32Array.from(sets, (fields) => fields | RULE.count | RULE.end | RULE.interval);
  }
}

export class ToDos extends List<ToDo> implements ToDoList {
  static readonly interfaces = ['javax/microedition/pim/ToDoList'];

  override items(field?: ToDo | string | number, from = 0, to = 0): Enumeration<ToDo> {
    if (typeof field !== 'number') return super.items(field);
    fieldOf(TODOS, field, PIMItem.DATE);
    checkPeriod(from, to);
    return accessOf<ToDo>(this).select((data) => {
      const date = firstValue<number>(data, field) ?? NaN;
      return date >= from && date <= to ? date : undefined;
    });
  }

  createToDo(): ToDo {
    return accessOf<ToDo>(this).create();
  }

  importToDo(item: ToDo): ToDo {
    return accessOf<ToDo>(this).create(item);
  }

  removeToDo(item: ToDo): void {
    accessOf<ToDo>(this).remove(item);
  }
}

handedOut(Contacts, Events, ToDos);
