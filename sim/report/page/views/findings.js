// What went wrong, what could be better, and what the kernel printed.
"use strict";

// The summary and the comparison show these too.
function adviceCards(launch) {
  const advice = launch.detail?.advice ?? [];
  return (
    advice.length > 0 && [
      html("h2", "Advice"),
      advice.map(({kind, line: source, evidence, remedy}) => {
        const view = views.find(({id}) => id === (kind === "divergence" ? "lanes" : kind));
        return html(
          "div.card",
          html("code", lineName(source, 110)),
          html("p", html("strong", evidence)),
          html("p", remedy, " ", view && html("a", {href: `#${view.id}/${launch.number}`}, "See the diagram.")),
        );
      }),
    ]
  );
}

{
  function remarkCard({kind, message, file, line: number, excerpt}) {
    return html(
      kind ? "div.card.error" : "div.card",
      html("strong", kind ? `Error: ${kind}` : "Note"),
      number > 0 && ` at ${file}:${number}`,
      html("pre", message),
      excerpt && html("pre", `| ${excerpt.trim()}`),
    );
  }

  function draw(launch) {
    const others = launches.filter((other) => other !== launch && other.findings.length);
    return [
      !launch.findings.length &&
        empty("No errors were found in this launch. Races and uninitialised reads are looked for only with --check."),
      launch.remarks.map(remarkCard),
      others.length > 0 &&
        html(
          "p",
          "Other launches with errors: ",
          others.map(({number}) => [html("a", {href: `#findings/${number}`}, number), " "]),
        ),
      adviceCards(launch),
      launch.output && [html("h2", "What the kernel printed"), html("pre.card", launch.output)],
      launch.outputLeftOut > 0 && html("p.note", `Left out: ${counted(launch.outputLeftOut, "further byte")}.`),
    ];
  }

  const titleFor = ({findings}) => (findings.length ? `Findings (${findings.length})` : "Findings");

  views.push({id: "findings", title: "Findings", titleFor, needs: [], draw});
}
