import { deepStrictEqual as equal, notStrictEqual as differ } from "node:assert";
import { find, load, show, switchStorageOff, test } from "./page.js";

show(`<p id="sending" hidden data-sent="Sent" data-refused="Refused">Sending</p>
  <template id="unsent"><section class="unsent"><b></b>
    <button value="forget"></button><button value="send"></button></section></template>
  <div id="toasts"></div>`);
const { outbox, remindOfWaiting } = await load("outbox");

const URL = "/tables/one/commands";
const MINUTE = 60_000;
const realTimeout = setTimeout;

/** The scripts' timers, which ring only when the test says that their time has passed. */
const timers = new Set();
globalThis.setTimeout = (ring, delay) => {
  const timer = { ring, delay };
  timers.add(timer);
  return timer;
};
globalThis.clearTimeout = (timer) => timers.delete(timer);

const quiet = () => new Promise((resolve) => realTimeout(resolve));

async function pass(delay) {
  for (const timer of [...timers].filter((timer) => timer.delay <= delay)) {
    timers.delete(timer);
    timer.ring();
  }
  await quiet();
}

/** A page that has just opened. Its requests wait until the test answers or drops them. */
function open(url = URL) {
  const [requests, caughtUp] = [[], []];
  timers.clear();
  find("#sending").hidden = true;
  find("#toasts").replaceChildren();
  globalThis.fetch = (_, { body, signal }) =>
    new Promise((resolve, reject) => {
      signal.addEventListener("abort", reject);
      const then = (act) => (...values) => (act(...values), quiet());
      requests.push({
        command: JSON.parse(body),
        answer: then((body, status = 200) =>
          resolve({ ok: status === 200, status, json: () => Promise.resolve(body) })
        ),
        drop: then(reject),
      });
    });
  const types = () => requests.map(({ command }) => command.type);
  return { requests, caughtUp, types, send: outbox(url, (version) => caughtUp.push(version)) };
}

/** Leaves a command unanswered, some time ago, on a page that then closes. */
async function leave(type, minutesAgo) {
  const [now, { send, requests }] = [Date.now, open()];
  Date.now = () => now() - minutesAgo * MINUTE;
  send({ type }, `Label of ${type}`);
  Date.now = now;
  await quiet();
  return requests[0].command;
}

const toast = () => find("#toasts").textContent;
const kept = () => Object.keys(localStorage).length;

test("commands go one at a time, in order, each with its own id and answer", async () => {
  const { send, requests, types } = open();
  const answers = [send({ type: "pay" }, "Pay"), send({ type: "undo" }, "Undo")];
  await quiet();
  equal([types(), kept()], [["pay"], 2]);
  await requests[0].answer({ error: "too_poor" }, 409);
  await requests[1].answer({ version: 5 });
  differ(requests[0].command.id, requests[1].command.id);
  equal(await Promise.all(answers), [
    { ok: false, body: { error: "too_poor" } },
    { ok: true, body: { version: 5 } },
  ]);
  equal([types(), kept()], [["pay", "undo"], 0]);
});

const FAILURES = {
  "the link drops": (request) => request.drop(),
  "no answer comes": () => pass(6000),
  "the database is away": (request) => request.answer({ error: "database_away" }, 503),
};
for (const [name, fail] of Object.entries(FAILURES)) {
  test(`when ${name}, the page says so and tries again under the same id`, async () => {
    const { send, requests } = open();
    const answer = send({ type: "pay" }, "Pay");
    await quiet();
    await fail(requests[0]);
    equal([requests.length, find("#sending").hidden, toast(), kept()], [1, false, "Sending", 1]);
    await pass(1000);
    equal(requests[1].command, requests[0].command);
    await requests[1].answer({ version: 5 });
    equal([(await answer).ok, find("#sending").hidden, kept()], [true, true, 0]);
  });
}

test("another tap is explained only while something is waiting", async () => {
  const { send, requests } = open();
  remindOfWaiting();
  equal(toast(), "");
  send({ type: "pay" });
  await quiet();
  await requests[0].drop();
  await pass(5000);
  equal(toast(), "");
  remindOfWaiting();
  equal(toast(), "Sending");
});

test("the next page sends what was left, oldest first, and tells each outcome", async () => {
  await leave("second", 1);
  await leave("first", 9);
  const { requests, types, caughtUp } = open();
  await quiet();
  await requests[0].answer({ version: 7 });
  equal(toast(), "Sent · Label of first");
  await requests[1].answer({ message: "Too late" }, 409);
  equal(toast(), "Refused · Label of second · Too late");
  equal([types(), caughtUp, kept()], [["first", "second"], [7], 0]);
});

for (const choice of ["send", "forget"]) {
  test(`after ten minutes a command waits for its sender, who may ${choice} it`, async () => {
    const command = await leave("pay", 11);
    const { requests } = open();
    await quiet();
    equal([requests, find(".unsent b").textContent.split(" · ")[0]], [[], "Label of pay"]);
    find(`.unsent [value=${choice}]`).click();
    await quiet();
    await requests[0]?.answer({ version: 7 });
    equal(requests.map((one) => one.command), choice === "send" ? [command] : []);
    equal([Boolean(find(".unsent")), kept()], [false, 0]);
  });
}

test("a command is left for its own table alone, and only if it has a label", async () => {
  await leave("pay", 0);
  const { send, types } = open("/tables/two/commands");
  send({ type: "configure" });
  await quiet();
  equal([types(), kept()], [["configure"], 1]);
});

test("with storage switched off, commands still go", async () => {
  switchStorageOff();
  const { send, requests } = open();
  const answer = send({ type: "pay" }, "Pay");
  await quiet();
  await requests[0].answer({ version: 5 });
  equal((await answer).body, { version: 5 });
});
