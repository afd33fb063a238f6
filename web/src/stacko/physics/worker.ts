import { init } from "@dimforge/rapier3d-deterministic-compat";
import { collapse, type Collapse } from "./collapse";

const ready = init();

async function film(request: Collapse): Promise<void> {
  await ready;
  for (const frame of collapse(request)) self.postMessage(frame);
  self.postMessage(null);
}

self.onmessage = ({ data }: MessageEvent<Collapse>) => void film(data).catch(reportError);
