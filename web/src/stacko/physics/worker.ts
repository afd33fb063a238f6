import { init } from "@dimforge/rapier3d-deterministic-compat";
import { collapse, type Collapse } from "./collapse";

const ready = init();

self.onmessage = ({ data }: MessageEvent<Collapse>) => {
  ready.then(() => self.postMessage(collapse(data))).catch(reportError);
};
