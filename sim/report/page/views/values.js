// A shared array's values at each barrier, with lines from the elements that a thread read to the one it wrote.
"use strict";
{
  const [LEFT, TOP, CELL_HEIGHT, ROW_PITCH, ROWS, MOST_SOURCES, MOST_GRID_ROWS] = [110, 22, 26, 54, 9, 4, 64];

  const kinds = {
    i8: "getInt8",
    u8: "getUint8",
    i16: "getInt16",
    u16: "getUint16",
    i32: "getInt32",
    u32: "getUint32",
    i64: "getBigInt64",
    u64: "getBigUint64",
    f32: "getFloat32",
    f64: "getFloat64",
  };
  if (DataView.prototype.getFloat16) kinds.f16 = "getFloat16";

  const bytesOf = (kind) => kind.slice(1) / 8;
  const isOf = (access, copy) => access.space === "shared" && access.start === copy.start;

  // Plain PTX declares only bytes, but its instructions have types.
  function likelyKind(copy, accesses) {
    if (copy.kind in kinds) return copy.kind;
    const [, letter, bits] =
      accesses.find((access) => isOf(access, copy))?.instruction.text.match(/\.([bsuf])(8|16|32|64) /) ?? [];
    const kind = `${letter === "f" ? "f" : "i"}${bits}`;
    return kind in kinds ? kind : "i32";
  }

  function decode(copy, kind) {
    const data = new DataView(Uint8Array.from(copy.data.match(/../g), (digits) => parseInt(digits, 16)).buffer);
    return range(Math.floor(data.byteLength / bytesOf(kind))).map((index) =>
      data[kinds[kind]](index * bytesOf(kind), true),
    );
  }

  // For each element that was written, the elements that its thread had read since its last store.
  function writesAmong(accesses, size) {
    const [reads, writes] = [new Map(), new Map()];
    for (const access of accesses) {
      for (const {lane, offset} of access.lanes) {
        const thread = access.warp * WARP_SIZE + lane;
        const elements = range(Math.ceil(access.laneBytes / size)).map((index) => Math.floor(offset / size) + index);
        const earlier = reads.get(thread) ?? [];
        if (access.verb !== "load") for (const element of elements) writes.set(element, earlier);
        reads.set(thread, access.verb === "load" ? [...earlier, ...elements].slice(-MOST_SOURCES) : []);
      }
    }
    return writes;
  }

  // Without all of the block's requests, an element counts as written when its value changes.
  function momentsOf(copies, kind, detail) {
    const moments = [];
    for (const [index, copy] of copies.entries()) {
      const [before, values] = [moments.at(-1), decode(copy, kind)];
      const isTraced = !detail.isFiltered && copy.accessCount <= detail.accesses.length && copy.barrier === index;
      const accesses = detail.accesses
        .slice(before?.copy.accessCount ?? 0, copy.accessCount)
        .filter((access) => isOf(access, copy) && access.block === detail.copiedBlock);
      const writes = isTraced ? writesAmong(accesses, bytesOf(kind)) : new Map();
      values.forEach((value, element) => {
        if (!writes.has(element) && !Object.is(value, before?.values[element] ?? values[element].constructor(0)))
          writes.set(element, []);
      });
      const isSet = values.map((_, element) => !isTraced || writes.has(element) || Boolean(before?.isSet[element]));
      const barrier = detail.instructions[copy.instruction];
      moments.push({
        copy,
        values,
        writes,
        isSet,
        name: barrier ? `barrier ${copy.barrier + 1}` : "the end",
        source: barrier?.line,
      });
    }
    return moments;
  }

  function valueText(value, width) {
    const fits = (text) => text.length * 7.2 <= width;
    const candidates = [
      String(value),
      ...[4, 3, 2].map((digits) => String(Number(Number(value).toPrecision(digits)))),
      Number(value).toExponential(0).replace("+", ""),
    ];
    return candidates.find((text) => fits(text) && text.length <= 9) ?? "";
  }

  function cell(moment, element, x, y, width, height) {
    const [value, isSet] = [moment.values[element], moment.isSet[element]];
    const isWritten = moment.writes.has(element);
    return [
      box(
        x + 1,
        y,
        width - 2,
        height,
        isWritten ? "good" : "blank",
        `element ${element}: ${isSet ? value : "not yet written"}`,
      ),
      label(
        x + width / 2,
        y + height / 2,
        isSet ? valueText(value, width - 3) : "?",
        `middle ${width < 60 ? "small" : ""} ${isWritten ? "on-colour strong" : "faint"}`,
      ),
    ];
  }

  // A row for each barrier, as on a slide of a reduction.
  function drawRows(moments, current, elements) {
    const width = Math.min((WIDTH - LEFT) / elements.length, 110);
    const xOf = (element) => LEFT + (element - elements[0]) * width;
    // A dotted stub points towards an element that is not on this page.
    const drawSource = (source, element, y) => {
      const isNear = elements.includes(source);
      const from = isNear ? source : element + 0.45 * Math.sign(source - element);
      return line(
        xOf(from + 0.5),
        y - (ROW_PITCH - CELL_HEIGHT) * (isNear ? 1 : 0.6),
        xOf(element + 0.5),
        y,
        isNear ? "link" : "link distant",
      );
    };
    const first = Math.max(0, current + 1 - ROWS);
    const rows = moments.slice(first, current + 1).map((moment, row) => {
      const y = TOP + row * ROW_PITCH;
      const links =
        row > 0 &&
        elements.map((element) => moment.writes.get(element)?.map((source) => drawSource(source, element, y)));
      return [
        label(0, y + CELL_HEIGHT / 2, moment.name, first + row === current ? "strong" : "faint"),
        links,
        elements.map((element) => cell(moment, element, xOf(element), y, width, CELL_HEIGHT)),
      ];
    });
    return diagram(
      WIDTH,
      TOP + Math.min(moments.length, ROWS) * ROW_PITCH - 24,
      "The array's values at each barrier",
      elements.map((element) => label(xOf(element + 0.5), 10, element, "middle faint small")),
      rows,
    );
  }

  function drawGrid(moment, columns) {
    const [width, height] = [Math.min((WIDTH - LEFT) / columns, 90), 24];
    const rowCount = Math.min(Math.ceil(moment.values.length / columns), MOST_GRID_ROWS);
    return diagram(
      WIDTH,
      TOP + rowCount * (height + 2),
      `The array's values at ${moment.name}`,
      range(columns).map((column) => label(LEFT + (column + 0.5) * width, 10, column, "middle faint small")),
      range(rowCount).map((row) =>
        label(LEFT - 8, TOP + row * (height + 2) + height / 2, `row ${row}`, "end faint small"),
      ),
      moment.values
        .slice(0, rowCount * columns)
        .map((_, element) =>
          cell(
            moment,
            element,
            LEFT + (element % columns) * width,
            TOP + Math.floor(element / columns) * (height + 2),
            width,
            height,
          ),
        ),
    );
  }

  function playMoments(moments, start, drawMoment) {
    const drawFrame = (index) => {
      const {name, source, writes} = moments[index];
      return [
        html(
          "p.caption",
          html("strong", `At ${name}`),
          source && `, line ${source.number}`,
          `: ${counted(writes.size, "element")} written since the ${index ? "one before" : "start"}.`,
        ),
        drawMoment(index),
      ];
    };
    return played({
      count: moments.length,
      start,
      milliseconds: 1100,
      nameOf: (index) => moments[index].name,
      draw: drawFrame,
    });
  }

  function drawArray(copies, kind, detail) {
    const moments = momentsOf(copies, kind, detail);
    const {dimensions, elementBytes} = copies[0];
    const count = moments[0].values.length;
    if (!count) return empty("The array is smaller than one such element.");
    if (dimensions.length > 1 && dimensions.at(-1) <= 40 && elementBytes === bytesOf(kind))
      return playMoments(moments, 0, (index) => drawGrid(moments[index], dimensions.at(-1)));
    const isNarrow = moments.every(({values}) => values.every((value) => String(value).length <= 4));
    const pageSize = isNarrow ? 32 : 16;
    const pages = groupsBy(range(count), (element) => Math.floor(element / pageSize));
    return choice(
      "Elements",
      pages,
      (page) => `${page[0]} to ${page.at(-1)}`,
      (page) => playMoments(moments, Math.min(moments.length, ROWS) - 1, (index) => drawRows(moments, index, page)),
    );
  }

  function draw({detail}) {
    const arrays = groupsBy(detail.copies, (copy) => `${copy.start} ${copy.array}`);
    if (!arrays.length) return empty("This view shows shared arrays at barriers, and the recorded block has none.");
    const drawTyped = (copies) => {
      const likely = likelyKind(copies[0], detail.accesses);
      const offered = copies[0].kind === likely ? [likely] : Object.keys(kinds);
      return [
        choice(
          "Read as",
          offered,
          (kind) => kind,
          (kind) => drawArray(copies, kind, detail),
          offered.indexOf(likely),
        ),
        legend([
          ["good", `written in ${copies[0].array} since the barrier before`],
          ["blank", "unchanged; ? if not yet written"],
        ]),
        copies[0].data.length / 2 < copies[0].bytes &&
          html("p.note", `Only the first ${grouped(copies[0].data.length / 2)} bytes of the array were kept.`),
      ];
    };
    return [
      explanation(
        `The shared memory of block ${grouped(detail.copiedBlock)}, as its first barriers release. Lines lead from the elements that a thread read to the one that it wrote.`,
      ),
      choice("Array", arrays, (copies) => copies[0].array, drawTyped),
    ];
  }

  views.push({id: "values", title: "Values", needs: ["detail"], draw});
}
