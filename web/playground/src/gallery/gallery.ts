// The scenes on offer, and the art that they name. All of it is built into the script, so the page fetches nothing.
import levelSvg from '../../../../scenes/art/level.svg?inline';
import logoSvg from '../../../../scenes/art/logo.svg?inline';
import spritePng from '../../../../scenes/art/sprite.png?inline';
import ellJson from '../../../../scenes/shapes/ell.json?raw';
import fluids from '../../../../scenes/fluids.json?raw';
import separate from '../../../../scenes/separate.json?raw';
import demo from '../../../../scenes/demo.json?raw';
import level from '../../../../scenes/level.json?raw';
import { bundledFile } from './bundled.js';
import type { ToolName } from '../tools.js';
import { bridge, chain, gears, treadwheel, tumbler } from './machines.js';
import { blankScene, downpour, overhang, pond, stilled, terrain, walker, wordCloud } from './showpieces.js';

export interface Exhibit {
  title: string;
  json: string;
  /** How many steps in its thumbnail is taken. */
  thumbnailStep: number;
  tool?: ToolName;
  paused?: boolean;
  remark?: string;
  /** For a scene of the user's own. */
  keptAs?: string;
}

export const EXHIBITS: readonly [Exhibit, ...Exhibit[]] = [
  { title: 'Letters', json: demo, thumbnailStep: 240 },
  { title: 'Gears', json: JSON.stringify(gears()), thumbnailStep: 0, remark: 'Two motors. The teeth do the rest.' },
  { title: 'Pond', json: JSON.stringify(pond()), thumbnailStep: 150 },
  { title: 'Terrain', json: JSON.stringify(terrain()), thumbnailStep: 40, tool: 'crater' },
  {
    title: 'Walker',
    json: JSON.stringify(walker()),
    thumbnailStep: 30,
    tool: 'shatter',
    remark: 'Walk with the arrows or A, D and W. Shatter the ridge to reach the rocket.',
  },
  {
    title: 'Word cloud',
    json: JSON.stringify(wordCloud()),
    thumbnailStep: 0,
    paused: true,
    remark: 'These words overlap. Press Separate.',
  },
  { title: 'Bridge', json: JSON.stringify(bridge()), thumbnailStep: 55 },
  {
    title: 'Chain',
    json: JSON.stringify(chain()),
    thumbnailStep: 30,
    remark: 'Each link is one outline, held by contact alone.',
  },
  { title: 'Downpour', json: JSON.stringify(downpour()), thumbnailStep: 90 },
  { title: 'Tumbler', json: JSON.stringify(tumbler()), thumbnailStep: 150 },
  { title: 'Treadwheel', json: JSON.stringify(treadwheel()), thumbnailStep: 90, remark: 'The car has the only motor.' },
  { title: 'Level', json: level, thumbnailStep: 40 },
  {
    title: 'Overhang',
    json: JSON.stringify(overhang()),
    thumbnailStep: 0,
    tool: 'slice',
    remark: 'Slice the overhang off, onto the seesaw.',
  },
  { title: 'Tank', json: fluids, thumbnailStep: 100, remark: 'The two hulls are alike, but one is airtight.' },
  {
    title: 'Parts',
    json: JSON.stringify(stilled(separate)),
    thumbnailStep: 0,
    paused: true,
    remark: 'These parts overlap. Press Separate.',
  },
  { title: 'Empty bin', json: JSON.stringify(blankScene()), thumbnailStep: 0, tool: 'draw' },
];

export const ART = [
  bundledFile('level.svg', levelSvg),
  bundledFile('logo.svg', logoSvg),
  bundledFile('sprite.png', spritePng),
  new File([ellJson], 'ell.json'),
];
