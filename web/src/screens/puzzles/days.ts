/** Days of this device's own calendar, written as 2026-12-25. */
import { languageTag } from "../../lib/texts";

const DAY_MS = 86_400_000;

export function today(): string {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
}

export function daysBefore(day: string, count: number): string {
  return new Date(Date.parse(day) - count * DAY_MS).toISOString().slice(0, 10);
}

export function dayWords(day: string, options: Intl.DateTimeFormatOptions = { dateStyle: "long" }): string {
  return new Intl.DateTimeFormat(languageTag(), { ...options, timeZone: "UTC" }).format(Date.parse(day));
}

export const dailyName = (day: string): string => `daily-${day}`;

export const dayOf = (name: string): string | undefined => /^daily-(.+)/.exec(name)?.[1];
