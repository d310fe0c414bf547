// Text as pixels, set by the browser in its own fonts.
import { type Raster, blank, pixelsOf } from './raster.js';

const EM = 192;
const MARGIN = 2;
const LINE_HEIGHT = 1.164;
const JOINING =
  /^(?=[\p{L}\p{M}])[\p{scx=Arabic}\p{sc=Syriac}\p{sc=Nko}\p{sc=Mongolian}\p{sc=Devanagari}\p{sc=Bengali}\p{sc=Gurmukhi}]/u;
/** Arabic letters that join nothing after them, and the non-joiner. */
const ENDS_RUN = /[\u0621-\u0625\u0627\u0629\u062f-\u0632\u0648\u0698\u200c]\p{M}*$/u;

/** The page cannot read font files, so it takes only the weight, slant and kind from a font's name. */
function cssFont(name: string, weight: number | undefined, italic: boolean): string {
  const family = /mono/i.test(name)
    ? '"DejaVu Sans Mono", monospace'
    : /serif/i.test(name)
      ? '"DejaVu Serif", Georgia, serif'
      : '"DejaVu Sans", Verdana, sans-serif';
  return `${italic || /italic|oblique/i.test(name) ? 'italic ' : ''}${weight ?? (/bold/i.test(name) ? 700 : 400)} ${EM}px ${family}`;
}

/** Letters with their accents, emoji, and runs of letters that are written joined. */
function clustersOf(line: string): { text: string; index: number }[] {
  const clusters: { text: string; index: number }[] = [];
  for (const { segment, index } of new Intl.Segmenter().segment(line)) {
    const last = clusters.at(-1);
    if (last && JOINING.test(last.text) && JOINING.test(segment) && !ENDS_RUN.test(last.text)) last.text += segment;
    else clusters.push({ text: segment, index });
  }
  return clusters;
}

/** The page sets the line, since a canvas does not say where each character went. */
function layOut(line: string, font: string) {
  const span = Object.assign(document.createElement('span'), { dir: 'auto', textContent: line });
  span.style.cssText = `position:fixed;visibility:hidden;white-space:pre;font:${font};font-variant-ligatures:no-common-ligatures`;
  document.body.append(span);
  const { left, width } = span.getBoundingClientRect();
  const range = document.createRange();
  const clusters = clustersOf(line).map(({ text, index }) => {
    range.setStart(span.firstChild ?? span, index);
    range.setEnd(span.firstChild ?? span, index + text.length);
    return { text, pen: range.getBoundingClientRect().left - left };
  });
  const direction: CanvasDirection = getComputedStyle(span).direction === 'rtl' ? 'rtl' : 'ltr';
  span.remove();
  return { clusters: clusters.sort((a, b) => a.pen - b.pen), width, direction };
}

/** Letters are drawn in black, so any lighter pixel is a glyph's own colour. */
function isPlain({ data }: ImageData): boolean {
  return data.every((value, at) => at % 4 === 3 || value < 64 || data[at | 3] < 255);
}

/** A raster for each visible cluster from left to right, in ems from the left end of the first baseline. */
export function rasteriseText(text: string, fontName: string, weight?: number, italic = false): Raster[] {
  const font = cssFont(fontName, weight, italic);
  const lines = text.split(/\r?\n/).map((line) => layOut(line, font));
  const widest = Math.max(...lines.map(({ width }) => width));
  const ruler = blank(1, 1);
  return lines.flatMap(({ clusters, width, direction }, row) =>
    clusters.flatMap(({ text: name, pen }) => {
      const settings = { font, direction, textAlign: 'left' };
      const ink = Object.assign(ruler, settings).measureText(name);
      if (ink.actualBoundingBoxLeft + ink.actualBoundingBoxRight <= 0 || name.trim() === '') return [];
      const left = Math.ceil(ink.actualBoundingBoxLeft) + MARGIN;
      const above = Math.ceil(ink.actualBoundingBoxAscent) + MARGIN;
      const context = blank(left + ink.actualBoundingBoxRight + MARGIN, above + ink.actualBoundingBoxDescent + MARGIN);
      Object.assign(context, settings).fillText(name, left, above);
      const { canvas } = context;
      const indent = direction === 'rtl' ? widest - width : 0;
      const bottom = (above - canvas.height) / EM - row * LINE_HEIGHT;
      return [
        {
          name,
          canvas,
          left: (indent + pen - left) / EM,
          bottom,
          pixel: 1 / EM,
          blocky: false,
          plain: isPlain(pixelsOf(canvas)),
        },
      ];
    }),
  );
}
