/** What a pupil is called wherever their own name is not known. */
import { t } from "./texts";

export function nameOf({ animal, number }: { animal: string; number: number }): string {
  return `${t(`class.animal.${animal}`)} ${number}`;
}
