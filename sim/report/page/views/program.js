// The copies and kernels of a whole program, with a row for each stream or queue.
"use strict";
if (report.program) {
  const {timeline, leftOut, findings} = report.program;
  const [LEFT, ROW] = [200, 36];
  const rowName = (activity) => (activity.device ? `${activity.queue}, device ${activity.device}` : activity.queue);
  const microseconds = (nanoseconds) => `${(nanoseconds / 1000).toFixed(1)} µs`;
  const look = (activity) => (activity.kind === "kernel" ? "good" : activity.kind === "to-host" ? "shared" : "global");

  function draw() {
    const rows = [...new Set(timeline.map(rowName))];
    const end = Math.max(1, ...timeline.map((activity) => activity.end_ns));
    const x = (nanoseconds) => LEFT + ((WIDTH - LEFT) * nanoseconds) / end;
    const bars = timeline.map((activity) =>
      box(x(activity.start_ns), rows.indexOf(rowName(activity)) * ROW, Math.max(x(activity.end_ns) - x(activity.start_ns), 1),
        ROW - 8, look(activity), `${activity.name}: ${microseconds(activity.end_ns - activity.start_ns)}`));
    return [
      html("p", `The program's copies and kernels over ${microseconds(end)} of simulated time.`,
        leftOut ? ` The last ${leftOut} are left out.` : ""),
      diagram(WIDTH, rows.length * ROW, "Copies and kernels on each stream",
        rows.map((name, row) => label(0, row * ROW + ROW / 2, name)), bars),
      legend([["good", "kernel"], ["global", "copy to or on the device, or fill"], ["shared", "copy to the host"]]),
      findings.map((message) => html("p", `Race: ${message}`)),
    ];
  }

  views.push({id: "program", title: "Program", needs: [], draw});
}
