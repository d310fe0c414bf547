// The program's Lottie and SVG animations, played in a browser, against its own frames.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import type { AnimationItem, LottiePlayer } from 'lottie-web';
import { launch } from './browser.js';
import { native, scratch, web } from './native.js';

const [WIDTH, HEIGHT, FPS] = [480, 270, 25];
const FRAMES = [0, 9, 13, 30];

const badge = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
  <linearGradient id="l" x2="1" y2="1"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>
  <radialGradient id="r" fx=".3" fy=".3" gradientTransform="skewX(20)">
    <stop stop-color="#ff0"/><stop offset="1" stop-color="green" stop-opacity=".4"/></radialGradient>
  <clipPath id="c"><circle cx="50" cy="50" r="48"/></clipPath>
  <g clip-path="url(#c)"><rect width="100" height="40" fill="url(#l)"/>
    <ellipse cx="50" cy="65" rx="45" ry="20" fill="url(#r)" stroke="url(#l)" stroke-width="4" transform="rotate(10 50 65)"/>
    <g opacity=".5"><circle cx="40" cy="40" r="14" fill="#0ff"/><circle cx="55" cy="40" r="14"/></g></g></svg>`;

function render(yDown: boolean): void {
  const bodies = [
    { shape: { box: [20, 1] }, position: [0, yDown ? 5 : -5], type: 'static', hidden: yDown },
    { shape: { file: 'badge.svg', height: 5 }, position: [-8, 0], spin: 1 },
    { shape: { file: join(web, '../scenes/art/sprite.png'), height: 3 }, position: [-2, 0], spin: -2 },
    { name: '"</title>', shape: { text: 'B😀', size: 2 }, position: [2, 0], enter: 0.5 },
    { shape: { circle: 1 }, position: [7.5, 0], spin: 3 },
  ];
  const scene = join(scratch, 'scene.json');
  writeFileSync(join(scratch, 'badge.svg'), badge);
  writeFileSync(scene, JSON.stringify({ y_down: yDown, steps: 90, view: [-9, -5.5, 9, 5.5], bodies }));
  for (const name of ['f%d.png', 'a.lottie.json', 'a.svg']) {
    const options = ['--size', `${WIDTH}x${HEIGHT}`, '--fps', `${FPS}`, ...(yDown ? ['--transparent'] : [])];
    assert.equal(native('run', scene, '--render', join(scratch, name), ...options).status, 0);
  }
}

const browser = await launch();
after(() => browser.close());
const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });

/** How many channels, of 130,000, differ from a frame by more than the smoothing of an edge does. */
async function wrongPixels(frame: number): Promise<number> {
  const pictures = [await page.screenshot({ omitBackground: true }), readFileSync(join(scratch, `f${frame}.png`))];
  return page.evaluate(
    async (files) => {
      const [a, b] = await Promise.all(
        files.map(async (png) => {
          const picture = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
          const paper = new OffscreenCanvas(picture.width / 2, picture.height / 2).getContext('2d');
          if (!paper) throw new Error('no canvas');
          paper.fillStyle = '#888';
          paper.fillRect(0, 0, picture.width, picture.height);
          paper.drawImage(picture, 0, 0, paper.canvas.width, paper.canvas.height);
          return paper.getImageData(0, 0, paper.canvas.width, paper.canvas.height).data;
        }),
      );
      return a.filter((value, i) => Math.abs(value - b[i]) > 32).length;
    },
    pictures.map((png) => png.toString('base64')),
  );
}

for (const yDown of [false, true]) {
  test(`lottie-web and SMIL show our frames, with y ${yDown ? 'down and no background' : 'up'}`, async () => {
    render(yDown);
    await page.setContent(`<body style="margin:0;height:${HEIGHT}px">`);
    await page.addScriptTag({ path: join(web, 'node_modules/lottie-web/build/player/lottie_svg.min.js') });
    const player = await page.evaluateHandle(
      (text) =>
        new Promise<AnimationItem>((resolve) => {
          const { lottie } = window as unknown as { lottie: LottiePlayer };
          const item = lottie.loadAnimation({
            container: document.body,
            autoplay: false,
            animationData: JSON.parse(text) as object,
          });
          item.addEventListener('loaded_images', () => resolve(item));
        }),
      readFileSync(join(scratch, 'a.lottie.json'), 'utf8'),
    );
    assert.equal(await player.evaluate((item) => item.totalFrames), 38);
    const wrong = [];
    for (const frame of FRAMES) {
      await player.evaluate((item, at) => item.goToAndStop(at, true), frame);
      wrong.push(await wrongPixels(frame));
    }
    await page.setContent(`<body style="margin:0;overflow:hidden">${readFileSync(join(scratch, 'a.svg'), 'utf8')}`);
    for (const frame of FRAMES) {
      await page.locator('svg').evaluate(
        (svg: SVGSVGElement, time) => {
          svg.pauseAnimations();
          svg.setCurrentTime(time);
        },
        frame / FPS + 1e-4,
      );
      wrong.push(await wrongPixels(frame));
    }
    assert.ok(Math.max(...wrong) < 100, wrong.join());
    assert.ok((await wrongPixels(FRAMES[3] - 10)) > 500);
  });
}
