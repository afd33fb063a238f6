import type { JSX } from "preact";

export function Page({ path }: { path: string }): JSX.Element {
  return <main>{path}</main>;
}
