// An exhibit is a card with a table, often a figure of the same rows, and their downloads.

const FIGURE_WIDTH = 720;
const MOST_ROWS_DRAWN = 300;

/** A column. `value` is what is sorted and downloaded; `show` may give the page something else. */
const column = (title, value, options = {}) => ({ title, value, ...options });
const numberColumn = (title, value, decimals = 0, options = {}) => {
  const text = (number) => (decimals ? number.toFixed(decimals) : whole(number));
  const show = (row) => (Number.isNaN(value(row)) ? "–" : text(value(row)));
  return column(title, value, { show, style: "number", ...options });
};

function sortedRows(rows, { value, sortKey = value }, descending) {
  const numeric = (number) => (Number.isNaN(number) ? -Infinity : number);
  const compare = (a, b) => (typeof a === "number" ? numeric(a) - numeric(b) || 0 : byName(a, b));
  return rows
    .map((row) => [sortKey(row), row])
    .sort(([a], [b]) => (descending ? compare(b, a) : compare(a, b)))
    .map(([, row]) => row);
}

class Exhibit {
  /** The card is the page's element with this id, which also names the downloads. */
  constructor(id, firstRows = 15) {
    Object.assign(this, { id, firstRows, limit: firstRows, order: null, card: byId(id) });
    this.body = this.card.appendChild(element("div"));
  }

  /** `draw(rows, width)` makes the figure. `empty` is what to say if there are no rows. */
  show({ rows, columns = [], draw, empty, tabulate = true }) {
    Object.assign(this, { given: rows, columns, draw, empty, tabulate });
    this.render();
  }

  render(focused) {
    const sorter = this.order && this.columns.find(({ title }) => title === this.order.title);
    this.rows = sorter ? sortedRows(this.given, sorter, this.order.descending) : this.given;
    const shown = this.rows.slice(0, this.limit);
    const drawn = shown.slice(0, MOST_ROWS_DRAWN);
    const width = Math.max(300, Math.min(900, this.body.clientWidth || FIGURE_WIDTH));
    const figure = shown.length && this.draw?.(drawn, width);
    const table = this.tabulate && this.table(shown);
    const parts = shown.length ? [figure, table, this.actions(drawn, figure)] : [note(this.empty)];
    this.body.replaceChildren(...parts.filter(Boolean));
    if (focused) (this.body.querySelector(focused) ?? this.body.querySelector(".csv")).focus();
  }

  table(rows) {
    const columns = this.columns.filter(({ downloadOnly }) => !downloadOnly);
    const cell = (row, { value, show = value, style }) => element("td", { class: style }, show(row));
    const lines = rows.map((row) => element("tr", {}, columns.map((each) => cell(row, each))));
    const headings = element("tr", {}, columns.map((each, index) => this.heading(each, index)));
    const table = element("table", {}, element("thead", {}, headings), element("tbody", {}, lines));
    return element("div", { class: "scroller" }, table);
  }

  heading({ title, style }, index) {
    const current = this.order?.title === title && this.order;
    const sort = () => {
      this.order = { title, descending: current ? !current.descending : style === "number" };
      this.render(`th:nth-child(${index + 1}) button`);
    };
    const direction = current && (current.descending ? "descending" : "ascending");
    return element("th", { scope: "col", class: style, "aria-sort": direction }, button(title, sort));
  }

  actions(drawn, figure) {
    const { id, rows, columns, limit } = this;
    const saveFigure = () => downloadFigure(id, this.draw(drawn, FIGURE_WIDTH));
    const saveTable = () => {
      const cells = rows.map((row) => columns.map(({ value }) => value(row)));
      downloadTable(id, [columns.map(({ title }) => title), ...cells]);
    };
    const showMore = () => {
      this.limit = Math.min(limit * 4, limit + 500);
      this.render(".more");
    };
    const isCut = this.tabulate && rows.length > limit;
    return element(
      "div",
      { class: "actions" },
      isCut && note(`${whole(limit)} of ${whole(rows.length)} rows`),
      isCut && button("Show more", showMore, { class: "more" }),
      figure && button("Download SVG", saveFigure, { class: "svg" }),
      button("Download CSV", saveTable, { class: "csv" }),
    );
  }
}
