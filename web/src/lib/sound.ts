/** Quiet sounds, synthesised so that there is nothing to download. */
import { onGesture } from "./gestures";
import { muted } from "./prefs";

let context: AudioContext | undefined;

/** The audio context. There is none if sound is off, or before the first touch, when a browser would refuse it. */
export function audio(): AudioContext | undefined {
  if (muted.value || typeof AudioContext === "undefined" || navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext();
  // After a call or a locked screen, iOS leaves it `interrupted`, and may refuse until the next tap.
  if (context.state !== "running") context.resume().catch(() => undefined);
  return context;
}

onGesture(audio);

function fading(out: AudioContext, start: number, seconds: number, volume: number): GainNode {
  const gain = out.createGain();
  gain.gain.setValueAtTime(0.0001, start);
  gain.gain.exponentialRampToValueAtTime(Math.max(volume, 0.0002), start + 0.004);
  gain.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  gain.connect(out.destination);
  return gain;
}

function tone(pitch: number, seconds: number, volume: number, delay = 0): void {
  const out = audio();
  if (!out) return;
  const start = out.currentTime + delay;
  const voice = new OscillatorNode(out, { frequency: pitch, type: "triangle" });
  voice.connect(fading(out, start, seconds, volume));
  voice.start(start);
  voice.stop(start + seconds);
}

function rustle(pitch: number, seconds: number, volume: number, delay = 0): void {
  const out = audio();
  if (!out) return;
  const buffer = out.createBuffer(1, Math.ceil(out.sampleRate * seconds), out.sampleRate);
  buffer.getChannelData(0).forEach((_, i, samples) => (samples[i] = Math.random() * 2 - 1));
  const source = new AudioBufferSourceNode(out, { buffer });
  const band = new BiquadFilterNode(out, { type: "bandpass", frequency: pitch, Q: 1.5 });
  source.connect(band).connect(fading(out, out.currentTime + delay, seconds, volume));
  source.start(out.currentTime + delay);
}

export const sound = {
  /** Wood on wood. */
  knock: (strength = 1): void => {
    tone(260 + Math.random() * 140, 0.09, 0.16 * strength);
    rustle(1500 + Math.random() * 700, 0.04, 0.25 * strength);
  },
  slide: (): void => rustle(900, 0.35, 0.12),
  /** Wood dragged over wood: lower and louder as `strain` goes from 0 to 1. */
  creak: (strain: number): void => {
    rustle(1400 - 1000 * strain, 0.12, 0.04 + 0.25 * strain);
    if (strain > 0.5) tone(90 + Math.random() * 60, 0.1, 0.1 * strain);
  },
  tick: (): void => tone(880, 0.04, 0.04),
  refuse: (): void => [196, 165].forEach((pitch, i) => tone(pitch, 0.18, 0.1, i * 0.11)),
  notice: (): void => [587, 784].forEach((pitch, i) => tone(pitch, 0.25, 0.06, i * 0.09)),
  /** A turn begins. Each person has a note of their own. */
  turn: (person: number): void => [392, 494 * 2 ** (person / 7)].forEach((pitch, i) => tone(pitch, 0.3, 0.08, i * 0.1)),
  /** A fanfare over clapping. */
  cheer: (): void => {
    [523, 659, 784, 659, 784].forEach((pitch, i) => tone(pitch, 0.25, 0.08, i * 0.11));
    [523, 659, 784, 1047].forEach((pitch) => tone(pitch, 1.4, 0.06, 0.6));
    for (let clap = 0; clap < 60; clap++)
      rustle(1000 + Math.random() * 1500, 0.06, 0.3 - clap * 0.004, 0.3 + clap * 0.035 + Math.random() * 0.05);
  },
  finish: (): void => [523, 659, 784, 1047].forEach((pitch, i) => tone(pitch, 0.45, 0.06, i * 0.12)),
};
