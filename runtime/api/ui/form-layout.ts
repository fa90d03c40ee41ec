import type { Font } from '#api/javax/microedition/lcdui/Font';
import type { Span } from './spans';
import { wrap } from './text-lines';
import * as directive from './widgets/directives';
import { ImageWidget } from './widgets/image-widget';
import { StringWidget } from './widgets/string-widget';
import type { Widget } from './widgets/widget';

const { floor, max, min } = Math;

/** A whole item, or one line of a paragraph. */
interface Piece {
  readonly widget: Widget;
  /** Null for a whole item. */
  readonly run: { readonly text: string; readonly isLabel: boolean; readonly font: Font } | null;
  readonly directives: number;
  readonly preferredWidth: number;
  /** The width with which it was packed into its row. */
  readonly packedWidth: number;
}

/** A piece in its place, in the content's coordinates. */
export interface Cell extends Piece {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface Row extends Span {
  readonly cells: readonly Cell[];
}

/** How far the layout had come before an item. */
interface Checkpoint {
  readonly rows: number;
  readonly pieces: number;
  readonly alignment: number;
}

/**
 * Packs the items of a Form into rows, by the rules in the Javadoc of `Form`. After a change it resumes
 * at the first item that changed, so appending to a long Form costs no more than to a short one.
 */
export class FormLayout {
  /** The last is still open to more items, and may be empty. */
  readonly rows: Row[] = [];
  readonly #checkpoints: Checkpoint[] = [{ rows: 0, pieces: 0, alignment: directive.LEFT }];
  #pieces: Piece[] = [];
  #room = 0;
  #alignment = directive.LEFT;

  /** `padding` lies above the first row and below the last. */
  constructor(
    private readonly width: number,
    private readonly padding: number,
  ) {}

  get height(): number {
    return (this.rows.at(-1)?.bottom ?? 0) + this.padding;
  }

  /** Lays out again from the item at `from`. Those before it must be as they were. */
  update(widgets: readonly Widget[], from: number): void {
    const { rows, pieces, alignment } = this.#checkpoints[from];
    this.#checkpoints.length = from + 1;
    this.#pieces = this.rows[rows]?.cells.slice(0, pieces) ?? [];
    this.#room = this.#pieces.reduce((room, piece) => room - piece.packedWidth, this.width);
    this.#alignment = alignment;
    this.rows.length = rows;
    for (let index = from; index < widgets.length; index++) {
      widgets[index].index = index;
      this.#add(widgets[index]);
      this.#checkpoints.push({
        rows: this.rows.length,
        pieces: this.#pieces.length,
        alignment: this.#alignment,
      });
    }
    this.#closeRow();
  }

  #add(widget: Widget): void {
    const { layout } = widget;
    const isOld = (layout & directive.MIDP_2) === 0;
    const alignment = layout & directive.CENTER;
    // As in MIDP 1.0, such an image is aligned on a row of its own, and the items after it are not.
    const isAside = isOld && alignment !== 0 && widget instanceof ImageWidget;
    const standsAlone = isAside || (isOld && widget.standsAlone);
    const before = this.#alignment;
    const realigns = alignment !== 0 && alignment !== before;
    const flows = widget instanceof StringWidget && widget.flows;
    const hasLeadingBreak = flows && !widget.label && widget.string?.startsWith('\n');
    if (realigns || standsAlone || (layout & directive.NEWLINE_BEFORE && !hasLeadingBreak)) this.#break();
    if (realigns) this.#alignment = alignment;
    if (flows) {
      widget.box = { x: 0, y: this.#top, width: this.width, height: 0 };
      this.#addParagraph(widget, widget.lead, true);
      this.#addParagraph(widget, widget.string ?? '', false);
    } else this.#addWhole(widget);
    if (standsAlone || layout & directive.NEWLINE_AFTER) this.#break();
    if (isAside) this.#alignment = before;
  }

  get #top(): number {
    return this.rows.at(-1)?.bottom ?? this.padding;
  }

  #addWhole(widget: Widget): void {
    const isRigid = widget instanceof StringWidget && widget.isLocked;
    const directives = widget.layout & (isRigid ? directive.VCENTER : directive.ALL);
    const { preferredWidth } = widget;
    const packedWidth = directives & directive.SHRINK ? widget.minimumWidth : preferredWidth;
    if (packedWidth > this.#room) this.#break();
    this.#push({ widget, run: null, directives, preferredWidth, packedWidth });
  }

  #addParagraph(widget: StringWidget, paragraph: string, isLabel: boolean): void {
    if (paragraph === '') return;
    const font = isLabel ? widget.theme.labelFont : widget.font;
    const directives = widget.layout & directive.VCENTER;
    wrap(paragraph, font, this.width, this.#room).forEach(({ text, width, broken }, index, lines) => {
      // A line feed on an empty row gives that row the height of the font.
      if (text !== '' || (broken && this.#pieces.length === 0)) {
        this.#push({
          widget,
          run: { text, isLabel, font },
          directives,
          preferredWidth: width,
          packedWidth: width,
        });
      }
      if (index < lines.length - 1) this.#break();
    });
  }

  #push(piece: Piece): void {
    this.#pieces.push(piece);
    this.#room -= piece.packedWidth;
  }

  #break(): void {
    if (this.#pieces.length > 0) this.#closeRow();
  }

  #closeRow(): void {
    const pieces = this.#pieces;
    const widths = shareWidth(pieces, max(0, this.#room));
    const preferred = pieces.map(
      ({ widget, run }, at) => run?.font.getHeight() ?? widget.preferredHeight(widths[at]),
    );
    let rowHeight = 0;
    let margin = 0;
    pieces.forEach(({ widget, directives }, at) => {
      rowHeight = max(
        rowHeight,
        directives & directive.VSHRINK ? widget.minimumHeight(widths[at]) : preferred[at],
      );
      margin = max(margin, widget.margin);
    });
    const top = this.#top;
    const spare = widths.reduce((room, width) => room - width, this.width);
    let x = this.#alignment === directive.LEFT ? 0 : this.#alignment === directive.RIGHT ? spare : spare >> 1;
    if (spare < 0) x = max(spare >> 1, -pieces[0].widget.theme.gap);
    const cells = pieces.map((piece, at): Cell => {
      const { widget, run, directives, preferredWidth, packedWidth } = piece;
      const height = directives & directive.VEXPAND ? rowHeight : min(preferred[at], rowHeight);
      const vertical = directives & directive.VCENTER;
      const slack = rowHeight - height;
      const y =
        top + margin + (vertical === directive.TOP ? 0 : vertical === directive.VCENTER ? slack >> 1 : slack);
      // V8 takes microseconds to spread an object and add to it.
      const cell = { widget, run, directives, preferredWidth, packedWidth, x, y, width: widths[at], height };
      x += cell.width;
      widget.box = run === null ? cell : { ...widget.box, height: y + height - widget.box.y };
      return cell;
    });
    this.rows.push({ top, bottom: top + rowHeight + 2 * margin, cells });
    this.#pieces = [];
    this.#room = this.width;
  }
}

/** Spare room goes first to shrunk items, in proportion to what they lack, and then to those that expand. */
function shareWidth(pieces: readonly Piece[], spare: number): number[] {
  let lacking = pieces.reduce((sum, piece) => sum + piece.preferredWidth - piece.packedWidth, 0);
  let forShrunk = min(spare, lacking);
  let forExpanding = spare - forShrunk;
  let expanding = pieces.filter((piece) => piece.directives & directive.EXPAND).length;
  return pieces.map(({ preferredWidth, packedWidth, directives }) => {
    const lack = preferredWidth - packedWidth;
    const relief = lack === 0 ? 0 : floor((forShrunk * lack) / lacking);
    const growth = directives & directive.EXPAND ? floor(forExpanding / expanding--) : 0;
    lacking -= lack;
    forShrunk -= relief;
    forExpanding -= growth;
    return packedWidth + relief + growth;
  });
}
