// The calculator. Its formulas are those of smalln.theory, for equal classes.
{
  // The chance that a standard normal exceeds x >= 0, by its Taylor series.
  const tail = (x) => {
    if (x > 8) return 0;
    let sum = 0;
    for (let term = x, k = 3; sum + term !== sum; term *= (x * x) / k, k += 2) sum += term;
    return Math.max(0.5 - (sum * Math.exp((-x * x) / 2)) / Math.sqrt(2 * Math.PI), 0);
  };
  // An error is the tail beyond a classifier's `reach`. Classifiers are compared by that, since tiny
  // errors are lost in rounding.
  const linear = (delta, n, N, inflation) =>
    delta / 2 / Math.sqrt((1 + (2 * n) / (N * delta ** 2)) * inflation);
  const quadratic = (delta, n, N) => {
    const noise = (away) =>
      4 * (away + n / N) + (2 * ((n + away) ** 2 + 2 * n * (1 + n / N))) / (N - n);
    return delta ** 2 / Math.sqrt(noise(delta ** 2) + noise(0));
  };
  const rules = [
    { name: "Euclidean", colour: "#0072B2", dash: "", least: () => 2,
      reach: ({ delta, seen, dim }, N) => linear(delta * seen, dim, N, 1) },
    { name: "Fisher", colour: "#D55E00", dash: "8 3", least: (dim) => Math.ceil(dim / 2) + 1,
      reach: ({ delta, dim }, N) => linear(delta, dim, N, (2 * N) / (2 * N - dim)) },
    { name: "quadratic", colour: "#009E73", dash: "2 3", least: (dim) => dim + 1,
      reach: ({ delta, dim }, N) => quadratic(delta, dim, N) },
  ];
  const FEWEST = 2;
  const chart = document.getElementById("chart"), winner = document.getElementById("winner");
  const percent = (error) => (error < 5e-5 ? "below 0.01%" : `${(100 * error).toFixed(error < 0.01 ? 2 : 1)}%`);

  const add = (tag, attributes, text = "") => {
    const element = chart.appendChild(document.createElementNS(chart.namespaceURI, tag));
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.textContent = text;
  };

  const draw = (data, errors) => {
    const width = chart.clientWidth || 640, left = 50, top = 28, bottom = 258;
    const MOST = Math.max(3162, 2 * data.rows, 10 * data.dim);
    const x = (N) => left + ((width - left - 8) * Math.log(N / FEWEST)) / Math.log(MOST / FEWEST);
    const y = (error) => bottom - 2 * error * (bottom - top);
    const line = (x1, y1, x2, y2, stroke, more) => add("line", { x1, y1, x2, y2, stroke, ...more });
    chart.replaceChildren();
    chart.setAttribute("viewBox", `0 0 ${width} 300`);
    for (const error of [0, 0.1, 0.2, 0.3, 0.4, 0.5]) {
      line(left, y(error), x(MOST), y(error), error ? "#e8e8e8" : "#222");
      add("text", { x: left - 5, y: y(error) + 4, "text-anchor": "end" }, `${Math.round(100 * error)}%`);
    }
    for (const N of MOST > 3162 ? [10, 100, 1e3, 1e4, 1e5, 1e6] : [3, 10, 30, 100, 300, 1000]) {
      if (N > MOST) break;
      line(x(N), top, x(N), bottom, "#e8e8e8");
      add("text", { x: x(N), y: bottom + 16, "text-anchor": "middle" }, N);
    }
    add("text", { x: (left + width) / 2, y: 294, "text-anchor": "middle" }, "rows per class");
    add("text", { transform: "translate(10 143) rotate(-90)", "text-anchor": "middle" }, "expected error");
    line(x(data.rows), top, x(data.rows), bottom, "#808080");
    rules.forEach((rule, place) => {
      const least = rule.least(data.dim), key = left + 92 * place;
      const sizes = Array.from({ length: 121 }, (_, i) => least * (MOST / least) ** (i / 120));
      const pen = { stroke: rule.colour, "stroke-width": 2, "stroke-dasharray": rule.dash, fill: "none" };
      add("polyline", { points: sizes.map((N) => [x(N), y(tail(rule.reach(data, N)))]).join(" "), ...pen });
      line(key, 10, key + 20, 10, rule.colour, pen);
      add("text", { x: key + 25, y: 14 }, rule.name);
      if (errors[place] !== null)
        add("circle", { cx: x(data.rows), cy: y(errors[place]), r: 4, fill: rule.colour });
    });
  };

  const boxes = [...document.querySelectorAll('#sliders [type="number"]')];
  const isCount = (box) => box.step === "1"; // its slider is logarithmic

  // The boxes hold the settings, and the sliders follow them.
  const update = () => {
    const wrong = boxes.find((box) => !box.validity.valid);
    if (wrong) {
      const kind = isCount(wrong) ? "a whole number" : "a number";
      winner.textContent = `${wrong.labels[0].textContent} must be ${kind} from ${wrong.min} to ${wrong.max}.`;
      delete winner.dataset.errors;
      return chart.replaceChildren();
    }
    const data = Object.fromEntries(boxes.map((box) => [box.id, box.valueAsNumber]));
    for (const box of boxes) box.nextElementSibling.value = isCount(box) ? Math.log10(box.value) : box.value;
    const at = (N) => rules.map((rule) => (N < rule.least(data.dim) ? null : rule.reach(data, N)));
    const leader = (reaches) => reaches.indexOf(Math.max(...reaches));
    const errors = at(data.rows).map((reach) => (reach === null ? null : tail(reach)));
    const best = leader(at(data.rows));
    let behind = 1, ahead = 2 ** 40; // Fisher's classifier overtakes at most once
    while (ahead - behind > 1) {
      const middle = Math.floor((behind + ahead) / 2);
      if (leader(at(middle)) === 0) behind = middle;
      else ahead = middle;
    }
    const values = rules.map(
      ({ name }, place) => `${name} ${errors[place] === null ? "undefined" : percent(errors[place])}`);
    const verdict = document.createElement("b");
    verdict.textContent = `The ${rules[best].name} classifier wins`;
    winner.replaceChildren(verdict, ` at ${data.rows} rows per class: ${values.join(", ")}. `,
      ahead < 2 ** 40 ? `Fisher's is ahead from ${ahead} rows per class.` : "It stays ahead at every sample size.");
    winner.dataset.errors = JSON.stringify(errors);
    draw(data, errors);
  };
  const panel = document.getElementById("sliders");
  panel.addEventListener("input", ({ target }) => {
    const box = target.previousElementSibling;
    if (target.type === "range") box.value = isCount(box) ? Math.round(10 ** target.value) : target.value;
    update();
  });
  // The browser is told not to restore the fields, which it would do without an event.
  const remember = () => history.replaceState(boxes.map((box) => box.value), "");
  panel.addEventListener("change", remember);
  addEventListener("hashchange", remember);
  history.state?.forEach((value, place) => (boxes[place].value = value));
  addEventListener("resize", update);
  update();
}
