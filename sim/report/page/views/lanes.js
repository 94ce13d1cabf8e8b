// One warp's lanes over time: a row for each source line that it runs, and for each split and rejoin.
"use strict";
{
  const [ROWS, ROW_HEIGHT, TOP, CELL, LEFT] = [20, 22, 24, 18, WIDTH - 32 * 18 - 50];

  // A run is cut where its source line changes, and rows of the same line and lanes are joined.
  function addRun(rows, step, live, instructions) {
    for (const {line: source} of instructions.slice(step.instruction, step.instruction + step.count)) {
      const last = rows.at(-1);
      if (last?.kind === "run" && last.source === source && last.mask === step.mask) last.count++;
      else rows.push({...step, source, live, count: 1});
    }
  }

  function rowsOfWarp(warp, instructions) {
    const rows = [];
    let live = warp.lanes;
    for (const step of warp.steps) {
      if (step.kind === "run") addRun(rows, step, live, instructions);
      else rows.push({...step, source: instructions[step.instruction]?.line, live});
      if (step.kind === "exit") live &= ~step.mask;
    }
    return rows;
  }

  function eventText({kind, mask, paths}) {
    if (kind === "split") return `split: ${paths.map(([, side]) => lanesOf(side).length).join(" + ")} lanes`;
    return `${kind}: ${counted(lanesOf(mask).length, "lane")}`;
  }

  function cells(row, y) {
    return range(WARP_SIZE).map((lane) => {
      const x = LEFT + lane * CELL;
      if (row.kind === "run")
        return box(
          x + 1,
          y + 2,
          CELL - 2,
          ROW_HEIGHT - 4,
          hasLane(row.mask, lane) ? "good" : hasLane(row.live, lane) ? "waste" : "panel",
        );
      if (!hasLane(row.mask, lane)) return null;
      const side = row.paths.findIndex(([, mask]) => hasLane(mask, lane));
      const mark = {split: String.fromCharCode(97 + side), rejoin: "∨", barrier: "═", exit: "×"}[row.kind];
      return label(x + CELL / 2, y + ROW_HEIGHT / 2, mark, "middle code");
    });
  }

  function drawRow(row, y, isCurrent, isAhead) {
    const [middle, indent] = [y + ROW_HEIGHT / 2, Math.min(row.depth, 8)];
    return svg(
      "g",
      {class: isAhead ? "ahead" : ""},
      range(indent).map((level) => line(52 + 16 * level, y, 52 + 16 * level, y + ROW_HEIGHT, "link")),
      row.kind === "run"
        ? [
            label(38, middle, row.source.number, "end faint code"),
            label(48 + 16 * indent, middle, clipped(row.source.text, 65 - 2 * indent), "code"),
            label(WIDTH - 12, middle, row.count, "end faint"),
          ]
        : label(48 + 16 * indent, middle, eventText(row), `strong ${row.kind === "split" ? "warning" : "faint"}`),
      cells(row, y),
      isCurrent && box(1, y, WIDTH - 2, ROW_HEIGHT, "frame"),
    );
  }

  function caption(row, {gpu, detail}) {
    const placeOf = (index) => (index < 0 ? "the end" : `line ${detail.instructions[index].line.number}`);
    const paths = row.paths.map(([index, mask]) => `lanes ${laneList(mask)} at ${placeOf(index)}`).join("; ");
    const lanes = `Lanes ${laneList(row.mask)}`;
    return {
      run: `${lanes} run ${counted(row.count, "instruction")}.${paths && ` ${gpu.hasStack ? "The stack, from its bottom" : "Waiting"}: ${paths}.`}`,
      split: `The lanes disagree at a branch, and go on one side after the other: ${paths}.`,
      rejoin: `${lanes} are together again.`,
      barrier: "The warp waits at a barrier for the rest of its block.",
      exit: `${lanes} end.`,
    }[row.kind];
  }

  function drawWarp(warp, launch) {
    const rows = rowsOfWarp(warp, launch.detail.instructions);
    if (!rows.length) return empty("This warp ran nothing within the recorded window.");
    const runs = rows.filter((row) => row.kind === "run");
    const lost = sum(runs, (row) => row.count * lanesOf(row.live & ~row.mask).length);
    const drawFrame = (current) => {
      const first = windowStart(current, ROWS, rows.length);
      const text = caption(rows[current], launch);
      const isPlaying = Boolean(Player.current.timer);
      return [
        html("p.caption", clipped(text, 260)),
        diagram(
          WIDTH,
          TOP + Math.min(ROWS, rows.length) * ROW_HEIGHT + 2,
          text,
          label(LEFT - 8, 12, "lane", "end faint"),
          label(WIDTH - 4, 12, "instr.", "end faint small"),
          range(WARP_SIZE).map((lane) => label(LEFT + (lane + 0.5) * CELL, 12, lane, "middle faint small")),
          rows
            .slice(first, first + ROWS)
            .map((row, index) =>
              drawRow(row, TOP + index * ROW_HEIGHT, first + index === current, isPlaying && first + index > current),
            ),
        ),
      ];
    };
    return [
      played({
        count: rows.length,
        start: Math.max(
          rows.findIndex((row) => row.kind === "split"),
          0,
        ),
        draw: drawFrame,
      }),
      legend([
        ["good", "runs"],
        [
          "waste",
          `waits for other lanes: ${grouped(lost)} of ${grouped(WARP_SIZE * sum(runs, (row) => row.count))} slots`,
        ],
        ["panel", "has no thread, or has ended"],
      ]),
      warp.startsLate > 0 && html("p.note", "This warp is shown from its first split on."),
      warp.stepsLeftOut > 0 && html("p.note", `Left out: ${counted(warp.stepsLeftOut, "later step")}.`),
    ];
  }

  function draw(launch) {
    const {warps} = launch.detail;
    if (!warps.length) return empty("No warp was recorded.");
    const nameOf = (warp) => `${warpName(warp)}${warp.hasSplit ? " (diverges)" : ""}`;
    return [
      explanation(
        "A warp issues one instruction for its 32 lanes. Where they disagree at a branch, each side runs while the other waits. Time goes down.",
      ),
      choice(
        "Warp",
        warps,
        nameOf,
        (warp) => drawWarp(warp, launch),
        indexOfMost(warps, (warp) => warp.hasSplit),
      ),
    ];
  }

  views.push({id: "lanes", title: "Lanes", needs: ["detail"], draw});
}
