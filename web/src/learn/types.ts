/** The course's lessons, switches and attempts, as `teeter.learn.course` has them. */

export const LESSONS = ["compass", "picture", "words", "naming", "updown", "camera", "stand", "views"] as const;
export type Lesson = (typeof LESSONS)[number];

export interface Switches {
  /** Only the cards that lie flat. */
  flat: boolean;
  side: "words" | "picture";
  compass: boolean;
  fixed_camera: boolean;
  /** In one go at a lesson, from 1 to 40. */
  tasks: number;
}

export const DEFAULT_SWITCHES: Switches = { flat: false, side: "words", compass: true, fixed_camera: false, tasks: 8 };

/** One answer given. A task ends with a right answer, and a go when `switches.tasks` tasks have ended. */
export interface Attempt {
  lesson: Lesson;
  /** The learner's goes at this lesson, the tasks of a go and the answers to a task each count from 0. */
  run: number;
  number: number;
  try: number;
  level: number;
  seed: number;
  answer: string;
  mistake: string | null;
  orientation: string | null;
}
