// Sprites become bodies, in PixiJS. Click to blow a hole in the ground.
import { init, Shape, World, type Body } from 'lamina2d';
import { Application, Assets, Container, MeshSimple, Sprite, Texture } from 'pixi.js';

const app = new Application();
await Promise.all([init({ yDown: true }), app.init({ width: 900, height: 600, background: '#fbf7ef' })]);
document.body.append(app.canvas);
const world = new World({ gravity: { x: 0, y: 900 } });
const views = new Map<Body, Container>();

function drawEarth(body: Body): void {
  const meshes = body.parts().map(({ shape }) => {
    const { positions, indices } = shape.triangles();
    return new MeshSimple({ texture: Texture.WHITE, vertices: positions, indices });
  });
  views.get(body)?.destroy({ children: true });
  views.set(body, app.stage.addChild(new Container({ children: meshes, tint: '#3d4a5c' })));
}

const hills = Array.from({ length: 91 }, (_, i) => [10 * i, 480 - (i - 45) ** 2 / 9 + 15 * Math.sin(i / 4)]);
drawEarth(world.createBody({ shape: Shape.polygon([...hills.flat(), 900, 800, 0, 800]), type: 'static' }));

const texture = await Assets.load<Texture>(new URL('../../scenes/art/sprite.png', import.meta.url).href);
const { pixels, width, height } = app.renderer.extract.pixels(new Sprite(texture));
const scale = 64 / width;
const outline = Shape.fromMask({ data: pixels, width, height }).transform([scale, 0, 0, scale, 0, 0]);
for (let i = 0; i < 24; i++) {
  const body = world.createBody({ shape: outline, position: { x: 200 + 100 * (i % 6), y: 100 - 20 * i }, angle: i });
  views.set(body, app.stage.addChild(new Sprite({ texture, scale })));
}

const bomb = Shape.circle(60);
app.canvas.addEventListener('pointerdown', ({ offsetX: x, offsetY: y }) => {
  for (const [body, view] of [...views]) {
    if (view instanceof Sprite) continue;
    const cut = body.subtract(bomb, { position: { x, y } }, { leastArea: 20 });
    if (cut.area > 0) [body, ...cut.bodies].forEach(drawEarth);
  }
});

let owed = 0;
app.ticker.add(({ deltaMS }) => {
  for (owed += deltaMS / 1000; owed > 0; owed -= 1 / 60) world.step(1 / 60);
  for (const [body, view] of views) {
    view.position.copyFrom(body.position);
    view.rotation = body.angle;
  }
});
