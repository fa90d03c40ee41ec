// What optional APIs read from other devices: vCards, vCalendars and the headers of OBEX packets.
import { IOException } from '#api/java/io/exceptions';
import { decodeHeaders, encodePacket } from '#api/optional/obex/packets';
import { PIMException } from '#api/optional/pim/index';
import { readProperties } from '#api/optional/pim/versit/properties';
import { readItems, writeItem } from '#api/optional/pim/versit/serial-format';
import type { Sample } from './samples';

const CARD = `BEGIN:VCARD
VERSION:2.1
N;ENCODING=QUOTED-PRINTABLE;CHARSET=UTF-8:M=C3=BC=
ller;Eva
ADR;HOME:;;1 High Street;Leeds;;;
TEL;CELL;PREF:+44123
BDAY:1980-02-29
PHOTO;ENCODING=BASE64:AAEC
 AwQF
CATEGORIES:Work,Friends
END:VCARD
`;

const CALENDAR = `BEGIN:VCALENDAR
VERSION:1.0
BEGIN:VEVENT
SUMMARY:Tea
DTSTART:20070615T150000Z
DALARM:20070615T145000Z
RRULE:MP1 1+ FR #10
EXDATE:20070706T150000Z
END:VEVENT
BEGIN:VTODO
DUE:20070616
PRIORITY:2
STATUS:COMPLETED
END:VTODO
END:VCALENDAR
`;

function sample(name: string, bytes: Uint8Array, read: (bytes: Uint8Array) => unknown): Sample {
  return {
    kind: 'exchanged',
    name,
    bytes,
    async read(mutant) {
      try {
        read(mutant);
      } catch (error) {
        if (!(error instanceof PIMException || error instanceof IOException)) throw error;
      }
    },
  };
}

function readVersit(bytes: Uint8Array): string[] {
  const decode = (part: Uint8Array): string => new TextDecoder().decode(part);
  return readItems(readProperties(decode(bytes), decode)).map(([kind, data]) => writeItem(kind, data, '2.1'));
}

export function exchangedSamples(): Sample[] {
  const headers = [0x01, 0x48, 0xc3, 0x42].map((id) => ({ id, bytes: Uint8Array.of(0, 65, 0, 0) }));
  return [
    sample('a vCard', new TextEncoder().encode(CARD), readVersit),
    sample('a vCalendar', new TextEncoder().encode(CALENDAR), readVersit),
    sample('an OBEX packet', encodePacket({ code: 2, fixed: [], headers }), (bytes) =>
      decodeHeaders(bytes, 3),
    ),
  ];
}
