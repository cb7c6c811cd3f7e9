import { notify } from "./dom";
import type { Action, Messages } from "./protocol";

const RETRY_MILLISECONDS = 1000;
const LOST = "fragmind is not answering; trying again…";

/** The socket to fragmind, which is opened again whenever it closes. */
export class Connection {
  private readonly listeners = new EventTarget();
  private socket = this.open(false);

  on<Type extends keyof Messages>(type: Type, listener: (message: Messages[Type]) => void): void {
    this.listeners.addEventListener(type, (event) => listener((event as CustomEvent<Messages[Type]>).detail));
  }

  get isOpen(): boolean {
    return this.socket.readyState === WebSocket.OPEN;
  }

  send(action: Action): void {
    if (this.isOpen) this.socket.send(JSON.stringify(action));
  }

  private dispatch(message: { type: string } & Record<string, unknown>): void {
    this.listeners.dispatchEvent(new CustomEvent(message.type, { detail: message }));
  }

  private open(isRetry: boolean): WebSocket {
    const socket = new WebSocket(new URL("stream", location.href.replace(/^http/, "ws")));
    socket.onmessage = ({ data }: MessageEvent<string>) => this.dispatch(JSON.parse(data) as { type: string });
    socket.onopen = () => {
      if (isRetry) notify("");
      this.dispatch({ type: "event", kind: "rewind" });
    };
    socket.onclose = () => {
      this.dispatch({ type: "seat", seat: null });
      this.dispatch({ type: "disconnected" });
      notify(LOST, true);
      setTimeout(() => (this.socket = this.open(true)), RETRY_MILLISECONDS);
    };
    return socket;
  }
}
