// Steps a map through time. Reports carry it in their page, and the app imports it.
(() => {
  const FRAME_MS = 1200;
  let playing;

  const show = (slider) => {
    const now = slider.valueAsNumber;
    for (const part of slider.closest(".world").querySelectorAll("[data-from]"))
      part.classList.toggle("off", now < Number(part.dataset.from) || now >= Number(part.dataset.to));
  };
  const step = (slider, by) => {
    slider.valueAsNumber += by;
    show(slider);
  };
  const stop = () => {
    if (!playing) return;
    clearInterval(playing.timer);
    playing.button.textContent = "Play";
    playing = undefined;
  };
  const play = (slider, button) => {
    if (slider.value === slider.max) step(slider, -slider.valueAsNumber);
    const next = () => (slider.isConnected && slider.value !== slider.max ? step(slider, 1) : stop());
    playing = { button, timer: setInterval(next, FRAME_MS) };
    button.textContent = "Pause";
  };

  document.addEventListener("input", ({ target }) => {
    if (!target.matches(".world .slider input")) return;
    stop();
    show(target);
  });
  document.addEventListener("click", ({ target }) => {
    const button = target.closest(".world .slider button");
    if (!button) return;
    const [slider, wasPlaying] = [button.parentElement.querySelector("input"), playing?.button === button];
    stop();
    if (button.dataset.step) step(slider, Number(button.dataset.step));
    else if (!wasPlaying) play(slider, button);
  });
})();
