// What limits the blocks on an SM, and the occupancy for other block sizes, registers and shared memory.
"use strict";
{
  const describe = ({blocks, warps, limit}) =>
    `${counted(blocks, "block")}, ${counted(warps, "warp")}, limited by ${limit}`;

  function drawCurve({title, value, steps}, maxWarps) {
    const x = linearScale(0, steps.at(-1).last, 44, 380, 4);
    const y = linearScale(0, maxWarps, 240, 36);
    const own = steps.find(({last}) => value <= last) ?? steps.at(-1);
    const spanOf = ({first, last}) => `${grouped(first)} to ${grouped(last)}`;
    return html(
      "section",
      diagram(
        400,
        285,
        `Occupancy against ${title.toLowerCase()}`,
        horizontalAxis(x, y.to, y.from, `${title} (here ${grouped(value)})`),
        verticalAxis(y, x.from, x.to, "Warps on an SM"),
        curve(
          steps.flatMap(({first, last, warps}) => [
            [x(Math.max(first - 1, 0)), y(warps)],
            [x(last), y(warps)],
          ]),
        ),
        svg("circle", {cx: x(value), cy: y(own.warps), r: 6, class: "bad"}),
      ),
      html(
        "details",
        html("summary", "As a table"),
        table(
          null,
          steps.map((step) => [spanOf(step), html("td.words", describe(step))]),
        ),
      ),
    );
  }

  function draw({detail, figures, gpu, grid}) {
    const {resident_blocks: blocks, resident_warps: warps} = figures;
    const highest = most(detail.limits, (limit) => limit.blocks);
    const [gridBlocks, room] = [grid[0] * grid[1] * grid[2], blocks * gpu.smCount];
    return [
      explanation(
        "An SM takes blocks until one resource runs out. More resident warps hide more latency, though only up to the point where the schedulers are busy. The dots mark this launch.",
      ),
      html(
        "p.caption",
        html("strong", `${warps} of ${gpu.maxWarps} warps fit an SM, ${percent(warps / gpu.maxWarps)}`),
        `, in ${counted(blocks, "block")}. `,
        gridBlocks < room && `The grid fills only ${grouped(gridBlocks)} of the card's ${grouped(room)} places.`,
      ),
      html(
        "div.columns",
        detail.curves.map((own) => drawCurve(own, gpu.maxWarps)),
      ),
      html("h2", "Blocks that each resource allows"),
      table(
        null,
        detail.limits.map((limit) => [
          limit.name,
          bar(limit.blocks / highest),
          grouped(limit.blocks),
          html("td.words", limit.blocks === blocks && html("strong", "the limit")),
        ]),
      ),
    ];
  }

  views.push({id: "occupancy", title: "Occupancy", needs: ["detail"], draw});
}
