// Added to a page by view_test.cpp. Uses the viewer as a person would, and writes down what it shows.
started.then(() => {
    const canvas = document.getElementById("canvas");
    const lines = [];
    const note = (step) => {
        const cells = document.querySelectorAll("#record h2, #record dt, #record dd");
        lines.push(`${step}: ${Array.from(cells, (cell) => cell.textContent).join("|")};`);
    };
    const click = (across, down) => {
        const { left, top, width, height } = canvas.getBoundingClientRect();
        canvas.dispatchEvent(new MouseEvent("click", { clientX: left + width * across, clientY: top + height * down }));
    };
    const set = (name, property, value) => {
        const input = document.getElementsByName(name)[0];
        input[property] = value;
        input.dispatchEvent(new Event("input", { bubbles: true }));
    };

    click(0.5, 0.5);
    note("middle");
    document.querySelector("#record button").click();
    note("link");
    click(0.01, 0.01);
    note("sky");
    set("regions", "checked", false);
    click(0.5, 0.5);
    note("hidden");

    set("regions", "checked", true);
    set("layer", "value", "1");
    set("depth", "value", "0.45");
    click(0.5, 0.5);
    note("low section");
    set("depth", "value", "0.55");
    click(0.5, 0.5);
    note("high section");

    lines.push(`errors: ${canvas.getContext("webgl2").getError()}; images: ${document.images.length};`);
    document.documentElement.replaceChildren(document.getElementById("markers").textContent, ...lines);
});
