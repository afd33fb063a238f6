/** The course's lessons, and the shapes in which this browser stores its switches and attempts. */
import * as v from "valibot";
import type { Lesson, Switches } from "../../host/types";

export const LESSONS: Lesson[] = ["compass", "picture", "words", "naming", "updown", "camera", "stand", "views"];
export const TOP_LEVEL = 3;
export const MOST_TASKS = 40;
export const DEFAULT_SWITCHES: Switches = { flat: false, side: "words", compass: true, fixed_camera: false, tasks: 8 };

export const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

export const StoredSwitches = v.strictObject({
  flat: v.boolean(),
  side: v.picklist(["words", "picture"]),
  compass: v.boolean(),
  fixed_camera: v.boolean(),
  tasks: v.pipe(Count, v.minValue(1), v.maxValue(MOST_TASKS)),
});

/** One answer, with its verdict. A right answer ends a task, and `switches.tasks` tasks make one run of a lesson. */
export const Attempt = v.object({
  lesson: v.picklist(LESSONS),
  /** The runs of a lesson, the tasks of a run and the tries at a task each count from 0. */
  run: Count,
  number: Count,
  try: Count,
  level: v.pipe(Count, v.minValue(1), v.maxValue(TOP_LEVEL)),
  seed: Count,
  answer: v.string(),
  mistake: v.nullable(v.string()),
  orientation: v.fallback(v.nullable(v.string()), null),
  /** The time in seconds since 1970, and the switches of its run. An older Teeter stored neither. */
  at: v.optional(Count),
  switches: v.optional(StoredSwitches),
});
export type Attempt = v.InferOutput<typeof Attempt>;
