// Just enough of Socket.IO to receive events over its WebSocket transport.

const OPEN = "0";
const PING = "2";
const PONG = "3";
const CONNECT = "40";
const EVENT = "42";
const ENDINGS = ["1", "41", "44"];
const HANDSHAKE_MS = 5000;

/** Returns a function that closes the socket. `onClose` is called once, however it ends. */
export function openSocket(auth, { onEvent, onClose }) {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  const socket = new WebSocket(`${scheme}://${location.host}/socket.io/?EIO=4&transport=websocket`);
  let patience = HANDSHAKE_MS;
  let watchdog = setTimeout(close, patience);

  function close() {
    clearTimeout(watchdog);
    if (!socket.onclose) return;
    socket.onclose = socket.onmessage = null;
    socket.close();
    onClose();
  }

  socket.onclose = close;
  socket.onmessage = ({ data }) => {
    if (data.startsWith(OPEN)) {
      patience = 2 * JSON.parse(data.slice(OPEN.length)).pingInterval;
      socket.send(CONNECT + JSON.stringify(auth));
    } else if (data === PING) {
      socket.send(PONG);
    } else if (data.startsWith(EVENT)) {
      onEvent(...JSON.parse(data.slice(EVENT.length)));
    } else if (ENDINGS.some((ending) => data.startsWith(ending))) {
      return close();
    }
    // A link that died without a word shows only by the pings that stop.
    clearTimeout(watchdog);
    watchdog = setTimeout(close, patience);
  };
  return close;
}
