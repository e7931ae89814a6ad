import type { Route } from "@playwright/test";
import { builtInPacks } from "fracas";
import { expect, test, VALE } from "./playground";

test("each built-in pack opens, passes its scenarios and has a fight", async ({ playground, page }) => {
  await page.goto("/");
  await expect(page.getByRole("log")).toContainText("The warrior attacks the troll.");
  for (const name of builtInPacks()) {
    await playground.button(/^Packs/).click();
    await playground.button(`Start from ${name}`).click();
    await expect(playground.button(`Packs: ${name}`)).toBeVisible();
    await expect(playground.checks).toHaveText(/^No problems\d+ scenarios passed$/);
    await expect(page.getByRole("meter").first()).toBeVisible();
  }
});

test("a mistake is shown where it is, holds up the fight, and can be fixed", async ({ playground, page }) => {
  // The emoji takes two UTF-16 units and four bytes.
  await playground.open({
    "pack.yaml": VALE,
    "ogre.yaml": "creature_defs:\n  ogre: {name: 👹, attributes: {strenght: 18}}\n",
  });
  await expect(playground.checks).toHaveText("1 error");
  await expect(playground.panel).toContainText("Fix 1 error to go on");
  await playground.button("ogre.yaml:2").click();
  await expect(playground.text).toBeFocused();
  await expect(page.locator(".cm-lintRange-error")).toHaveText("strenght");
  await expect(playground.text).toContainText("did you mean strength?");
  await playground.button("Fix").click();
  await expect(playground.text).toContainText("{strength: 18}");
  await expect(playground.checks).toContainText("No problems");
  await expect(page.getByRole("meter")).toHaveCount(2);
});

test("the editor completes, explains and finds definitions", async ({ playground, page }) => {
  await playground.open();
  await playground.select("armour: 14");
  await page.keyboard.type("arm");
  await expect(page.getByRole("option", { name: /^armour/, selected: true }).last()).toBeVisible();
  await page
    .getByRole("listbox")
    .getByRole("option", { name: /^armour/ })
    .click();
  await expect(playground.text).toContainText("{ strength: 14, armour");

  await playground.text.getByText("1d8").hover();
  await expect(page.locator(".about")).toContainText("1 to 8, mean 4.5");

  await playground.select("rage]");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Control+i");
  await expect(page.locator(".about")).toContainText("cooldown: 100 rounds");
  await page.keyboard.press("Control+b");
  await expect(page.locator(".cm-activeLine")).toContainText("rage: { cooldown");
});

test("a hover asked for by key is shown though the editor redraws meanwhile", async ({
  playground,
  page,
}) => {
  await playground.open();
  await playground.select("rage]");
  await page.keyboard.press("ArrowLeft");

  // The first question starts a worker, so holding its script back keeps the answer waiting.
  const held = new Promise<Route>((hold) => page.route(/worker/, hold, { times: 1 }));
  await page.keyboard.press("Control+i");
  const script = await held;
  await page.setViewportSize({ width: 1300, height: 700 });
  await page.waitForTimeout(300);
  await script.continue();
  await expect(page.locator(".about")).toContainText("cooldown: 100 rounds");
});

test("scenarios are played as one types, and no verdict outlives its text", async ({ playground, page }) => {
  await playground.open(undefined, { panel: "scenarios" });
  await expect(playground.panel).toContainText("1 passed, 0 failed");
  await expect(playground.text.getByText("passes")).toBeVisible();

  // With time stopped, the next check cannot begin.
  await page.clock.install();
  await playground.select("== 17");
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.insertText("== 18");
  await expect(playground.text.getByText("passes")).toBeHidden();
  await expect(playground.panel.getByRole("img", { name: "not played" })).toBeVisible();
  await expect(playground.checks).toBeEmpty();
  await page.clock.resume();

  await expect(playground.checks).toContainText("1 of 1 scenario failed");
  await expect(page.locator(".cm-line:has-text('- expect') ~ .note")).toContainText("$orc.hp is 17");
  await expect(playground.panel.getByRole("article")).toContainText("17/24 hp");
  await page.keyboard.press("Control+z");
  await expect(playground.checks).toContainText("1 scenario passed");
});

test("a pack's own sentences are edited, and a fight is told in their language", async ({
  playground,
  page,
}) => {
  await playground.open();
  await expect(page.getByLabel("Language")).toBeHidden();
  await playground.button("New file").click();
  await page.getByLabel("Path").fill("fr.ftl");
  await page.keyboard.press("Enter");
  await playground.text.fill("creature-orc = l’orque\nfight_started = { $acter } charge { $target }.");
  await expect(page.locator(".cm-lintRange-error")).toContainText("acter");
  await playground.replace("$acter", "$actor");
  await expect(playground.text.locator(".tok-labelName")).toHaveText(["$actor", "$target"]);

  await page.getByLabel("Language").selectOption({ label: "Français" });
  await expect(page.getByRole("meter", { name: "Health of l’orque" })).toBeVisible();
  await playground.saved();
  await page.reload();
  await expect(page.getByRole("log")).toContainText("Hero charge l’orque.");

  page.once("dialog", (question) => question.accept());
  await playground.button("Delete file").click();
  await expect(page.getByRole("log")).toContainText("Hero attacks orc.");
});

test("files are added, renamed and deleted, and each keeps its own history", async ({ playground, page }) => {
  await playground.open();
  await playground.comment("first");
  await playground.button("New file").click();
  await page.getByLabel("Path").fill("../out.yaml");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("starts with a dot");
  await page.getByLabel("Path").fill("pack.yaml");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("Two files are named");
  await page.getByLabel("Path").fill("rat.yaml");
  await page.keyboard.press("Enter");
  await playground.text.fill("creature_defs: {rat: {extends: orc}}");
  await expect(page.getByRole("option", { name: "rat", exact: true })).toHaveCount(2);

  await playground.button("Rename file").click();
  await page.getByLabel("Path").fill("beasts/rat.yaml");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Text of beasts/rat.yaml")).toContainText("extends: orc");

  page.once("dialog", (question) => question.accept());
  await playground.button("Delete file").click();
  await expect(page.getByRole("option", { name: "rat", exact: true })).toHaveCount(0);
  await expect(playground.text).toContainText("# first");
  await playground.text.press("Control+z");
  await expect(playground.text).not.toContainText("# first");
});
