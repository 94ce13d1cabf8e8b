// The source beside its PTX, both tinted by a figure of each line and instruction.
"use strict";
{
  const CONTEXT_LINES = 3;

  const heats = [
    {name: "Instructions executed", of: (instruction) => instruction.executions},
    {name: "Stall cycles", of: (instruction) => instruction.stallCycles},
    {name: "Lanes idled by a branch", of: (instruction) => instruction.idleLanes},
    {name: "Global sectors", of: (instruction) => instruction.sectors},
    {name: "Wasted sectors", of: (instruction) => instruction.sectors - instruction.leastSectors},
    {name: "Bank conflicts", of: (instruction) => instruction.conflicts},
  ];

  function row(amount, highest, number, text, look) {
    return html(
      `div.row.code${look}`,
      {style: `--heat:${(55 * amount) / (highest || 1)}%`},
      html("span.amount", amount ? grouped(amount) : ""),
      html("span.number", number),
      text,
    );
  }

  // A file's lines that have instructions, and those near them.
  function listing(lines) {
    const texts = lines[0].file.text.split("\n");
    const byNumber = new Map(lines.map((source) => [source.number, source]));
    const near = new Set(
      lines.flatMap(({number}) => range(2 * CONTEXT_LINES + 1).map((index) => number + index - CONTEXT_LINES)),
    );
    return [...near]
      .filter((number) => byNumber.has(number) || (number >= 1 && number <= texts.length))
      .sort((a, b) => a - b)
      .map((number) => ({
        number,
        text: texts[number - 1] ?? "",
        source: byNumber.get(number),
        followsGap: !near.has(number - 1),
      }));
  }

  function describe({number, instructions}) {
    const total = (key) => sum(instructions, (instruction) => instruction[key]);
    if (!total("executions")) return `Line ${number} never ran.`;
    const facts = [
      counted(total("executions"), "warp instruction"),
      `${(total("lanes") / total("executions")).toFixed(1)} lanes active`,
      total("requests") && `${(total("sectors") / total("requests")).toFixed(1)} sectors a request`,
      total("sharedRequests") && counted(total("conflicts"), "bank conflict"),
      total("stallCycles") &&
        `${counted(total("stallCycles"), "stall cycle")} (mostly ${stalls[instructions[indexOfMost(instructions, (instruction) => instruction.stallCycles)].mainStall].stall})`,
      instructions.some((instruction) => instruction.isSelect) && "a branch became a select",
    ];
    return [html("strong", `Line ${number}: `), `${facts.filter(Boolean).join(", ")}.`];
  }

  function sourceRows(lines, heatOf, rows, choose) {
    const highest = most(lines, heatOf);
    const files = groupsBy(lines, (source) => source.file);
    return files.map((ofFile) => [
      files.length > 1 && row(0, 0, "", ofFile[0].file.name, ".dead"),
      listing(ofFile).map(({number, text, source, followsGap}, index) => {
        const node = row(source ? heatOf(source) : 0, highest, number, text, source ? ".live" : ".dead");
        if (source) rows.get(source).push(fill(node, {onclick: () => choose(source)}, []));
        return [followsGap && index > 0 && row(0, 0, "⋮", "", ".dead"), node];
      }),
    ]);
  }

  function ptxRows(instructions, heat, rows, choose) {
    const highest = most(instructions, heat.of);
    return instructions.map((instruction) => {
      const node = row(heat.of(instruction), highest, instruction.line.number, instruction.text, ".live");
      rows.get(instruction.line).push(node);
      return [
        instruction.label && row(0, 0, "", `${instruction.label}:`, ".dead"),
        fill(node, {onclick: () => choose(instruction.line)}, []),
      ];
    });
  }

  function reveal(pane) {
    const top = pane.querySelector(".chosen").offsetTop;
    if (top < pane.scrollTop || top > pane.scrollTop + pane.clientHeight - 40)
      pane.scrollTop = top - pane.clientHeight / 3;
  }

  function drawHeat({lines, instructions, isPtx}, heat) {
    const heatOf = (source) => sum(source.instructions, heat.of);
    const rows = new Map(lines.map((source) => [source, []]));
    const choose = (source) => Player.current.seek(lines.indexOf(source));
    const panes = [sourceRows(lines, heatOf, rows, choose), !isPtx && ptxRows(instructions, heat, rows, choose)]
      .filter(Boolean)
      .map((contents) => html("div.pane", {tabindex: 0}, contents));
    const drawLine = (index) => {
      for (const [source, nodes] of rows)
        for (const node of nodes) node.classList.toggle("chosen", source === lines[index]);
      panes.forEach(reveal);
      return html("p.caption", describe(lines[index]));
    };
    const nameOf = (index) => `line ${lines[index].number}`;
    return [
      played({count: lines.length, start: indexOfMost(lines, heatOf), nameOf, draw: drawLine}),
      html("div.columns", panes),
    ];
  }

  function draw({detail}) {
    if (!detail.lines.length) return empty("The kernel has no instructions.");
    const offered = heats.filter((heat, index) => index === 0 || detail.instructions.some(heat.of));
    return [
      explanation(
        "The figures cover the whole launch. Choose a line to see the instructions that it became. A stall counts at the instruction that had to wait.",
      ),
      choice(
        "Heat",
        offered,
        (heat) => heat.name,
        (heat) => drawHeat(detail, heat),
      ),
    ];
  }

  views.push({id: "source", title: "Source", needs: ["detail"], draw});
}
