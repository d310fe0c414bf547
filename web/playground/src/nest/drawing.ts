// A drawing to be nested: read as parts, and written back with them placed.
import type { Nesting } from 'lamina';
import { parseSvg, viewBoxOf } from '../art/svg.js';
import { unlinkClones } from './clones.js';
import { joinLoops } from './loops.js';
import { measure } from './measure.js';
import { type Part, findParts } from './parts.js';

const MILLIMETRES: Partial<Record<string, number>> = { mm: 1, cm: 10, in: 25.4, pt: 25.4 / 72, pc: 25.4 / 6 };

const UNCLIPPED = ';clip-path:none;overflow:visible';
/** Lines meet if their ends are this close. */
const JOIN_MM = 0.05;

/** A sheet's size, and the distance from one to the next, in the drawing's units. */
export interface Sheet {
  width: number;
  height: number;
  pitch: number;
}

export class Drawing {
  readonly parts: Part[];
  /** How many of its units make one. */
  readonly millimetre: number;
  readonly #root: SVGSVGElement;

  constructor(text: string) {
    const root = (this.#root = parseSvg(text));
    const [, , width, height] = viewBoxOf(root);
    const [, number, unit] = /^([\d.]+)\s*([a-z]*)$/.exec(root.getAttribute('width') ?? '') ?? ['', String(width), ''];
    const pixel = 25.4 / (text.includes('Adobe Illustrator') || root.hasAttribute('data-name') ? 72 : 96);
    this.millimetre = width / (Number(number) * (MILLIMETRES[unit] ?? pixel));
    unlinkClones(root);
    this.parts = findParts(joinLoops(measure(root), JOIN_MM * this.millimetre), width * height);
    if (this.parts.length === 0) throw new Error('it has no outlines');
  }

  /** The same curves, colours and layers at true size, with the sheets side by side. Each part has `copies` placings. */
  write({ placings, sheets }: Nesting, copies: number, { width, height, pitch }: Sheet): string {
    const root = this.#root.cloneNode(true) as SVGSVGElement;
    const [originals, clones] = [this.#root, root].map((each) => [...each.querySelectorAll<SVGElement>('*')]);
    const cloneOf = new Map(originals.map((element, i) => [element, clones[i]]));
    const styles = [...root.querySelectorAll('style')].map((style) => style.textContent).join();
    for (const [index, { sheet, pose }] of placings.entries()) {
      const move = new DOMMatrix()
        .translate(pose.position.x + sheet * pitch, pose.position.y)
        .rotate((pose.angle * 180) / Math.PI);
      for (const { element, own, parent } of this.parts[Math.floor(index / copies)].leaves) {
        const copy = element.cloneNode(true) as SVGElement;
        const { a, b, c, d, e, f } = parent.inverse().multiply(move).multiply(own);
        const transform = `matrix(${[a, b, c, d, e, f].map((x) => Number(x.toPrecision(10))).join()})`;
        copy.setAttribute('transform', transform);
        const style = copy.getAttribute('style') ?? '';
        if (copy.hasAttribute('transform-origin') || (styles + style).includes('transform'))
          copy.setAttribute('style', `${style};transform:${transform}!important;transform-origin:0 0!important`);
        if (copy.id && index % copies > 0 && !styles.includes(`#${copy.id}`)) copy.id += `-copy${(index % copies) + 1}`;
        cloneOf.get(element)?.before(copy);
      }
    }
    for (const { element } of this.parts.flatMap(({ leaves }) => leaves)) {
      const old = cloneOf.get(element);
      // A group's clip would not move with what is in it.
      for (let above = old?.parentElement; above?.parentElement; above = above.parentElement) {
        const style = above.getAttribute('style') ?? '';
        const isClipped = above.matches('svg, [clip-path]') || (styles + style).includes('clip-path');
        if (isClipped && !style.endsWith(UNCLIPPED)) above.setAttribute('style', style + UNCLIPPED);
      }
      old?.remove();
    }
    const across = width + (sheets - 1) * pitch;
    const page = {
      viewBox: `0 0 ${across} ${height}`,
      width: `${across / this.millimetre}mm`,
      height: `${height / this.millimetre}mm`,
    };
    for (const [name, value] of Object.entries(page)) root.setAttribute(name, value);
    return new XMLSerializer().serializeToString(root);
  }
}
