// Two launches side by side, and a list of all.
"use strict";
{
  const measureOf = (launch, name) => launch.measures.find((measure) => measure.name === name);

  function verdict(first, second) {
    if (first.findings.length || second.findings.length)
      return "One of them has errors, so their times do not compare.";
    const [before, after] = [first, second].map((launch) => measureOf(launch, "Kernel microseconds").value);
    if (!before || !after) return "Without timing, only the counts compare.";
    const factor = Math.max(before / after, after / before).toFixed(2);
    return factor === "1.00"
      ? "Both kernels take the same time."
      : `B's kernel is ${factor} times as ${after < before ? "fast" : "slow"} as A's.`;
  }

  function drawSide(title, launch) {
    return html(
      "section",
      launch.isTimed && [html("h2", `What ${title}'s schedulers did`), schedulerCycles(launch)],
      adviceCards(launch),
    );
  }

  function drawPair(first, second) {
    const rows = first.measures
      .map((a, index) => [a, second.measures[index]])
      .filter(([a, b]) => a.value || b.value)
      .map(([a, b]) => {
        const highest = Math.max(a.value, b.value);
        const change =
          a.text === b.text ? "same" : a.value && b.value ? html("strong", `×${rounded(b.value / a.value)}`) : "";
        return [a.name, a.text, bar(a.value / highest), b.text, bar(b.value / highest), change];
      });
    return [
      html("p.caption", html("strong", verdict(first, second))),
      table(["", "A", "", "B", "", "B against A"], rows),
      html("div.columns", drawSide("A", first), drawSide("B", second)),
    ];
  }

  function drawList() {
    const names = ["Cycles", "PTX instructions", "Occupancy", "SIMT efficiency", "Moved bytes used", "Bank conflicts"];
    return [
      html("h2", "All launches"),
      table(
        ["", ...names],
        launches.map((launch) => [
          [
            html("a", {href: `#summary/${launch.number}`}, launchName(launch)),
            launch.findings.length > 0 && html("strong", " with errors"),
          ],
          ...names.map((name) => measureOf(launch, name).text),
        ]),
      ),
      report.launchesLeftOut > 0 && html("p.note", `Left out: ${grouped(report.launchesLeftOut)} later launches.`),
    ];
  }

  function draw(launch) {
    const chosen = [0, Math.max(launches.indexOf(launch), 1)];
    const body = html("div");
    const show = () => replace(body, drawPair(launches[chosen[0]], launches[chosen[1]]));
    const choosers = ["A", "B"].map((title, side) =>
      chooser(title, launches.map(launchName), chosen[side], (index) => {
        chosen[side] = index;
        show();
      }),
    );
    return [choosers, show(), drawList()];
  }

  views.push({id: "comparison", title: "Compare", needs: ["several"], draw});
}
