// Replaces each clone in a drawing with a copy of what it shows, so that the two can move apart.
import { SVG_NAMESPACE } from '../art/svg.js';

const UNDRAWN = 'defs, symbol, clipPath, mask, marker, pattern';

function recast(element: Element, name: string, leftOut: RegExp): Element {
  const made = element.ownerDocument.createElementNS(SVG_NAMESPACE, name);
  for (const attribute of element.attributes)
    if (!leftOut.test(attribute.localName)) made.setAttributeNodeNS(attribute.cloneNode() as Attr);
  made.append(...element.childNodes);
  return made;
}

/** `within` are the originals that are being copied already. A cycle draws nothing. */
function unlink(use: SVGUseElement, within: readonly Element[]): void {
  const address = use.href.baseVal;
  if (!address.startsWith('#')) throw new Error('it has a clone of something in another file');
  const original = use.ownerDocument.getElementById(address.slice(1));
  const group = recast(use, 'g', /^(href|x|y|width|height)$/);
  const shift = `translate(${use.getAttribute('x') ?? 0} ${use.getAttribute('y') ?? 0})`;
  group.setAttribute('transform', `${use.getAttribute('transform') ?? ''} ${shift}`);
  if (original && !within.includes(original) && !original.contains(use)) {
    const copy = original.cloneNode(true) as Element;
    const shown = group.appendChild(copy.localName === 'symbol' ? recast(copy, 'svg', /^id$/) : copy);
    for (const size of shown.localName === 'svg' ? ['width', 'height'] : [])
      if (use.hasAttribute(size)) shown.setAttribute(size, use.getAttribute(size) ?? '');
    for (const named of group.querySelectorAll('[id]')) named.removeAttribute('id');
    for (const inner of group.querySelectorAll('use')) unlink(inner, [...within, original]);
  }
  use.replaceWith(group);
}

export function unlinkClones(root: SVGSVGElement): void {
  for (const use of root.querySelectorAll('use')) if (!use.closest(UNDRAWN)) unlink(use, []);
}
