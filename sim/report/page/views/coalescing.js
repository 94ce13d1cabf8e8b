// A request to global memory: from lanes to bytes, and to the sectors that must move to serve them.
"use strict";
{
  const [SECTOR_BYTES, LINE_BYTES, SECTORS] = [32, 128, 4];
  const [LINES_TOP, LINE_HEIGHT, ROW_PITCH, GAP] = [190, 34, 72, 14];

  // In the order of the `coalescing` setting's choices.
  const rules = [
    "A half-warp shares a transfer only if lane k wants word k of an aligned segment. Otherwise each lane gets its own.",
    "A half-warp needs a transfer for each segment that it touches, which shrinks to 64 or 32 bytes if it can.",
    "A load moves every line of 128 bytes that its lanes touch, and a store every sector of 32 bytes.",
    "Memory moves in aligned sectors of 32 bytes. A request costs all that its lanes touch, however little they use.",
  ];

  function transfersOf(access) {
    return access.service.map(([offset, sectors, mask]) => ({
      offset,
      sectors,
      mask,
      lanes: access.lanes.filter(({lane}) => hasLane(mask, lane)),
    }));
  }

  const movedBytes = (transfer) => SECTOR_BYTES * lanesOf(transfer.sectors).length;

  // Each transfer is drawn as its whole line, eight to a row at most.
  function layOut(transfers) {
    const perRow = Math.min(Math.max(transfers.length, 2), 8);
    const pitch = (WARP_SIZE * LANE_PITCH + GAP) / perRow;
    const left = LANE_LEFT + (transfers.length === 1 ? pitch / 2 : 0);
    return transfers.map((transfer, index) => ({
      ...transfer,
      x: left + (index % perRow) * pitch,
      y: LINES_TOP + Math.floor(index / perRow) * ROW_PITCH,
      byteWidth: (pitch - GAP) / LINE_BYTES,
    }));
  }

  const placeOf = (transfer, offset) => transfer.x + (offset - transfer.offset) * transfer.byteWidth;

  function drawTransfer(access, transfer, isDone) {
    const {x, y, byteWidth} = transfer;
    const sectorBoxes = (lookOf) =>
      range(SECTORS).map((sector) =>
        box(x + sector * SECTOR_BYTES * byteWidth, y, SECTOR_BYTES * byteWidth, LINE_HEIGHT, lookOf(sector)),
      );
    return svg(
      "g",
      {class: isDone ? "" : "ahead"},
      sectorBoxes((sector) => (hasLane(transfer.sectors, sector) ? "waste" : "panel")),
      transfer.lanes.map(({lane, offset}) =>
        box(
          placeOf(transfer, offset),
          y,
          access.laneBytes * byteWidth - byteWidth / 4,
          LINE_HEIGHT,
          "good",
          `lane ${lane}: ${access.array}${subscript(access, offset)}`,
        ),
      ),
      sectorBoxes((sector) => (hasLane(transfer.sectors, sector) ? "frame" : "grid")),
      label(x, y + LINE_HEIGHT + 12, `${clipped(access.array, 8)}${subscript(access, transfer.offset)}`, "code faint"),
    );
  }

  // Links to lower rows would cross the upper ones, so of those only the latest is drawn.
  function links(access, transfers, stage) {
    return transfers
      .filter((transfer, index) => index === stage || (index < stage && transfer.y === LINES_TOP))
      .map((transfer) =>
        transfer.lanes.map(({lane, offset}) =>
          link(laneCentre(lane), LANES_BOTTOM, placeOf(transfer, offset + access.laneBytes / 2), transfer.y),
        ),
      );
  }

  function drawRequest(access, stage) {
    const transfers = layOut(transfersOf(access));
    const served = transfers.slice(0, stage + 1).reduce((mask, transfer) => mask | transfer.mask, 0);
    const used = new Set(access.lanes.map(({offset}) => offset)).size * access.laneBytes;
    const moved = sum(transfers, movedBytes);
    const verdict =
      access.space === "const"
        ? `The constant cache serves one address at a time: ${counted(access.passes, "pass")}.`
        : `${counted(moved / SECTOR_BYTES, "sector")} in ${counted(transfers.length, "transfer")}: ${grouped(used)} of ${grouped(moved)} bytes used, ${percent(used / moved)}.`;
    return [
      requestCaption(access, html("strong", verdict)),
      diagram(
        WIDTH + 30,
        transfers.at(-1).y + ROW_PITCH - 10,
        verdict,
        label(0, LINES_TOP + LINE_HEIGHT / 2, "128-byte lines", "faint"),
        transfers.map((transfer, index) => drawTransfer(access, transfer, index <= stage)),
        links(access, transfers, stage),
        laneRow(access, (lane) => (hasLane(served, lane) ? "good" : "good-soft")),
      ),
    ];
  }

  function draw({detail, gpu}) {
    const groups = requestGroups(detail, ["global", "const"]);
    if (!groups.length) return empty("The kernel makes no request to global or constant memory.");
    return [
      explanation(rules[gpu.coalescing]),
      requestChoice(
        detail,
        groups,
        (instruction) => instruction.sectors - instruction.leastSectors,
        (requests) => [
          requestPlayer(requests, (access) => access.service.length, "transfer", drawRequest),
          legend([
            ["good", "used"],
            ["waste", "moved, but not used"],
            ["blank", "not moved"],
          ]),
        ],
      ),
    ];
  }

  views.push({id: "coalescing", title: "Coalescing", needs: ["detail"], draw});
}
