import type { Room } from '$lib/api/types';

/** The server pings every 20 seconds. */
const SILENCE_MILLISECONDS = 45_000;
const RETRY_MILLISECONDS = [250, 500, 1000, 2000];
const LONGEST_RETRY_MILLISECONDS = 3000;
const SEAT_REVOKED = 4401;

interface Listener {
  /** `fresh` marks a socket's first message, which holds whatever came before it. */
  room: (room: Room, fresh: boolean) => void;
  lost: () => void;
  revoked: () => void;
}

/** Keeps a socket to the table open until the returned function is called. */
export function keepLinked(path: string, listener: Listener): () => void {
  let socket: WebSocket | undefined;
  let timer: ReturnType<typeof setTimeout>;
  let failures = 0;

  function hangUp() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = undefined;
  }

  function lose() {
    hangUp();
    listener.lost();
    timer = setTimeout(connect, RETRY_MILLISECONDS[failures++] ?? LONGEST_RETRY_MILLISECONDS);
  }

  function expectNews() {
    clearTimeout(timer);
    timer = setTimeout(lose, SILENCE_MILLISECONDS);
  }

  function connect() {
    hangUp();
    let fresh = true;
    socket = new WebSocket(location.origin.replace(/^http/, 'ws') + path);
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      expectNews();
      if (data === 'ping') return;
      failures = 0;
      listener.room(JSON.parse(data) as Room, fresh);
      fresh = false;
    };
    socket.onclose = ({ code }) => (code === SEAT_REVOKED ? listener.revoked() : lose());
    expectNews();
  }

  // A socket that slept with its phone can look open and be dead, so waking always makes a new one.
  const wake = () => document.visibilityState === 'visible' && connect();

  const listening = new AbortController();
  document.addEventListener('visibilitychange', wake, listening);
  addEventListener('online', connect, listening);
  addEventListener('offline', lose, listening);
  connect();

  return () => {
    listening.abort();
    hangUp();
  };
}
