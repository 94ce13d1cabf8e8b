// A request to shared memory: from lanes to banks, and the pass in which each bank serves them.
"use strict";
{
  const [BANK_BYTES, BANKS_TOP, BANK_HEIGHT] = [4, 170, 24];

  const passCount = (access) => most(access.service, (pass) => pass) + 1;

  // A visit is one bank's word in one pass, with the lanes that it goes to. A wide lane visits several banks.
  function visitsOf(access, bankCount) {
    const words = range(Math.ceil(access.laneBytes / BANK_BYTES));
    const wishes = access.lanes.flatMap(({lane, offset}, index) =>
      words.map((word) => ({
        lane,
        offset,
        word,
        pass: access.service[index],
        bank: (Math.floor((access.start + offset) / BANK_BYTES) + word) % bankCount,
      })),
    );
    const visits = groupsBy(wishes, ({pass, bank}) => pass * bankCount + bank).map((group) => ({
      ...group[0],
      lanes: group.map(({lane}) => lane),
    }));
    const firstPass = new Map(
      groupsBy(visits, ({bank}) => bank).map((group) => [group[0].bank, Math.min(...group.map(({pass}) => pass))]),
    );
    return visits.map((visit) => ({
      ...visit,
      hasWaited: access.conflicts > 0 && visit.pass > firstPass.get(visit.bank),
    }));
  }

  function drawVisit(access, visit, {centreOf, pitch, rowHeight, stage}) {
    const [x, y] = [centreOf(visit.bank), BANKS_TOP + BANK_HEIGHT + 6 + visit.pass * rowHeight];
    const tip = `${access.array}${subscript(access, visit.offset)} for lanes ${visit.lanes.join(", ")}`;
    return svg(
      "g",
      {class: visit.pass > stage ? "ahead" : ""},
      box(x - pitch / 2 + 2, y, pitch - 4, rowHeight - 2, visit.hasWaited ? "bad-soft" : "good-soft", tip),
      label(
        x,
        y + rowHeight / 2 - 1,
        visit.lanes.length > 1 ? `×${visit.lanes.length}` : visit.lanes[0],
        "middle small",
      ),
    );
  }

  function verdictOf(access, visits) {
    const passes = counted(passCount(access), "pass");
    if (!access.conflicts) return `No conflict: ${passes}.`;
    const banks = groupsBy(visits, ({bank}) => bank);
    const busiest = banks[indexOfMost(banks, (group) => group.length)];
    return `${passes}, ${counted(access.conflicts, "conflict")}: bank ${busiest[0].bank} serves ${counted(busiest.length, "word")}, one after another.`;
  }

  function drawRequest(access, stage, bankCount) {
    const visits = visitsOf(access, bankCount);
    const passes = passCount(access);
    const pitch = (WARP_SIZE * LANE_PITCH) / bankCount;
    const layout = {
      pitch,
      stage,
      centreOf: (bank) => LANE_LEFT + (bank + 0.5) * pitch,
      rowHeight: passes > 8 ? 14 : 28,
    };
    const passOf = new Map(access.lanes.map(({lane}, index) => [lane, access.service[index]]));
    const rowTop = (pass) => BANKS_TOP + BANK_HEIGHT + 6 + pass * layout.rowHeight;
    const verdict = verdictOf(access, visits);
    return [
      requestCaption(access, html("strong", verdict)),
      diagram(
        WIDTH + 30,
        rowTop(passes) + 4,
        verdict,
        visits
          .filter(({pass, word}) => pass <= stage && word === 0)
          .map((visit) =>
            visit.lanes.map((lane) =>
              link(
                laneCentre(lane),
                LANES_BOTTOM,
                layout.centreOf(visit.bank),
                BANKS_TOP,
                visit.hasWaited ? "link conflict" : "link",
              ),
            ),
          ),
        laneRow(access, (lane) => (passOf.get(lane) <= stage ? "good" : "good-soft")),
        label(0, BANKS_TOP + BANK_HEIGHT / 2, "bank", "faint"),
        range(bankCount).map((bank) => [
          box(layout.centreOf(bank) - pitch / 2 + 2, BANKS_TOP, pitch - 4, BANK_HEIGHT, "blank"),
          label(layout.centreOf(bank), BANKS_TOP + BANK_HEIGHT / 2, bank, "middle"),
        ]),
        range(passes).map((pass) =>
          label(
            0,
            rowTop(pass + 0.5) - 1,
            `pass ${pass + 1}`,
            `${pass === stage ? "strong" : "faint"} ${passes > 8 ? "small" : ""}`,
          ),
        ),
        visits.map((visit) => drawVisit(access, visit, layout)),
      ),
    ];
  }

  function draw({detail, gpu}) {
    const groups = requestGroups(detail, ["shared"]);
    if (!groups.length) return empty("The kernel makes no request to shared memory.");
    return [
      explanation(
        `Words of 4 bytes lie in ${gpu.banks} banks in turn. In one pass a bank serves one word, so lanes that want different words of one bank take turns.`,
      ),
      requestChoice(
        detail,
        groups,
        (instruction) => instruction.conflicts,
        (requests) => [
          requestPlayer(requests, passCount, "pass", (access, stage) => drawRequest(access, stage, gpu.banks)),
          legend([
            ["good-soft", "a word, and the lane that it serves (×N: broadcast to N lanes)"],
            ["bad-soft", "a word that had to wait for its bank (dashed)"],
          ]),
        ],
      ),
    ];
  }

  views.push({id: "banks", title: "Banks", needs: ["detail"], draw});
}
