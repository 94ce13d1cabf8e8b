// One warp's operations, cycle by cycle: issue, operand collection, execution and write-back.
"use strict";
{
  const [ROWS, ROW_HEIGHT, TOP, LEFT, CELL, FOLD_WIDTH, LONGEST_UNFOLDED] = [14, 28, 26, 230, 22, 46, 4];

  const lastCycle = (issue) => issue.cycle + Math.max(issue.resultDelay, issue.executeDelay);

  // A column is a cycle, or many in which nothing starts or ends.
  function columnsOf(issues) {
    const eventful = issues.flatMap((issue) => [
      ...range(issue.executeDelay + 1).map((delay) => issue.cycle + delay),
      lastCycle(issue),
    ]);
    const cycles = [...new Set(eventful)].sort((a, b) => a - b);
    const columns = [];
    let x = LEFT;
    const add = (cycle, count) => {
      columns.push({cycle, count, x, width: count > 1 ? FOLD_WIDTH : CELL});
      x += columns.at(-1).width;
    };
    cycles.forEach((cycle, index) => {
      const quiet = index ? cycle - cycles[index - 1] - 1 : 0;
      if (quiet > LONGEST_UNFOLDED) add(cycle - quiet, quiet);
      else for (const back of range(quiet)) add(cycle - quiet + back, 1);
      add(cycle, 1);
    });
    return columns.filter((column) => column.x + column.width <= WIDTH);
  }

  // Returns [look, letter], or nothing outside the operation's life.
  function stageAt(issue, cycle) {
    const delay = cycle - issue.cycle;
    if (delay === 0) return ["good", "I"];
    if (delay < 0 || cycle > lastCycle(issue)) return null;
    if (issue.resultDelay && delay === issue.resultDelay) return ["ink", delay <= issue.executeDelay ? "EW" : "W"];
    const banks = issue.reads.filter(([, , readDelay]) => readDelay === delay).map(([, bank]) => bank);
    if (banks.length) return [delay > 1 ? "bad-soft" : "good-soft", banks.sort().join("")];
    return delay < issue.executeDelay ? ["blank", "·"] : ["blank", "E"];
  }

  function drawCell(issue, {cycle, x, width}, y) {
    if (cycle >= issue.waitCycle && cycle < issue.cycle) {
      const {look, thickness} = cycle < issue.readyCycle ? waitStyle(issue.reason) : {look: "other", thickness: 0.12};
      return box(x, y + (ROW_HEIGHT * (1 - thickness)) / 2, width, ROW_HEIGHT * thickness, look);
    }
    const [look, letter] = stageAt(issue, cycle) ?? [];
    return (
      look && [
        box(x + 0.5, y + 3, width - 1, ROW_HEIGHT - 6, look),
        label(
          x + width / 2,
          y + ROW_HEIGHT / 2,
          letter,
          `middle small ${{good: "on-colour strong", ink: "on-colour strong", blank: "faint"}[look] ?? ""}`,
        ),
      ]
    );
  }

  function caption(issue) {
    const [waited, queued] = [issue.readyCycle - issue.waitCycle, issue.readyFor];
    const reads = issue.reads.map(([register, bank, delay]) => `R${register} from bank ${bank} at +${delay}`);
    return [
      html("strong", `${issue.name} issues in cycle ${grouped(issue.cycle)}. `),
      waited > 0 &&
        `It waited ${counted(waited, "cycle")} (${issue.reason.stall}${issue.producer ? `: ${issue.producer.name} of line ${issue.producer.instruction.line.number}` : ""}). `,
      queued > 0 && `It was ready ${counted(queued, "cycle")} before its unit or its turn came. `,
      reads.length > 0 && `It reads ${reads.join(", ")}. `,
      issue.resultDelay > 0 && `Its result is ready at +${grouped(issue.resultDelay)}.`,
    ];
  }

  // The rows begin early enough to show what led up to the current one, yet keep it within the page.
  function visibleRows(issues, current) {
    for (let first = Math.max(0, current - ROWS / 2); ; first++) {
      const rows = issues.slice(first, first + ROWS);
      const columns = columnsOf(rows);
      if (first === current || columns.at(-1).cycle >= issues[current].cycle + issues[current].executeDelay)
        return {rows, columns};
    }
  }

  function drawFrame(issues, current) {
    const {rows, columns} = visibleRows(issues, current);
    const bottom = TOP + Math.min(ROWS, issues.length) * ROW_HEIGHT;
    const heads = columns.map(({cycle, count, x, width}, index) => {
      if (count > 1)
        return [
          box(x, TOP, width, bottom - TOP, "panel"),
          label(x + width / 2, bottom + 10, `…${count}…`, "middle small faint"),
        ];
      return index % 3 === 0 && [line(x, TOP - 6, x, bottom, "grid"), label(x, 10, grouped(cycle), "small faint")];
    });
    const drawRow = (issue, index) => {
      const y = TOP + index * ROW_HEIGHT;
      return [
        label(38, y + ROW_HEIGHT / 2, issue.instruction.line.number, "end faint code"),
        label(48, y + ROW_HEIGHT / 2, clipped(issue.name, 22), "code"),
        columns.map((column) => drawCell(issue, column, y)),
        issue === issues[current] && box(1, y, WIDTH - 2, ROW_HEIGHT, "frame"),
      ];
    };
    return [
      diagram(
        WIDTH,
        bottom + 22,
        "The stages of each operation",
        label(38, 10, "line", "end faint small"),
        heads,
        rows.map(drawRow),
      ),
      html("p.caption", caption(issues[current])),
      html("p", html("code", lineName(issues[current].instruction.line, 110))),
    ];
  }

  function draw({detail}) {
    const warps = groupsBy(detail.issues, warpName);
    if (!warps.length) return empty("No issue was recorded.");
    return [
      explanation(
        "The machine operations of one warp. Each issues, collects its operands from the register banks, one from each bank in a cycle, executes, and writes its result back.",
      ),
      choice(
        "Warp",
        warps,
        ([issue]) => warpName(issue),
        (issues) => played({count: issues.length, draw: (index) => drawFrame(issues, index)}),
      ),
      legend([
        ["good", "I issue"],
        ["good-soft", "banks read"],
        ["bad-soft", "banks read late"],
        ["blank", "E execute"],
        ["ink", "W write back"],
        ...WAIT_LEGEND,
      ]),
      leftOut(detail.issuesLeftOut, "later issue", "--trace-cycles"),
    ];
  }

  views.push({id: "pipeline", title: "Pipeline", needs: ["detail", "timing"], draw});
}
