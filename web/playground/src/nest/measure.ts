// Where each element of a drawing lies, and how it is painted.
//
// The browser works that out only for elements in the page. So a copy goes there that has nothing but geometry and
// plain styles, and so can run no script and fetch nothing.
import { type Matrix, Shape } from 'lamina';
import { SVG_NAMESPACE, viewBoxOf } from '../art/svg.js';
import type { Point } from '../geometry.js';

const GROUPS = new Set(['svg', 'g', 'a', 'switch', 'defs', 'symbol']);
const LEAVES = new Set('circle ellipse line path polygon polyline rect text tspan'.split(' '));
const STYLES = /^(fill|stroke|font|text-anchor|display|visibility|opacity|transform)/;
const ATTRIBUTES = /^(id|class|d|points|viewBox|width|height|[cr]?[xy][12]?|r)$/;

/** An element that is drawn. The matrices lead to the drawing's own units, with y downward. */
export interface Leaf {
  element: SVGGraphicsElement;
  own: DOMMatrix;
  parent: DOMMatrix;
  /** What it encloses. For text or a straight line, this is its box. */
  region: Shape;
  encloses: boolean;
  /** Whether it has no loose end to be seen. */
  closed: boolean;
  /** Those of a line that is open and in one piece. */
  ends?: [Point, Point];
  /** The other lines of its outline. */
  joined?: Leaf[];
  stroke: string;
}

const isHarmless = (name: string, value: string) => STYLES.test(name) && !/url|\\/i.test(value);
const harmless = (style: CSSStyleDeclaration) =>
  [...style]
    .filter((name) => isHarmless(name, style.getPropertyValue(name)))
    .map((name) => `${name}:${style.getPropertyValue(name)}`)
    .join(';');

function copyOf(source: Element, originals: Map<Element, Element>): SVGElement {
  const copy = document.createElementNS(SVG_NAMESPACE, source.localName === 'a' ? 'g' : source.localName);
  originals.set(copy, source);
  for (const { name, value } of source.attributes)
    if (ATTRIBUTES.test(name) || isHarmless(name, value)) copy.setAttribute(name, value);
  if (source instanceof SVGElement) copy.style.cssText = harmless(source.style);
  for (const child of source.childNodes) {
    if (child instanceof SVGElement && (GROUPS.has(child.localName) || LEAVES.has(child.localName)))
      copy.append(copyOf(child, originals));
    else if (child instanceof Text) copy.append(child.data);
  }
  return copy;
}

function sheetOf(root: SVGSVGElement): CSSStyleSheet {
  const [given, kept] = [new CSSStyleSheet(), new CSSStyleSheet()];
  given.replaceSync([...root.querySelectorAll('style')].map((style) => style.textContent).join('\n'));
  for (const rule of given.cssRules)
    if (rule instanceof CSSStyleRule)
      kept.insertRule(`${rule.selectorText}{${harmless(rule.style)}}`, kept.cssRules.length);
  return kept;
}

/** Path data for an element that can enclose something. */
function dataOf(element: SVGGraphicsElement): string | undefined {
  const { x, y, width, height } = element.getBBox();
  if (element instanceof SVGPathElement) return element.getAttribute('d') ?? '';
  if (element.matches('polygon, polyline')) return `M${element.getAttribute('points') ?? ''}z`;
  if (!element.matches('rect, circle, ellipse')) return undefined;
  const [rx, ry] =
    element instanceof SVGRectElement ? [element.rx, element.ry].map(({ baseVal }) => baseVal.value) : [width, height];
  const [a, b] = [Math.min(rx || ry, width / 2), Math.min(ry || rx, height / 2)];
  const corner = (dx: number, dy: number) => `a${a} ${b} 0 0 1 ${dx * a} ${dy * b}`;
  const [across, down] = [width - 2 * a, height - 2 * b];
  return `M${x + a} ${y}h${across}${corner(1, 1)}v${down}${corner(-1, 1)}h${-across}${corner(-1, -1)}v${-down}${corner(1, -1)}z`;
}

function regionOf(
  element: SVGGraphicsElement,
  { a, b, c, d, e, f }: DOMMatrix,
  hair: number,
): Pick<Leaf, 'region' | 'encloses'> {
  const { fill, fillRule } = getComputedStyle(element);
  const options = { transform: [a, b, c, d, e, f] satisfies Matrix, yDown: true };
  try {
    const rule = fill === 'none' || fillRule === 'evenodd' ? 'evenodd' : 'nonzero';
    return { region: Shape.fromPath(dataOf(element) ?? '', { ...options, fill: rule }), encloses: true };
  } catch {
    const { x, y, width, height } = element.getBBox();
    return { region: Shape.fromPath(`M${x} ${y}h${width + hair}v${height + hair}H${x}z`, options), encloses: false };
  }
}

function endsOf(element: SVGGraphicsElement, own: DOMMatrix): Pick<Leaf, 'closed' | 'ends'> {
  const pieces = element
    .getAttribute('d')
    ?.split(/(?=m)/i)
    .filter((piece) => /\d/.test(piece)) ?? [''];
  if (!(element instanceof SVGGeometryElement && element.matches('line, path, polyline'))) return { closed: true };
  const { fill, stroke } = getComputedStyle(element);
  const closed = pieces.every((piece) => /z/i.test(piece)) || (fill !== 'none' && stroke === 'none');
  if (closed || pieces.length > 1) return { closed };
  const at = (length: number) => own.transformPoint(element.getPointAtLength(length));
  return { closed, ends: [at(0), at(element.getTotalLength())] };
}

function isDrawn(element: SVGGraphicsElement): boolean {
  const { fill, stroke, visibility } = getComputedStyle(element);
  for (let above: Element | null = element; above; above = above.parentElement)
    if (above.matches('defs, symbol') || getComputedStyle(above).display === 'none') return false;
  return visibility === 'visible' && (fill !== 'none' || stroke !== 'none');
}

const matrixOf = (element: SVGGraphicsElement) => DOMMatrix.fromMatrix(element.getScreenCTM() ?? undefined);

/** Browsers disagree on whether the matrix of an `<svg>` includes its view box, so this asks a child. */
function matrixWithin(parent: Element): DOMMatrix {
  const child = parent.appendChild(document.createElementNS(SVG_NAMESPACE, 'g'));
  child.style.transform = 'none';
  const matrix = matrixOf(child);
  child.remove();
  return matrix;
}

export function measure(root: SVGSVGElement): Leaf[] {
  const originals = new Map<Element, Element>();
  const copy = copyOf(root, originals);
  const [x, y, width, height] = viewBoxOf(root);
  copy.setAttribute('viewBox', [x, y, width, height].join(' '));
  const host = document.body.appendChild(document.createElement('div'));
  host.style.cssText = 'all:initial;position:fixed;width:0;height:0;overflow:hidden';
  const shadow = host.attachShadow({ mode: 'closed' });
  shadow.adoptedStyleSheets = [sheetOf(root)];
  shadow.append(copy);
  copy.style.cssText += `;width:${width}px;height:${height}px`;
  try {
    const toUnits = matrixWithin(copy).inverse();
    const drawn = [
      ...copy.querySelectorAll<SVGGraphicsElement>('circle, ellipse, line, path, polygon, polyline, rect, text'),
    ].filter(isDrawn);
    // Each change to the page has it laid out again.
    const parents = new Set(drawn.map((element) => element.parentElement ?? copy));
    const frames = new Map<Element | null, DOMMatrix>([...parents].map((parent) => [parent, matrixWithin(parent)]));
    return drawn.map((element) => {
      const [own, parent] = [matrixOf(element), frames.get(element.parentElement)].map((each) =>
        toUnits.multiply(each),
      );
      const original = originals.get(element) as SVGGraphicsElement;
      return {
        element: original,
        own,
        parent,
        stroke: getComputedStyle(element).stroke,
        ...regionOf(element, own, 1e-4 * width),
        ...endsOf(element, own),
      };
    });
  } finally {
    host.remove();
  }
}
