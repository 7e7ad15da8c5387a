// Starting the page, and moving between its views. Only the view that is showing is drawn.

const VIEWS = {
  text: textView,
  density: densityView,
  frequencies: frequenciesView,
  concordance: concordanceView,
  review: reviewView,
  methods: methodsView,
};
const VIEW_NAMES = Object.keys(VIEWS);
let currentView = "text";

function showView(name) {
  currentView = name;
  for (const other of VIEW_NAMES) {
    byId(other).hidden = other !== name;
    byId(`${other}-tab`).setAttribute("aria-selected", other === name);
    byId(`${other}-tab`).tabIndex = other === name ? 0 : -1;
  }
  VIEWS[name].render();
  scrollTo(0, 0);
}

function startTabs() {
  VIEW_NAMES.forEach((name, place) => {
    const tab = byId(`${name}-tab`);
    tab.addEventListener("click", () => showView(name));
    tab.addEventListener("keydown", (event) => {
      const next = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 }[event.key];
      if (next === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      showView(VIEW_NAMES.at(next % VIEW_NAMES.length));
      byId(`${currentView}-tab`).focus();
    });
  });
}

/** Paper gets the summaries and the whole text, whichever view is showing. */
function startPrinting() {
  let isPrinting = false;
  const setPrinting = (printing) => {
    if (printing === isPrinting) return;
    isPrinting = printing;
    if (!printing) return textView.render();
    for (const view of [methodsView, densityView, frequenciesView]) view.render();
    textView.renderForPrint();
  };
  addEventListener("beforeprint", () => setPrinting(true));
  addEventListener("afterprint", () => setPrinting(false));
  matchMedia("print").addEventListener("change", ({ matches }) => setPrinting(matches));
}

/** Figures are drawn to the width that they have. */
function startResizing() {
  let width = innerWidth;
  addEventListener("resize", () => {
    const hasFigures = currentView === "density" || currentView === "frequencies";
    if (hasFigures && innerWidth !== width) VIEWS[currentView].render();
    width = innerWidth;
  });
}

function refresh() {
  showSettings();
  showProgress();
  VIEWS[currentView].render();
}

addEventListener("relabelled", ({ detail: changed }) => {
  const view = VIEWS[currentView];
  if (view.relabel) view.relabel(changed);
  else view.render();
  showProgress();
});

document.title = `${about.title} · nonliteral`;
byId("title").textContent = about.title;
restoreWork();
watchStorage(refresh);
startControls(() => VIEWS[currentView].render());
for (const view of Object.values(VIEWS)) view.start();
startTabs();
startPrinting();
startResizing();
refresh();
document.body.classList.add("ready");
