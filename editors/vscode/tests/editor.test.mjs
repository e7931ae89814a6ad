// The packaged extension, as an author uses it. Each test goes on from the one before.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { openEditor } from "./editor.mjs";

const fracas = process.env.FRACAS;
const top = mkdtempSync(join(tmpdir(), "fracas-vscode-"));
const folder = join(top, "game");
const imps = `creature_defs:
  imp:
    name: <b>imp</b>
    weapon: {dice: '1d4 + floor(strength / 4)'}
    on_event_lua:
      OnHit: if ev.magnitude > 3 then print("ouch") end
scenario_defs:
  a $(bug) imp:
    cast: {x: imp}
    steps:
      - expect: $x.hp == 3
`;

let editor;
let page;
const see = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const word = (text) => page.locator(".view-line span span").getByText(text, { exact: true });

/** The editor replaces a line's spans whenever it draws it, so they are found and read in one step. */
async function coloursOf(words) {
  const colours = await page.waitForFunction((words) => {
    const spans = [...document.querySelectorAll(".view-line span span")];
    const found = words.map((text) => spans.find((span) => span.textContent === text));
    return found.every(Boolean) && found.map((span) => getComputedStyle(span).color);
  }, words);
  return colours.jsonValue();
}

before(async () => {
  execFileSync(fracas, ["new", join(folder, "my $pack; é")], { stdio: "ignore" });
  writeFileSync(join(folder, "my $pack; é/imps.yaml"), imps);
  writeFileSync(join(folder, "other.yaml"), "rules: {round: 1 + floor(oops)}\n");
  mkdirSync(join(folder, ".vscode"));
  writeFileSync(join(folder, ".vscode/settings.json"), JSON.stringify({ "fracas.path": fracas }));
  editor = await openEditor(join(top, "home"), folder);
  page = editor.page;
});

after(async () => {
  await editor?.close();
  rmSync(top, { recursive: true, maxRetries: 5 });
});

test("an untrusted workspace cannot name the command, so the author is told how to get it", async () => {
  await see(".notification-list-item", /cargo install.*spawn fracas ENOENT/);
  await editor.command("Notifications: Clear All Notifications");
  await editor.command("Manage Workspace Trust");
  await page.getByRole("button", { name: "Trust", exact: true }).click();
  await page.getByText("You trust this folder").waitFor();
  await page.keyboard.press("Escape");
});

test("a pack's formulas and scripts are coloured, and other YAML is left alone", async () => {
  await editor.open("imps.yaml");
  assert.equal(new Set(await coloursOf(["1d4", "floor", "strength"])).size, 3);
  await word("then").waitFor();
  await editor.open("other.yaml");
  await word("1 + floor(oops)").waitFor();
  await see("#status\\.problems", /^\s*0\s*0\s*$/);
});

test("scenarios are listed and played, and a failure is at its step", async () => {
  await editor.open("imps.yaml");
  await editor.command("Testing: Focus on Test Explorer View");
  await see(".test-explorer .monaco-list-row", "my $pack; é");
  await editor.command("Test: Run All Tests");
  await see(".result-summary", "2/3");
  await page.locator(".test-explorer .monaco-list-row", { hasText: "my $pack" }).click();
  await see(".test-explorer .monaco-list-row", /a \$\u200b\(bug\) imp/);
  await see(".test-error-content-widget", "`$x.hp` is 20");
});

test("a fight is narrated, and again with the next seed", async () => {
  await editor.command("fracas: Narrate a Fight");
  await editor.pick("hero");
  await see(".quick-input-title", "Side B");
  await editor.pick("2ximp");
  await see(".view-line", /hero\sagainst\s2ximp,\swith\sseed\s0/);
  await page.getByRole("button", { name: "Fight Again" }).click();
  await see(".view-line", /with\sseed\s1/);
});

test("a report is shown, with the pack's text as text", async () => {
  await editor.command("fracas: Simulate Fights");
  await editor.pick("hero");
  await see(".quick-input-title", "Side B");
  await editor.pick("imp");
  const report = page.frameLocator("iframe.webview").frameLocator("#active-frame");
  await report.getByText("<b>imp</b>").first().waitFor();
  await page.locator(".tab", { hasText: "imps.yaml" }).click();
});

test("a rename reaches other files, and offers renamed_from", async () => {
  await editor.open("imps.yaml");
  await word("strength").first().click();
  await page.keyboard.press("F2");
  await page.locator("input.rename-input:focus").fill("brawn");
  await page.keyboard.press("Enter");
  const offer = page.locator(".bulk-edit-panel .monaco-list-row", { hasText: "renamed_from" });
  await offer.locator("input").check();
  await page.getByRole("button", { name: "Apply" }).click();
  await word("brawn").first().waitFor();
  await editor.open("pack.yaml");
  await see(".view-line", /brawn:\s\{base:\s10,\srenamed_from:\s\[strength\]\}/);
});

test("a mistake is told as it is typed", async () => {
  await editor.open("imps.yaml");
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("attribute_defs: {a: strenght}");
  await editor.command("Problems: Focus on Problems View");
  await see(".markers-panel .monaco-list-row", "strenght");
});
