/** The browsers whose syntax the scripts and styles are written down to. */
import oldest from "../browsers/oldest.json" with { type: "json" };

export const TARGET = Object.entries({ ...oldest, ios: oldest.safari }).map(([name, version]) => name + version);
