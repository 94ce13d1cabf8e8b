// Blocks landing on SMs: the card at one moment, and each block's stay on its SM.
"use strict";
{
  const FRAMES = 100;

  const isResident = (block, cycle) => block.start <= cycle && cycle < block.end;

  // A box for each SM, with a cell for each block that it can hold.
  function drawCard(blocks, cycle, smCount, places) {
    const columns = Math.min(smCount, smCount > 48 ? 22 : 8);
    const [pitch, placeColumns] = [
      Math.min(WIDTH / columns, 220),
      places <= 4 ? places : Math.ceil(Math.sqrt(2 * places)),
    ];
    const [cellWidth, placeRows] = [(pitch - 10) / Math.min(placeColumns, places), Math.ceil(places / placeColumns)];
    const cellHeight = Math.min(cellWidth, 26, smCount > 48 ? 20 / placeRows : 26);
    const rowPitch = 24 + placeRows * cellHeight;
    const corner = (sm) => [(sm % columns) * pitch, Math.floor(sm / columns) * rowPitch];
    const resident = new Map(
      blocks.filter((block) => isResident(block, cycle)).map((block) => [block.sm * places + block.place, block]),
    );
    const drawPlace = (sm, place) => {
      const block = resident.get(sm * places + place);
      const [x, y] = [
        corner(sm)[0] + 4 + (place % placeColumns) * cellWidth,
        corner(sm)[1] + 17 + Math.floor(place / placeColumns) * cellHeight,
      ];
      return [
        box(x, y, cellWidth - 1, cellHeight - 1, block ? "good" : "blank", block && `block ${block.number}`),
        block &&
          cellHeight > 14 &&
          cellWidth > 7 * String(block.number).length &&
          label(x + cellWidth / 2, y + cellHeight / 2, block.number, "middle small on-colour"),
      ];
    };
    return diagram(
      WIDTH,
      Math.ceil(smCount / columns) * rowPitch,
      `${counted(resident.size, "block")} on the SMs`,
      range(smCount).map((sm) => [
        box(...corner(sm), pitch - 3, rowPitch - 3, "panel"),
        label(corner(sm)[0] + 4, corner(sm)[1] + 9, `SM ${sm}`, "small faint"),
        range(places).map((place) => drawPlace(sm, place)),
      ]),
    );
  }

  // Returns the diagram, and a function that moves its cursor.
  function drawStays(blocks, lastCycle) {
    const [smCount, places] = [most(blocks, ({sm}) => sm) + 1, most(blocks, ({place}) => place) + 1];
    const smHeight = Math.min(220 / smCount, 26 * places);
    const [top, height] = [8, smHeight / places];
    const [x, bottom] = [linearScale(0, lastCycle, 70, WIDTH - 40, 10), top + smCount * smHeight];
    const cursor = line(0, 0, 0, bottom, "frame");
    const stays = blocks.map((block) => {
      const [y, width] = [top + block.sm * smHeight + block.place * height, x(block.end) - x(block.start)];
      return [
        box(
          x(block.start),
          y,
          Math.max(width - 1, 0.5),
          height * 0.85,
          "good",
          `block ${block.number} on SM ${block.sm}: cycles ${grouped(block.start)} to ${grouped(block.end)}`,
        ),
        height > 13 && width > 30 && label(x(block.start) + 4, y + height * 0.43, block.number, "small on-colour"),
      ];
    });
    const named = range(smCount).filter((sm) => sm % Math.ceil(16 / smHeight) === 0);
    return [
      diagram(
        WIDTH,
        bottom + 44,
        "Each block's stay on its SM",
        horizontalAxis(x, top, bottom, "cycle"),
        named.map((sm) => label(0, top + (sm + 0.5) * smHeight, `SM ${sm}`, "small faint")),
        stays,
        cursor,
      ),
      (cycle) => cursor.setAttribute("transform", `translate(${x(cycle)})`),
    ];
  }

  function draw({detail, gpu, figures, grid}) {
    if (!detail.blocks.length) return empty("No block started.");
    const lastCycle = Math.max(
      most(detail.blocks, ({start, end}) => Math.max(start + 1, end)),
      detail.blocksLeftOut ? 0 : figures.kernel_cycles,
    );
    const blocks = detail.blocks.map((block) => ({...block, end: block.end || lastCycle + 1}));
    const [stays, moveCursor] = drawStays(blocks, lastCycle);
    const cycleOf = (frame) => Math.round((frame * lastCycle) / FRAMES);
    const residentAt = (frame) => sum(blocks, (block) => isResident(block, cycleOf(frame)));
    const drawFrame = (frame) => {
      const [running, done] = [residentAt(frame), sum(blocks, ({end}) => end <= cycleOf(frame))];
      moveCursor(cycleOf(frame));
      return [
        html(
          "p.caption",
          html("strong", `${counted(running, "block")} resident`),
          `, ${grouped(done)} done, ${grouped(grid[0] * grid[1] * grid[2] - running - done)} waiting. `,
          `The card has room for ${grouped(gpu.smCount * figures.resident_blocks)}.`,
        ),
        drawCard(blocks, cycleOf(frame), gpu.smCount, figures.resident_blocks),
      ];
    };
    return [
      explanation(
        "A block goes to an SM that has room, and stays there until its last warp ends. Empty places, and a last wave that is only partly full, are idle hardware.",
      ),
      played({
        count: FRAMES + 1,
        start: indexOfMost(range(FRAMES + 1), residentAt),
        milliseconds: 120,
        nameOf: (frame) => `cycle ${grouped(cycleOf(frame))}`,
        draw: drawFrame,
      }),
      stays,
      detail.blocksLeftOut > 0 &&
        html("p.note", `Left out, and counted as waiting: the last ${counted(detail.blocksLeftOut, "block")}.`),
    ];
  }

  views.push({id: "blocks", title: "Blocks", needs: ["detail", "timing"], draw});
}
