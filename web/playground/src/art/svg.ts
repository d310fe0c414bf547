// SVG files as pixels. An SVG is only ever parsed as inert XML and shown as an image, in which browsers run no script
// and fetch nothing.
import type { Box } from '../geometry.js';
import { MAX_PICTURES, MAX_SVG_ELEMENTS, TRACE_SIDE } from '../limits.js';
import { type Raster, blank, decode, pixelsOf } from './raster.js';

export const SVG_NAMESPACE = 'http://www.w3.org/2000/svg';
/** Some browsers draw the whole page at that size. */
const MOST_ZOOM = 6;
const DRAWN = new Set('a circle ellipse g image line path polygon polyline rect svg switch text use'.split(' '));

export function parseSvg(text: string): SVGSVGElement {
  const read = (source: string) => new DOMParser().parseFromString(source, 'image/svg+xml');
  let parsed = read(text);
  // Markup that was copied out of a web page often has no namespace.
  if (!parsed.documentElement.namespaceURI) parsed = read(text.replace(/<svg\b/, `<svg xmlns="${SVG_NAMESPACE}"`));
  const root = parsed.querySelector(':root');
  if (!/<(\w+:)?svg\b/.test(text) || /^<(!doctype )?html/i.test(text))
    throw new Error('this is a web page or other markup, and no SVG drawing');
  const fault = parsed.querySelector('parsererror')?.textContent;
  if (!(root instanceof SVGSVGElement) || fault) {
    const line = /line (?:number )?(\d+)/i.exec(fault ?? '')?.[1] ?? 1;
    throw new Error(/svg\s*>\s*$/.test(text) ? `the SVG is damaged on line ${line}` : 'this SVG file is cut off');
  }
  checkElementCount(root);
  return root;
}

/** A few lines of `<use>` within `<use>` can stand for more than a browser can draw. */
function checkElementCount(root: SVGSVGElement): void {
  const counts = new Map<Element, number>();
  const count = (element: Element | null): number => {
    if (!element) return 0;
    const known = counts.get(element);
    if (known !== undefined) return known;
    counts.set(element, 0); // A cycle draws nothing.
    let total = 1;
    if (element instanceof SVGUseElement)
      total += count(root.ownerDocument.getElementById(element.href.baseVal.slice(1)));
    for (const child of element.children) total += count(child);
    if (total > MAX_SVG_ELEMENTS) throw new Error(`an SVG may have ${MAX_SVG_ELEMENTS} elements`);
    counts.set(element, total);
    return total;
  };
  count(root);
}

export function viewBoxOf(root: SVGSVGElement): [number, number, number, number] {
  const box = (root.getAttribute('viewBox') ?? '').trim().split(/[\s,]+/);
  const [x = 0, y = 0, width = 0, height = 0] = box.map(Number);
  if (width > 0 && height > 0 && Number.isFinite(x + y + width + height)) return [x, y, width, height];
  const length = ({ baseVal }: SVGAnimatedLength): number => {
    const relative = [baseVal.SVG_LENGTHTYPE_PERCENTAGE, baseVal.SVG_LENGTHTYPE_EMS, baseVal.SVG_LENGTHTYPE_EXS];
    return relative.some((unit) => unit === baseVal.unitType) || baseVal.value <= 0 ? 512 : baseVal.value;
  };
  return [0, 0, length(root.width), length(root.height)];
}

/** The columns and rows that hold all that is drawn, with one to spare. For an empty picture, all of them. */
function inkOf({ data, width, height }: ImageData): Box {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let i = 0; i < width * height; i++) {
    if (data[4 * i + 3] === 0) continue;
    const [column, row] = [i % width, Math.floor(i / width)];
    left = Math.min(left, Math.max(0, column - 1));
    top = Math.min(top, Math.max(0, row - 1));
    right = Math.max(right, Math.min(width, column + 2));
    bottom = Math.min(height, row + 2);
  }
  return right > 0 ? [left, top, right, bottom] : [0, 0, width, height];
}

export async function rasteriseSvg(text: string, split: boolean): Promise<Raster[]> {
  const root = parseSvg(text);
  // Some browsers will not let the pixels of embedded HTML be read.
  for (const foreign of [...root.getElementsByTagNameNS(SVG_NAMESPACE, 'foreignObject')]) foreign.remove();
  // A linked image is not fetched, and the browser's placeholder for it would be solid.
  for (const image of root.querySelectorAll('image'))
    if (image instanceof SVGImageElement && !image.href.baseVal.trim().startsWith('data:')) image.remove();
  const [x, y, width, height] = viewBoxOf(root);
  const pixel = Math.max(width, height) / TRACE_SIDE;
  const [columns, rows] = [width, height].map((side) => Math.min(TRACE_SIDE, Math.ceil(side / pixel)));
  root.setAttribute('viewBox', [x, y, columns * pixel, rows * pixel].join(' '));
  root.setAttribute('width', String(columns));
  root.setAttribute('height', String(rows));

  const draw = async (name: string): Promise<Raster> => {
    const context = blank(columns, rows);
    const source = new Blob([new XMLSerializer().serializeToString(root)], { type: 'image/svg+xml' });
    const image = await decode(source);
    context.drawImage(image, 0, 0, columns, rows);
    // A small thing on a large page is drawn again, larger.
    const [left, top, right, bottom] = inkOf(pixelsOf(context.canvas));
    const zoom = Math.min(MOST_ZOOM, Math.floor(TRACE_SIDE / Math.max(right - left, bottom - top)));
    const near = blank(zoom * (right - left), zoom * (bottom - top));
    near.drawImage(image, -zoom * left, -zoom * top, zoom * columns, zoom * rows);
    return {
      name,
      canvas: near.canvas,
      left: x + left * pixel,
      bottom: -y - bottom * pixel,
      pixel: pixel / zoom,
      blocky: false,
    };
  };
  if (!split) return [await draw('')];

  const elements = [...root.children].filter((child) => DRAWN.has(child.localName));
  if (elements.length > MAX_PICTURES) throw new Error(`a split SVG may have ${MAX_PICTURES} top-level elements`);
  // Inside <defs> the other elements are not drawn, yet <use> can still refer to them.
  const hidden = root.appendChild(root.ownerDocument.createElementNS(SVG_NAMESPACE, 'defs'));
  hidden.append(...elements);
  const rasters: Raster[] = [];
  for (const element of elements) {
    root.append(element);
    rasters.push(await draw(element.id));
    hidden.append(element);
  }
  return rasters;
}
