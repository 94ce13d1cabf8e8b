// The warps of one SM over time: while one waits, its scheduler issues for another.
"use strict";

// The look of a wait, which the pipeline shares. Waits differ in thickness as well as in colour.
function waitStyle(reason) {
  return (
    {
      stall_global_memory: {look: "global", thickness: 0.7},
      stall_shared_memory: {look: "shared", thickness: 0.45},
      stall_barrier: {look: "barrier", thickness: 0.25},
    }[reason.key] ?? {look: "other", thickness: 0.12}
  );
}

const WAIT_LEGEND = [
  ["global", "waits for global memory (thick)"],
  ["shared", "shared memory"],
  ["barrier", "a barrier (thin)"],
  ["other", "its turn, a unit or anything else"],
];

{
  const [LEFT, RIGHT, TOP] = [150, WIDTH - 40, 4];

  // One path for each look, since there can be tens of thousands of boxes.
  class Boxes {
    paths = new Map();

    add(look, left, right, middle, height) {
      const [from, to] = [Math.max(left, LEFT), Math.min(right, RIGHT)];
      if (to > from)
        this.paths.set(
          look,
          `${this.paths.get(look) ?? ""}M${from.toFixed(2)} ${middle - height / 2}H${to.toFixed(2)}v${height}H${from.toFixed(2)}z`,
        );
    }

    draw() {
      const isIssue = ([look]) => look === "good" || look === "ink";
      return [...this.paths].sort((a, b) => isIssue(a) - isIssue(b)).map(([look, d]) => svg("path", {d, class: look}));
    }
  }

  function addIssue(boxes, look, issue, x, middle, height) {
    boxes.add(look, x(issue.cycle), Math.max(x(issue.cycle + 1), x(issue.cycle) + 0.7), middle, height * 0.9);
  }

  function addWarp(boxes, issues, x, middle, height) {
    for (const issue of issues) {
      const {look, thickness} = waitStyle(issue.reason);
      boxes.add(look, x(issue.waitCycle), x(issue.readyCycle), middle, height * thickness);
      boxes.add("other", x(issue.readyCycle), x(issue.cycle), middle, height * 0.12);
      addIssue(boxes, "good", issue, x, middle, height);
    }
  }

  function drawSpan(schedulers, first, end) {
    const x = linearScale(first, end, LEFT, RIGHT, 10);
    const height = Math.min(26, 420 / sum(schedulers, ({warps}) => warps.length + 1));
    const [boxes, names] = [new Boxes(), []];
    let [y, issued] = [TOP, 0];
    for (const {number, issues, warps} of schedulers) {
      const own = Math.max(height, 16);
      names.push(box(LEFT, y, RIGHT - LEFT, own, "panel"), label(0, y + own / 2, `scheduler ${number}`, "strong"));
      for (const issue of issues) addIssue(boxes, "ink", issue, x, y + own / 2, own);
      issued += sum(issues, ({cycle}) => cycle >= first && cycle < end);
      y += own + 2;
      for (const warp of warps) {
        const current = warp.findLast(({waitCycle}) => waitCycle <= first) ?? warp[0];
        if (height >= 11) names.push(label(12, y + height / 2, warpName(current), "small faint"));
        addWarp(boxes, warp, x, y + height / 2, height);
        y += height;
      }
      y += 8;
    }
    const verdict = `${counted(issued, "issue")} in ${counted(end - first, "cycle")}: ${percent(issued / (end - first) / schedulers.length)} of the cycles of ${schedulers.length > 1 ? "these schedulers" : "this scheduler"}.`;
    return [
      html("p.caption", verdict),
      diagram(WIDTH, y + 44, verdict, horizontalAxis(x, TOP, y, "cycle"), names, boxes.draw()),
    ];
  }

  function drawSchedulers(schedulers, first, end) {
    const spans = [end - first, ...[4000, 1000, 250, 60].filter((span) => 1.5 * span < end - first)];
    return choice(
      "Width",
      spans,
      (span) => counted(span, "cycle"),
      (span) => {
        const step = Math.ceil(span / 8);
        const startOf = (frame) => first + frame * step;
        return played({
          count: Math.ceil((end - first - span) / step) + 1,
          milliseconds: 400,
          nameOf: (frame) => `from cycle ${grouped(startOf(frame))}`,
          draw: (frame) => drawSpan(schedulers, startOf(frame), startOf(frame) + span),
        });
      },
      spans.findIndex((span) => span <= 6000),
    );
  }

  function draw({detail}) {
    if (!detail.issues.length) return empty("No issue was recorded.");
    const {sm, cycle: first} = detail.issues[0];
    const issues = detail.issues.filter((issue) => issue.sm === sm);
    const schedulers = groupsBy(issues, (issue) => issue.scheduler)
      .map((own) => ({number: own[0].scheduler, issues: own, warps: groupsBy(own, (issue) => issue.place)}))
      .sort((a, b) => a.number - b.number);
    const sets = schedulers.length > 1 ? [schedulers, ...schedulers.map((scheduler) => [scheduler])] : [schedulers];
    const nameOf = (set) => (set.length > 1 ? "all" : set[0].number);
    const isCrowded = sum(schedulers, ({warps}) => warps.length) > 16 && sets.length > 1;
    return [
      explanation(
        `The warps on SM ${sm}. A scheduler issues for any of its warps that is ready, so a wait costs nothing while another warp has work. A gap in a scheduler's row is latency that nothing hid.`,
      ),
      choice(
        "Scheduler",
        sets,
        nameOf,
        (set) => drawSchedulers(set, first, most(issues, ({cycle}) => cycle) + 1),
        isCrowded ? 1 : 0,
      ),
      legend([["good", "issues"], ...WAIT_LEGEND]),
      leftOut(detail.issuesLeftOut, "later issue", "--trace-cycles"),
    ];
  }

  views.push({id: "timeline", title: "Timeline", needs: ["detail", "timing"], draw});
}
