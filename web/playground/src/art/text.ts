// Text as pixels, set by the browser in its own fonts.
import { type Raster, blank } from './raster.js';

const EM = 192;
const MARGIN = 2;
const LINE_HEIGHT = 1.164;

/** The page cannot read font files, so it takes only the weight, slant and kind from a font's name. */
function cssFont(name: string, weight: number | undefined, italic: boolean): string {
  const family = /mono/i.test(name)
    ? '"DejaVu Sans Mono", monospace'
    : /serif/i.test(name)
      ? '"DejaVu Serif", Georgia, serif'
      : '"DejaVu Sans", Verdana, sans-serif';
  return `${italic || /italic|oblique/i.test(name) ? 'italic ' : ''}${weight ?? (/bold/i.test(name) ? 700 : 400)} ${EM}px ${family}`;
}

/** A raster for each visible character, in ems from the start of the first baseline. */
export function rasteriseText(text: string, fontName: string, weight?: number, italic = false): Raster[] {
  const ruler = blank(1, 1);
  ruler.font = cssFont(fontName, weight, italic);
  const rasters: Raster[] = [];
  text.split(/\r?\n/).forEach((line, row) => {
    for (const { segment, index } of new Intl.Segmenter().segment(line)) {
      const ink = ruler.measureText(segment);
      if (ink.actualBoundingBoxLeft + ink.actualBoundingBoxRight <= 0 || segment.trim() === '') continue;
      const pen = ruler.measureText(line.slice(0, index) + segment).width - ink.width;
      const left = Math.ceil(ink.actualBoundingBoxLeft) + MARGIN;
      const above = Math.ceil(ink.actualBoundingBoxAscent) + MARGIN;
      const context = blank(left + ink.actualBoundingBoxRight + MARGIN, above + ink.actualBoundingBoxDescent + MARGIN);
      context.font = ruler.font;
      context.fillText(segment, left, above);
      rasters.push({
        name: segment,
        canvas: context.canvas,
        left: (pen - left) / EM,
        bottom: (above - context.canvas.height) / EM - row * LINE_HEIGHT,
        pixel: 1 / EM,
        blocky: false,
      });
    }
  });
  return rasters;
}
