// The gallery's buttons, each with a picture that is simulated here.
import { Camera } from '../camera.js';
import { Renderer } from '../renderer.js';
import { Simulation } from '../simulation.js';
import { ART, type Exhibit } from './gallery.js';

const STEPS_AT_A_TIME = 30;

const breathe = () => new Promise((resume) => setTimeout(resume));

export function exhibitButton({ title }: Exhibit): HTMLButtonElement {
  const button = document.createElement('button');
  const canvas = document.createElement('canvas');
  canvas.setAttribute('aria-hidden', 'true');
  button.append(canvas, title);
  return button;
}

export async function paintThumbnail({ json, thumbnailStep }: Exhibit, button: HTMLButtonElement): Promise<void> {
  const canvas = button.querySelector('canvas');
  if (!canvas) return;
  const simulation = await Simulation.load(json, ART);
  for (let step = 0; step <= thumbnailStep; step++) {
    if (step % STEPS_AT_A_TIME === 0) await breathe();
    if (step > 0) simulation.step();
  }
  const renderer = new Renderer(canvas, new Camera());
  renderer.camera.fit(simulation.view, simulation.up);
  renderer.clear(simulation.background);
  renderer.figures(simulation.figures());
  simulation.dispose();
}
