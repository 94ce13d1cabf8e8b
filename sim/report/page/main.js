// The frame around the views: tabs, the choice of launch, the theme and the keys.
"use strict";
{
  const root = document.documentElement;
  const byId = (id) => document.getElementById(id);
  const offered = views.filter((view) => !view.needs.includes("several") || launches.length > 1);
  const shown = {view: 0, launch: 0};
  const wrapped = (index, items) => (index + items.length) % items.length;
  const shapeText = (sizes, noun) =>
    sizes[1] * sizes[2] > 1 ? `${sizes.slice(0, sizes[2] > 1 ? 3 : 2).join("×")} ${noun}s` : counted(sizes[0], noun);

  function drawView(view, launch) {
    if (view.needs.includes("detail") && !launch.hasDetail)
      return empty("Only the figures of this launch were kept. The first launch of a kernel has the diagrams.");
    if (view.needs.includes("timing") && !launch.isTimed)
      return empty("This view needs timing. Run again without --functional.");
    return view.draw(launch);
  }

  function show(change) {
    Object.assign(shown, change);
    const [view, launch] = [offered[shown.view], launches[shown.launch]];
    Player.current?.pause();
    Player.current = null;
    document.title = byId("title").textContent = launch.name;
    byId("shape").textContent = `${shapeText(launch.grid, "block")} of ${shapeText(launch.block, "thread")}`;
    for (const select of byId("launches").querySelectorAll("select")) select.selectedIndex = shown.launch;
    [...byId("tabs").children].forEach((tab, index) => {
      tab.setAttribute("aria-selected", index === shown.view);
      tab.textContent = offered[index].titleFor?.(launch) ?? offered[index].title;
    });
    byId("view").setAttribute("aria-labelledby", `tab-${view.id}`);
    replace(byId("view"), drawView(view, launch));
    Player.current?.show(Player.current.frame); // Now that it has a size, it can scroll to its place.
    history.replaceState(null, "", `#${view.id}${shown.launch ? `/${launch.number}` : ""}`);
  }

  // The address ends in #VIEW or #VIEW/LAUNCH, so that a slide can link to a diagram.
  function showAddressed() {
    const [id, number] = location.hash.slice(1).split("/");
    show({
      view: Math.max(
        offered.findIndex((view) => view.id === id),
        0,
      ),
      launch: Math.max(
        launches.findIndex((launch) => launch.number === Number(number)),
        0,
      ),
    });
  }

  const toggleTheme = () => (root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark");
  const toggleProjector = () => byId("projector").setAttribute("aria-pressed", root.classList.toggle("projector"));
  const moveView = (by) => show({view: wrapped(shown.view + by, offered)});
  const moveFrame = (by) => Player.current?.seek(Player.current.frame + by);

  const keys = {
    "[": () => moveView(-1),
    "]": () => moveView(1),
    n: () => show({launch: wrapped(shown.launch + 1, launches)}),
    t: toggleTheme,
    p: toggleProjector,
    arrowleft: () => moveFrame(-1),
    arrowright: () => moveFrame(1),
    " ": () => Player.current?.toggle(),
  };

  // A focused control keeps the keys that it has a use for.
  function onKey(event) {
    const key = event.key.toLowerCase();
    const isTaken =
      key === " "
        ? event.target.closest("button:not([aria-selected=true]), summary, select") || !Player.current
        : key.startsWith("arrow") && event.target.closest("input, select");
    const isShortcut = event.metaKey || event.ctrlKey !== event.altKey; // Both together are AltGr.
    if (!Object.hasOwn(keys, key) || isTaken || isShortcut) return;
    event.preventDefault();
    keys[key]();
  }

  function start() {
    document.body.append(hatching());
    replace(
      byId("tabs"),
      offered.map((view, index) =>
        html("button", {id: `tab-${view.id}`, role: "tab", onclick: () => show({view: index})}),
      ),
    );
    if (launches.length > 1)
      replace(
        byId("launches"),
        chooser("Launch", launches.map(launchName), 0, (index) => show({launch: index})),
      );
    byId("theme").addEventListener("click", toggleTheme);
    byId("projector").addEventListener("click", toggleProjector);
    document.addEventListener("keydown", onKey);
    window.addEventListener("hashchange", showAddressed);
    showAddressed();
  }

  root.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  byId("version").textContent = `simt ${report.version}`;
  if (launches.length) start();
  else replace(byId("view"), empty("No kernel was launched."));
}
