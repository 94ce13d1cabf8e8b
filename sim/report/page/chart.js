// Scales and axes. A scale maps a value to a coordinate, and knows the round values to mark.
"use strict";

function linearScale(low, high, from, to, tickCount = 6) {
  const span = Math.max(high - low, 1);
  const power = 10 ** Math.floor(Math.log10(span / tickCount));
  const step = Math.max(
    1,
    [1, 2, 5, 10].map((factor) => factor * power).find((size) => span / size <= tickCount),
  );
  const first = Math.ceil(low / step);
  const ticks = range(Math.floor(high / step) - first + 1).map((index) => (first + index) * step);
  return Object.assign((value) => from + ((value - low) / span) * (to - from), {ticks, from, to});
}

// It is widened to whole powers of ten.
function logScale(low, high, from, to) {
  const [first, last] = [Math.floor(Math.log10(low)), Math.ceil(Math.log10(high))];
  const every = Math.ceil((last - first) / 7);
  const ticks = range(last - first + 1)
    .filter((index) => index % every === 0)
    .map((index) => 10 ** (first + index));
  const place = (value) => from + ((Math.log10(value) - first) / (last - first)) * (to - from);
  return Object.assign(place, {ticks, from, to, low: 10 ** first, high: 10 ** last});
}

const tickText = (value) => (value >= 1 ? grouped(value) : value.toFixed(value && -Math.round(Math.log10(value))));

// Rules from `top` to `bottom`, with their values and a title below.
function horizontalAxis(scale, top, bottom, title) {
  return [
    scale.ticks.map((tick) => [
      line(scale(tick), top, scale(tick), bottom, "grid"),
      label(scale(tick), bottom + 12, tickText(tick), "middle faint"),
    ]),
    label((scale.from + scale.to) / 2, bottom + 32, title, "middle"),
  ];
}

function verticalAxis(scale, left, right, title) {
  return [
    scale.ticks.map((tick) => [
      line(left, scale(tick), right, scale(tick), "grid"),
      label(left - 6, scale(tick), tickText(tick), "end faint"),
    ]),
    label(4, scale.to - 20, title),
  ];
}

function curve(points) {
  return svg("polyline", {points: points.join(" "), class: "curve"});
}
