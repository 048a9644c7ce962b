// Times the next tap on a button. A change counts once the frame that holds it has been drawn.

((button) => {
  const live = document.getElementById("live");
  const { version } = live.dataset;
  const signs = "transform translate scale boxShadow outline opacity filter background".split(" ");
  const look = () => {
    const style = getComputedStyle(button);
    return signs.map((sign) => style[sign]).join();
  };
  const atRest = look();
  const when = (type) =>
    new Promise((resolve) =>
      addEventListener(type, (event) => resolve(event.timeStamp), { capture: true, once: true })
    );
  const drawn = (hasChanged) =>
    new Promise((resolve, reject) => {
      const giveUp = performance.now() + 10000;
      requestAnimationFrame(function check(now) {
        if (hasChanged()) {
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = () => resolve(performance.now());
          port2.postMessage(null);
        } else if (now > giveUp) reject(new Error("the tap changed nothing"));
        else requestAnimationFrame(check);
      });
    });
  const moved = () => live.dataset.version !== version;
  globalThis.tapTimes = Promise.all([
    when("pointerdown"),
    when("pointerup"),
    drawn(() => moved() || look() !== atRest),
    drawn(moved),
  ]).then(([down, up, acknowledged, changed]) => [acknowledged - down, changed - up]);
});
