// The launch at a glance: its main figures, its place under the roofline, and why its warps waited.
"use strict";

// The comparison shows this too.
function schedulerCycles({figures}) {
  const uses = [{meaning: "Issuing an operation", key: "machine_instructions"}, ...stalls]
    .map(({meaning, key}) => ({meaning, share: figures[key] / figures.scheduler_cycles}))
    .filter(({share}) => share >= 0.005)
    .sort((a, b) => b.share - a.share);
  return table(
    null,
    uses.map(({meaning, share}) => [meaning, bar(share), percent(share)]),
  );
}

{
  function tile(title, value, note, share) {
    return html("div.tile", title, html("strong", value), share !== undefined && bar(share), html("small", note));
  }

  const gauge = (title, share, note) => tile(title, percent(share), note, share);

  function tiles({figures, gpu, isTimed}) {
    const lanes = figures.thread_instructions / (figures.warp_instructions || 1);
    const sectors = figures.global_load_sectors + figures.global_store_sectors;
    const requests = figures.global_load_requests + figures.global_store_requests;
    const usedBytes = figures.global_load_bytes_used + figures.global_store_bytes_used;
    const passes = figures.shared_load_wavefronts + figures.shared_store_wavefronts;
    const conflicts = figures.shared_bank_conflicts;
    return html(
      "div.tiles",
      isTimed &&
        tile(
          "Cycles",
          grouped(figures.cycles),
          `${rounded(figures.cycles / gpu.clockMhz)} µs; ${grouped(figures.kernel_cycles)} without the cost of a launch`,
        ),
      tile(
        "PTX instructions",
        grouped(figures.warp_instructions),
        `${counted(figures.registers, "register")} a thread`,
      ),
      gauge(
        "Occupancy",
        figures.resident_warps / gpu.maxWarps,
        `${figures.resident_warps} of ${gpu.maxWarps} warps fit an SM`,
      ),
      gauge("SIMT efficiency", lanes / WARP_SIZE, `${lanes.toFixed(1)} of 32 lanes active`),
      sectors > 0 &&
        gauge("Coalescing", usedBytes / (sectors * 32), `${(sectors / requests).toFixed(1)} sectors a request`),
      passes > 0 && gauge("Shared memory", 1 - conflicts / passes, counted(conflicts, "bank conflict")),
    );
  }

  // A kernel without floating-point arithmetic is measured in instructions instead.
  function workOf({figures, gpu, detail}) {
    const flopsOf = (instructions) => sum(instructions, ({flops, lanes}) => flops * lanes);
    const flops = flopsOf(detail.instructions);
    const perLane = (gpu.smCount * gpu.clockMhz) / 1000;
    if (!flops)
      return {
        amount: figures.thread_instructions,
        unit: "instructions",
        rate: "G thread instructions/s",
        roof: "issue",
        peak: (perLane * gpu.schedulers * WARP_SIZE) / gpu.issueCycles,
      };
    const isDouble = 2 * flopsOf(detail.instructions.filter((instruction) => instruction.isDouble)) > flops;
    return {
      amount: flops,
      unit: "FLOP",
      rate: "GFLOP/s",
      roof: isDouble ? "FP64" : "FP32",
      peak: 2 * perLane * (isDouble ? gpu.fp64Lanes : gpu.fp32Lanes),
    };
  }

  function roofline(launch) {
    const {figures, gpu} = launch;
    const work = workOf(launch);
    const bytes = figures.dram_bytes_read + figures.dram_bytes_written;
    if (!bytes || !work.amount || !figures.kernel_cycles)
      return empty("Nothing moved to or from DRAM, so the kernel has no place under a roofline.");
    const intensity = work.amount / bytes;
    const rate = (work.amount * gpu.clockMhz) / figures.kernel_cycles / 1000;
    const ridge = work.peak / gpu.dramGbPerSecond;
    const roofAt = (value) => Math.min(work.peak, value * gpu.dramGbPerSecond);
    const x = logScale(Math.min(intensity / 2, ridge / 20), Math.max(intensity, ridge) * 3, 84, 575);
    const y = logScale(Math.min(rate / 2, roofAt(x.low)), work.peak * 1.2, 270, 34);
    const verdict =
      `${rounded(rate)} ${work.rate} at ${rounded(intensity)} ${work.unit} a byte: ` +
      `${rounded((100 * rate) / roofAt(intensity))}% of what ${intensity < ridge ? "DRAM" : "the SMs"} would allow.`;
    return [
      diagram(
        600,
        315,
        verdict,
        horizontalAxis(x, y.to, y.from, `${work.unit} for each byte of DRAM`),
        verticalAxis(y, x.from, x.to, work.rate),
        curve([x.low, ridge, x.high].map((value) => [x(value), y(roofAt(value))])),
        label(x.to - 4, y(work.peak) - 11, `${work.roof} peak ${grouped(work.peak)}`, "end"),
        label(x(ridge / 2) - 14, y(work.peak / 2) - 4, `DRAM ${grouped(gpu.dramGbPerSecond)} GB/s`, "end"),
        line(x(intensity), y(rate), x(intensity), y(roofAt(intensity)), "link conflict"),
        svg("circle", {cx: x(intensity), cy: y(rate), r: 7, class: "bad"}),
        label(x(intensity) - 12, y(rate) + 12, "this launch", "strong end"),
      ),
      html("p", verdict),
    ];
  }

  function allFigures(launch) {
    const known = report.figures.filter(({needsTiming}) => launch.isTimed || !needsTiming);
    return html(
      "details",
      html("summary", "All figures"),
      table(
        null,
        known.map(({key, meaning}) => [html("code", key), html("td.words", meaning), grouped(launch.figures[key])]),
      ),
    );
  }

  function draw(launch) {
    return [
      launch.findings.length > 0 &&
        html(
          "p.card.error",
          html("strong", `${counted(launch.findings.length, "error")}. `),
          "The figures cover the launch only as far as it ran. ",
          html("a", {href: `#findings/${launch.number}`}, "See the findings."),
        ),
      tiles(launch),
      launch.isTimed &&
        html(
          "div.columns",
          launch.hasDetail && html("section", html("h2", "Roofline"), roofline(launch)),
          html("section", html("h2", "What the schedulers did in each cycle"), schedulerCycles(launch)),
        ),
      adviceCards(launch),
      allFigures(launch),
    ];
  }

  views.push({id: "summary", title: "Summary", needs: [], draw});
}
