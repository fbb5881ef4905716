/** A subscription over `graphql-transport-ws` that survives a bad network and a sleeping phone. */

import { language } from "../language.js";
import { SUBSCRIPTIONS } from "./documents.js";
import { Failure } from "./transport.js";

const HEARTBEAT_MS = 10_000;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 5000;

/**
 * @template {keyof typeof SUBSCRIPTIONS} Name
 * @param {string | null} token
 * @param {Name} name
 * @param {object} listener
 * @param {() => object} listener.variables Asked at each connection, so that it can resume from a cursor.
 * @param {(value: Api.Subscription[Name]) => void} listener.next
 * @param {(failure: Failure) => void} listener.failed It has ended, for a reason that waiting will not mend.
 * @param {(connected: boolean) => void} [listener.connected]
 * @returns {() => void} Ends it.
 */
export function subscribe(token, name, { variables, next, failed, connected }) {
  const ended = new AbortController();
  let hangUp = () => {};
  let wait = FIRST_WAIT_MS;

  function end() {
    ended.abort();
    hangUp();
  }

  function connectLater() {
    hangUp();
    connected?.(false);
    const timer = setTimeout(connect, wait * (1 + Math.random()));
    hangUp = () => clearTimeout(timer);
    wait = Math.min(2 * wait, LONGEST_WAIT_MS);
  }

  /** @param {Failure} failure */
  function interrupted(failure) {
    if (failure.passing || failure.code === "RESUME_REQUIRED") return connectLater();
    end();
    failed(failure);
  }

  function connect() {
    hangUp();
    const address = new URL("graphql", location.href).href.replace(/^http/, "ws");
    const socket = new WebSocket(address, "graphql-transport-ws");
    /** @param {object} message */
    const send = (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
    let heard = true;
    const heartbeat = setInterval(() => {
      if (!heard) return connectLater();
      heard = false;
      wait = FIRST_WAIT_MS;
      send({ type: "ping" });
    }, HEARTBEAT_MS);

    hangUp = () => {
      clearInterval(heartbeat);
      socket.onmessage = socket.onclose = null;
      // Closing a socket that has not opened yet is reported as an error.
      if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
      else socket.close();
    };
    socket.onclose = connectLater;
    socket.onopen = () =>
      send({ type: "connection_init", payload: { authorization: `Bearer ${token}`, language: language() } });
    socket.onmessage = ({ data }) => {
      heard = true;
      const { type, payload } = JSON.parse(data);
      if (type === "connection_ack") {
        send({
          type: "subscribe",
          id: name,
          payload: { query: SUBSCRIPTIONS[name], variables: variables() },
        });
        connected?.(true);
      } else if (type === "ping") send({ type: "pong" });
      else if (type === "error") interrupted(Failure.of(payload));
      else if (type === "next" && payload.errors) interrupted(Failure.of(payload.errors));
      else if (type === "next") next(payload.data[name]);
      else if (type === "complete") connectLater();
    };
  }

  // After a sleep the socket may look open and be dead. A new one costs less than finding out.
  document.addEventListener("visibilitychange", () => document.hidden || connect(), { signal: ended.signal });
  addEventListener("online", connect, { signal: ended.signal });
  addEventListener("offline", connectLater, { signal: ended.signal });
  connect();
  return end;
}
