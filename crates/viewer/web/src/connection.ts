/** The socket to fragmind, which is opened again whenever it closes. */
import { notify, notifyProblem } from "./dom";
import type { Action, Messages } from "./protocol";

const RETRY_MILLISECONDS = 1000;
const CONNECTION_LOST = "fragmind is not answering; trying again…";

type AnyMessage = { type: string } & Record<string, unknown>;

export class Connection {
  private readonly listeners = new EventTarget();
  private socket = this.open(false);

  on<Type extends keyof Messages>(type: Type, listener: (message: Messages[Type]) => void): void {
    this.listeners.addEventListener(type, (event) => {
      listener((event as CustomEvent<Messages[Type]>).detail);
    });
  }

  get isOpen(): boolean {
    return this.socket.readyState === WebSocket.OPEN;
  }

  /** Sends an action. It is dropped while the socket is closed. */
  send(action: Action): void {
    if (this.isOpen) this.socket.send(JSON.stringify(action));
  }

  private dispatch(message: AnyMessage): void {
    this.listeners.dispatchEvent(new CustomEvent(message.type, { detail: message }));
  }

  private open(isRetry: boolean): WebSocket {
    const socket = new WebSocket(new URL("stream", location.href.replace(/^http/, "ws")));
    socket.onmessage = ({ data }: MessageEvent<string>) =>
      this.dispatch(JSON.parse(data) as AnyMessage);
    socket.onopen = () => {
      if (isRetry) notify("");
      // A new socket is sent the recent events again, so the page must forget those that it has.
      this.dispatch({ type: "event", kind: "rewind" });
    };
    socket.onclose = () => {
      this.dispatch({ type: "seat", seat: null });
      this.dispatch({ type: "disconnected" });
      notifyProblem(CONNECTION_LOST);
      setTimeout(() => this.reconnect(), RETRY_MILLISECONDS);
    };
    return socket;
  }

  private reconnect(): void {
    this.socket = this.open(true);
  }
}
