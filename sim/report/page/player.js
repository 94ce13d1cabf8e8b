// Step and play controls. A view has one player at most, which the arrow keys and the space bar drive.
"use strict";

class Player {
  static current = null;

  // `draw(frame)` returns what to show for a frame from 0 to `count` - 1.
  constructor({count, draw, start = 0, milliseconds = 700, nameOf = (frame) => `${frame + 1} of ${grouped(count)}`}) {
    Player.current?.pause();
    Player.current = this;
    Object.assign(this, {count, draw, milliseconds, nameOf});
    this.stage = html("div");
    this.position = html("output", {"aria-live": "off"});
    this.slider = html("input", {
      type: "range",
      max: count - 1,
      "aria-label": "Position",
      oninput: () => this.seek(Number(this.slider.value)),
    });
    this.playButton = html("button.play", {onclick: () => this.toggle()}, "Play");
    this.controls = html(
      "div.player",
      html("button.back", {onclick: () => this.seek(this.frame - 1)}, "Back"),
      this.playButton,
      html("button.step", {onclick: () => this.seek(this.frame + 1)}, "Step"),
      this.slider,
      this.position,
    );
    this.show(start);
  }

  show(frame) {
    this.frame = Math.max(0, Math.min(frame, this.count - 1));
    this.slider.value = this.frame;
    this.position.textContent = this.nameOf(this.frame);
    replace(this.stage, this.draw(this.frame));
  }

  seek(frame) {
    this.pause();
    this.show(frame);
  }

  toggle() {
    if (this.timer) return this.pause();
    if (this.frame === this.count - 1) this.show(0);
    this.playButton.textContent = "Pause";
    this.timer = setInterval(() => {
      this.show(this.frame + 1);
      if (this.frame === this.count - 1) this.pause();
    }, this.milliseconds);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    this.playButton.textContent = "Play";
  }
}

function played(options) {
  const player = new Player(options);
  return [player.controls, player.stage];
}

// The first of `size` rows to show, such that the current one stays near the middle.
function windowStart(current, size, count) {
  return Math.max(0, Math.min(current - Math.floor(size / 2), count - size));
}
