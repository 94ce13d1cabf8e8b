// What the coalescing and bank views share: choosing an instruction, and stepping through its requests.
"use strict";

const LANE_LEFT = 112;
const LANE_PITCH = 34;
const LANES_BOTTOM = 78;

const laneCentre = (lane) => LANE_LEFT + (lane + 0.5) * LANE_PITCH;

// An instruction's requests: its worst in the whole launch, then those that were recorded.
function requestGroups(detail, spaces) {
  const recorded = detail.accesses.filter((access) => spaces.includes(access.space));
  const worst = detail.worstAccesses.filter((access) => spaces.includes(access.space));
  const keyOf = (access) => [access.instruction.index, access.block, access.warp, access.mask, access.first].join();
  const known = new Set(worst.map(keyOf));
  return groupsBy(
    [...worst, ...recorded.filter((access) => !known.delete(keyOf(access)))],
    (access) => access.instruction,
  );
}

// The row of lanes at the top of a diagram, each below the element that it wants.
function laneRow(access, lookOf) {
  const wanted = access.lanes.map(({lane, offset}) => {
    const text = subscript(access, offset).slice(1, -1).replaceAll("][", ",");
    const isLong = text.length > 4;
    return svg(
      "text",
      {
        class: `small ${isLong ? "" : "middle"}`,
        transform: `translate(${laneCentre(lane)} 44) rotate(${isLong ? -50 : 0})`,
      },
      text,
    );
  });
  const lanes = range(WARP_SIZE).map((lane) => {
    const look = hasLane(access.mask, lane) ? lookOf(lane) : "blank";
    return [
      box(laneCentre(lane) - 15, LANES_BOTTOM - 24, 30, 24, look),
      label(laneCentre(lane), LANES_BOTTOM - 12, lane, `middle ${{good: "on-colour", blank: "faint"}[look] ?? ""}`),
    ];
  });
  return [
    label(0, 44, `${clipped(access.array, 10)}[…]`, "code"),
    label(0, LANES_BOTTOM - 12, "lane", "faint"),
    wanted,
    lanes,
  ];
}

function requestCaption(access, verdict) {
  return html(
    "p.caption",
    html("strong", `${warpName(access)}: `),
    `${access.verb} of `,
    html("code", access.array),
    `, ${access.pattern}. `,
    verdict,
  );
}

// A frame shows a request after `stage` of its `stagesOf(access)` transfers or passes.
function requestPlayer(requests, stagesOf, stageNoun, draw) {
  const frames = requests.flatMap((access, request) =>
    range(stagesOf(access)).map((stage) => ({access, request, stage})),
  );
  const nameOf = (index) => {
    const {access, request, stage} = frames[index];
    return `request ${request + 1} of ${grouped(requests.length)}, ${stageNoun} ${stage + 1} of ${stagesOf(access)}`;
  };
  return played({
    count: frames.length,
    start: stagesOf(requests[0]) - 1,
    nameOf,
    draw: (index) => draw(frames[index].access, frames[index].stage),
  });
}

// It opens on the instruction that `wasteOf` rates highest.
function requestChoice(detail, groups, wasteOf, draw) {
  const nameOf = ([{instruction, verb, array, pattern}]) =>
    `line ${instruction.line.number}: ${verb} ${array}, ${pattern}`;
  const drawGroup = (requests) => {
    const {instruction} = requests[0];
    return [
      draw(requests),
      html("p", html("code", lineName(instruction.line, 110)), html("br"), html("code.note", instruction.text)),
    ];
  };
  return [
    choice(
      "Instruction",
      groups,
      nameOf,
      drawGroup,
      indexOfMost(groups, ([access]) => wasteOf(access.instruction)),
    ),
    html("p.note", "The first request is the instruction's most wasteful in the whole launch."),
    leftOut(detail.accessesLeftOut, "later request", "--trace-line"),
  ];
}
