import type { TableApi } from "./client";
import type { View } from "./types";

const RETRY_MS = { first: 250, longest: 3000 };

/** Listens to a table, reconnecting for as long as it takes. Returns the function that stops it. */
export function listen<V extends View>(
  api: TableApi<V>,
  onView: (view: V) => void,
  onLink: (up: boolean) => void,
): () => void {
  let socket: WebSocket;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let wait = RETRY_MS.first;

  function connect(): void {
    socket = new WebSocket(api.liveUrl());
    socket.onopen = () => socket.send(JSON.stringify({ token: api.token ?? null }));
    socket.onmessage = (event: MessageEvent<string>) => {
      wait = RETRY_MS.first;
      onLink(true);
      onView(JSON.parse(event.data) as V);
    };
    socket.onclose = () => {
      onLink(false);
      timer = setTimeout(connect, wait);
      wait = Math.min(wait * 2, RETRY_MS.longest);
    };
  }

  connect();
  return () => {
    clearTimeout(timer);
    socket.onclose = null;
    socket.close();
  };
}
