// Draws the chosen cell. Every figure was worked out and worded before the page was written.
(function () {
  const { files, colours } = JSON.parse(document.getElementById("cells").textContent);
  const [controls, curves, legend, figures] = ["controls", "curves", "legend", "figures"].map(id => document.getElementById(id));
  const box = { left: 52, right: 468, top: 10, bottom: 228 };

  function add(parent, tag, text, attributes) {
    const element = document.createElementNS(parent.namespaceURI, tag);
    element.textContent = text;
    Object.entries(attributes || {}).forEach(([name, value]) => element.setAttribute(name, value));
    return parent.appendChild(element);
  }

  function control(axis, changed) {
    const label = add(controls, "label", "");
    const caption = add(label, "span", axis.name);
    const input = axis.slides
      ? add(label, "input", "", { type: "range", min: 0, max: axis.values.length - 1, value: 0 })
      : add(label, "select", "");
    if (!axis.slides) axis.values.forEach((value, place) => add(input, "option", value, { value: place }));
    const show = () => { if (axis.slides) caption.textContent = `${axis.name}: ${axis.values[input.value]}`; };
    ["input", "change"].forEach(event => input.addEventListener(event, () => { show(); changed(); }));
    show();
    return input;
  }

  function drawFrame(last, x, y) {
    for (let share = 0; share <= 1; share += 0.25) {
      add(curves, "path", "", { d: `M${box.left} ${y(share)}H${box.right}`, stroke: "#ddd" });
      add(curves, "text", `${share * 100}%`, { x: box.left - 6, y: y(share) + 4, "text-anchor": "end" });
    }
    const step = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].find(size => last / size <= 10);
    for (let round = 0; round <= last; round += step) {
      add(curves, "text", round, { x: x(round), y: box.bottom + 16, "text-anchor": "middle" });
    }
    add(curves, "text", "Round", { x: 260, y: 264, "text-anchor": "middle" });
    add(curves, "text", "Share of characters", { transform: "translate(10 120) rotate(-90)", "text-anchor": "middle" });
  }

  function draw(file, cell) {
    [curves, legend, figures].forEach(part => { part.textContent = ""; });
    const x = round => box.left + (box.right - box.left) * round / (file.last + 0.5);
    const y = share => box.bottom - (box.bottom - box.top) * share;
    drawFrame(file.last, x, y);
    (cell ? cell.lines : ["This cell has not been run yet."]).forEach(line => add(figures, "li", line));
    (cell ? cell.curves : []).forEach(([standing, dead], subject) => {
      [[standing, "standing", "solid"], [dead, "dead", "dashed"]].forEach(([shares, state, line]) => {
        const steps = shares.map((share, place) => `H${x(place * file.stride)}V${y(share)}`).join("");
        const end = x(Math.min(shares.length * file.stride, file.last + 0.5));
        add(curves, "path", "", {
          class: "curve", d: `M${x(0)} ${y(shares[0])}${steps}H${end}`, fill: "none", stroke: colours[subject],
          "stroke-width": 2, "stroke-dasharray": line === "dashed" ? "5 3" : "none",
        });
        add(legend, "li", `${file.subjects[subject]} ${state}`, { style: `--colour: ${colours[subject]}; --line: ${line}` });
      });
    });
  }

  function showFile(file) {
    Array.from(controls.children).slice(files.length > 1 ? 1 : 0).forEach(label => label.remove());
    const redraw = () => draw(file, file.cells[inputs.map(input => input.value).join(",")]);
    const inputs = file.axes.map(axis => control(axis, redraw));
    redraw();
  }

  if (files.length > 1) {
    const menu = control({ name: "scenario", values: files.map(file => file.name) }, () => showFile(files[menu.value]));
  }
  showFile(files[0]);
})();
