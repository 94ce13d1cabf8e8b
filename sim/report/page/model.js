// Turns the data that launch_data.c and recording_data.c wrote into objects that point at each other.
"use strict";

const WARP_SIZE = 32;
const report = JSON.parse(document.getElementById("data").textContent);

// In the order of the reasons in the data; the first is that of a scheduler without warps.
const stalls = report.figures.filter((figure) => figure.stall);

function rowsOf({columns, rows}) {
  const names = columns.split(" ");
  return rows.map((row) => Object.fromEntries(names.map((name, index) => [name, row[index]])));
}

const hasLane = (mask, lane) => ((mask >>> lane) & 1) === 1;
const lanesOf = (mask) => range(WARP_SIZE).filter((lane) => hasLane(mask, lane));

// As in "0-7, 12".
function laneList(mask) {
  const starts = lanesOf(mask).filter((lane) => lane === 0 || !hasLane(mask, lane - 1));
  return starts
    .map((first) => {
      let last = first;
      while (last + 1 < WARP_SIZE && hasLane(mask, last + 1)) last++;
      return last > first ? `${first}-${last}` : first;
    })
    .join(", ");
}

// As in "[3][15]", for an offset in bytes.
function subscript({elementBytes, dimensions}, offset) {
  let index = Math.floor(offset / elementBytes);
  let text = "";
  for (const length of dimensions.slice(1).reverse()) {
    text = `[${index % length}]${text}`;
    index = Math.floor(index / length);
  }
  return `[${index}]${text}`;
}

function readCode(detail) {
  const files = rowsOf(detail.files);
  const lines = rowsOf(detail.lines).map((row) => ({...row, file: files[row.file], instructions: []}));
  const instructions = rowsOf(detail.instructions).map((row, index) => ({
    ...row,
    index,
    line: lines[row.line],
    text: row.text.trim().replace(/\s+/g, " "),
  }));
  for (const instruction of instructions) instruction.line.instructions.push(instruction);
  const advice = rowsOf(detail.advice).map((row) => ({...row, line: lines[row.line]}));
  return {files, lines, instructions, advice};
}

function readAccesses(data, instructions) {
  return rowsOf(data).map((row) => ({
    ...row,
    instruction: instructions[row.instruction],
    lanes: lanesOf(row.mask).map((lane, index) => ({lane, offset: row.first + row.deltas[index]})),
  }));
}

function readIssues(data, instructions) {
  const issues = rowsOf(data);
  for (const issue of issues) {
    issue.instruction = instructions[issue.instruction];
    issue.producer = issues[issue.producer];
    issue.reason = stalls[issue.reason];
    issue.waitCycle = issue.cycle - issue.waited;
    issue.readyCycle = issue.cycle - issue.readyFor;
  }
  return issues;
}

function readDetail(detail) {
  const code = readCode(detail);
  return {
    ...detail,
    ...code,
    warps: rowsOf(detail.warps).map((warp) => ({...warp, steps: rowsOf(warp.steps)})),
    blocks: rowsOf(detail.blocks),
    issues: readIssues(detail.issues, code.instructions),
    accesses: readAccesses(detail.accesses, code.instructions),
    worstAccesses: readAccesses(detail.worstAccesses, code.instructions),
    copies: rowsOf(detail.copies),
  };
}

function readLaunch(data) {
  let detail;
  return {
    ...data,
    name: `${data.kernel} on ${data.gpu.name}`,
    figures: Object.fromEntries(report.figures.map(({key}, index) => [key, data.figures[index]])),
    measures: report.measures.map((name, index) => ({
      name,
      value: data.measures[index][0],
      text: data.measures[index][1],
    })),
    findings: data.remarks.filter((remark) => remark.kind),
    hasDetail: Boolean(data.detail),
    // Read on first use, so that a report of many kernels opens at once.
    get detail() {
      return (detail ??= data.detail && readDetail(data.detail));
    },
  };
}

const launches = report.launches.map(readLaunch);

const launchName = (launch) => `${launch.number}. ${launch.name} ${launch.label}`.trim();
const warpName = ({block, warp}) => `block ${grouped(block)}, warp ${warp}`;
const lineName = ({number, text}, length = 70) => `line ${number}: ${clipped(text, length)}`;
