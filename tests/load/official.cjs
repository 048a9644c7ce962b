// Plays the bank game through Socket.IO's own client. It reads its plan from standard input, and
// writes one line when it is warm and another when it has finished.

const { readFileSync } = require("node:fs");
const process = require("node:process");
const { io } = require("socket.io-client");

const SEATS = [0, 1, 2, 3];
const { port, peer, tables, warmUp, moves } = JSON.parse(readFileSync(0, "utf8"));

function fail(reason) {
  throw new Error(JSON.stringify(reason));
}

function connect(namespace, auth) {
  const settings = { auth, transports: ["websocket"], forceNew: true, reconnection: false };
  const socket = io(`http://127.0.0.1:${port}${namespace}`, settings);
  socket.on("connect_error", ({ message }) => fail(message)).on("disconnect", fail);
  let wanted = null;
  const seat = {
    socket,
    version: -1,
    show(version) {
      seat.version = version;
      if (version >= wanted?.version) wanted.resolve();
    },
    showing: (version) =>
      seat.version >= version || new Promise((resolve) => wanted = { version, resolve }),
  };
  return seat;
}

function ourSeat({ table, tokens }, number) {
  const seat = connect("/", { table, token: tokens[number] });
  seat.socket.on("view", (view) => seat.show(view.version));
  seat.pay = async (id, payee) => {
    const command = { id, type: "pay", from: `seat:${number}`, to: `seat:${payee}`, amount: 1 };
    const answer = await seat.socket.emitWithAck("command", command);
    if (!answer.version) fail(answer);
  };
  return seat;
}

function peerSeat({ table }, number) {
  const seat = connect("/bank", {});
  const playerID = String(number);
  seat.socket.on("sync", (_match, { state }) => seat.show(state._stateID));
  seat.socket.on("update", (_match, state) => seat.show(state._stateID));
  seat.socket.emit("sync", table, playerID, null, SEATS.length);
  seat.pay = (_id, payee) => {
    const action = { type: "MAKE_MOVE", payload: { type: "pay", args: [payee, 1], playerID } };
    seat.socket.emit("update", action, seat.version, table, playerID);
  };
  return seat;
}

async function play(seats, first, count) {
  for (let move = first; move < first + count; move++) {
    const version = seats[0].version + 1;
    await seats[move % seats.length].pay(String(move), (move + 1) % seats.length);
    for (const seat of seats) await seat.showing(version);
  }
}

async function main() {
  const banks = tables.map(() => []);
  for (const [index, table] of tables.entries()) {
    for (const number of SEATS) {
      banks[index].push((peer ? peerSeat : ourSeat)(table, number));
      await banks[index][number].showing(0);
    }
  }
  await Promise.all(banks.map((seats) => play(seats, 0, warmUp)));
  console.log("warm");
  const [start, before] = [performance.now(), process.cpuUsage()];
  await Promise.all(banks.map((seats) => play(seats, warmUp, moves)));
  const { user, system } = process.cpuUsage(before);
  console.log(JSON.stringify([(performance.now() - start) / 1e3, (user + system) / 1e6]));
  process.exit();
}

main();
