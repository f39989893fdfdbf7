import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { chromium } from "playwright-core";

const { NAVBAKE_BLOBS, NAVBAKE_PROGRAM } = process.env;

test("in the three.js example, a click sends the agents there", async () => {
    cpSync("node_modules/navbake/example", ".", { recursive: true });
    copyFileSync(join(NAVBAKE_BLOBS, "level.nav"), "level.nav");
    execFileSync(NAVBAKE_PROGRAM, ["export", "level.nav", "-o", "level.glb"]);

    const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
    const browser = await chromium.launch({ executablePath, args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"] });
    try {
        const page = await browser.newPage({ viewport: { width: 640, height: 400 } }), errors = [];
        page.on("pageerror", (error) => errors.push(error.message));
        // The project's folder is served without a socket.
        await page.route("**/*", (route) => route.fulfill({ path: `.${new URL(route.request().url()).pathname}` }));
        await page.goto("http://localhost/index.html");
        await page.getByText("Click the floor").waitFor();
        await page.mouse.click(430, 200);
        await page.getByText(/^ok, \d+\.\d m; [1-9]\d* arrived/).waitFor({ timeout: 60000 });
        assert.deepEqual(errors, []);
    } finally {
        await browser.close();
    }
});
