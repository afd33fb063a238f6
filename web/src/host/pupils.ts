/** What a pupil asks of the host. A server has the class. With no server, the work comes and goes in links. */
import { get, post } from "./client";
import type {
  Assignment,
  ClassView,
  Found,
  GivenAnswer,
  NewPupil,
  PupilWork,
  Received,
  Roster,
  SignedIn,
} from "./types";

export const ANSWERS_IN_A_REQUEST = 20;
/** A code's length tells what it is for. A table's has 6 characters. */
export const CLASS_CODE_LENGTH = 7;
export const CARD_CODE_LENGTH = 12;

export function tidyCode(typed: string): string {
  return typed.replace(/[^\p{L}\d]/gu, "");
}

export async function findClass(code: string): Promise<string> {
  return (await get<Found>(`class-codes/${encodeURIComponent(code)}`)).id;
}

export function getClass(id: string): Promise<ClassView> {
  return get(`classes/${id}`);
}

export function joinClass(id: string, key: string): Promise<NewPupil> {
  return post(`classes/${id}/pupils`, { key });
}

export function signIn(code: string): Promise<SignedIn> {
  return post("cards", { code });
}

export function getWork(id: string, token: string): Promise<PupilWork> {
  return get(`classes/${id}/work`, { token });
}

export function sendAnswers(id: string, token: string, answers: GivenAnswer[]): Promise<Received> {
  return post(`classes/${id}/answers`, { answers }, { token });
}

export function readAssignmentLink(
  link: string,
): Promise<{ class_id: string; language: Roster["language"]; assignment: Assignment }> {
  return post("links/read", { link });
}

/** `link` is the class's latest assignment on this device. The answer has it with the pupil's own switches. */
export function signInOffline(code: string, id: string, link: string | null): Promise<SignedIn> {
  return post("links/sign-in", { code, class_id: id, link });
}

/** The same answers as the text of one link, and as texts that each fit a QR code. */
export function packHandIn(
  id: string,
  number: number,
  token: string,
  answers: GivenAnswer[],
): Promise<{ link: string; codes: string[] }> {
  return post("links/hand-in", { class_id: id, number, token, answers });
}
