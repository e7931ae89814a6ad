use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::{ARENA, Folder, Run};

/// Something for each of the engine's commands to work on.
const BAZAAR: &str = "\
pack: bazaar
rules: {default_profile: brawl, turns: manual, spawn_protection: 0}
attribute_defs: {max_hp: 10 + might * 2, might: {base: 1, max: 9}}
pool_defs:
  hp: {max_attr: max_hp, vital: true}
damage_type_defs: {fire: {}}
check_defs:
  luck: {dice: 1d20, vs: 10}
combat_profile_defs:
  brawl: {unarmed_dice: 1d4}
affect_defs:
  weak: {duration: 20, modifiers: [{attr: might, op: add, value: -1}]}
ability_defs:
  bolt: {target: enemy, cooldown: 5s, on_resolve: {op: deal_damage, amount: 2}}
  blunder: {on_resolve: {op: heal, amount: 1 / (might - might)}}
item_defs:
  belt: {slot: waist, modifiers: [{attr: might, op: add, value: 3}]}
  gem: {values: {carats: 1d6}}
creature_defs:
  orc: {abilities: [blunder]}
";

const EVERY_COMMAND: &str = "\
spawn orc as hero at 1, 2 player might=2
spawn orc team=foes id=o1
set hero pvp show_rolls=off respawn_room=inn
set_room inn safe prevents=magic,act
give hero belt 2
equip hero belt
unequip hero belt
take hero belt
give hero gem carats=4
transfer hero orc gem id=1
grant hero bolt
resolve hero bolt orc
revoke hero bolt
use hero bolt at orc
use orc blunder
check hero luck
affect orc weak for 1 round magnitude=2 actor=hero
remove_affect orc weak
damage orc 1 fire resource=hp
write hero hp=9 might=3
move hero 2,2
attack hero orc
next_turn
auto
step
cancel hero
disengage orc
swing hero orc
flee hero cave
teleport hero start 0,0
advance 1.5s
damage orc 99 actor=hero
loot hero orc
damage hero 99
respawn hero
despawn hero
reseed 7
answer no
";

fn play(folder: &Folder, arguments: &str, lines: impl AsRef<[u8]>) -> Run {
    folder.write("typed.txt", lines);
    let typed = File::open(folder.path("typed.txt")).expect("it was just written");
    Run::of(folder.command(&format!("play {arguments}")).stdin(typed)).exits(0)
}

/// Its `text` block that starts with a prompt is a real session.
#[test]
fn the_page_shows_what_is_printed() {
    let page = include_str!("../../docs/play.md");
    let shown = page.split("```text\n").find(|block| block.starts_with("> ")).unwrap();
    let shown = shown.split("```").next().unwrap();
    let typed: Vec<_> = shown.lines().filter_map(|line| line.strip_prefix("> ")).collect();
    let folder = Folder::new();
    assert_eq!(play(&folder, "windup", typed.join("\n")).stdout, shown);
    assert!(page.contains(&folder.text("played.yaml")));
    folder.run("test played.yaml").exits(0).prints("1 passed");
}

#[test]
fn every_command_of_the_engine_can_be_typed_and_saved() {
    let folder = Folder::new().with("bazaar/pack.yaml", BAZAAR);
    let run = play(&folder, "bazaar", format!("{EVERY_COMMAND}save"));
    assert_eq!(run.stderr, "");
    folder.run("test bazaar").exits(0).prints("1 passed");
    let saved = folder.text("bazaar/played.yaml");

    // The engine lists its commands when it is given one that it lacks.
    let error = serde_json::from_str::<fracas_runtime::Command>("\"?\"").unwrap_err().to_string();
    let commands: Vec<_> = error.split('`').skip(3).step_by(2).collect();
    assert!(commands.len() > 20, "{error}");
    for command in commands.into_iter().filter(|command| *command != "spawn") {
        assert!(saved.contains(&format!("- {command}")), "no {command} in:\n{saved}");
    }
    insta::assert_snapshot!(saved);
}

#[test]
fn items_show_their_values_and_a_reload_can_be_tried() {
    let edited = BAZAAR.replace("carats", "grains");
    let folder = Folder::new().with("old.yaml", BAZAAR).with("new.yaml", &edited);
    play(&folder, "old.yaml", "spawn orc\ngive orc gem carats=4\ntry_reload new.yaml\nlook orc")
        .prints("orc has `gem.carats`, which is gone from item_values")
        .prints("gem (id=1, carats=4)");
}

#[test]
fn the_person_is_asked_and_the_answers_are_saved() {
    let pack = format!(
        "{BAZAAR}  mage:
    on_reaction:
      OnDamageTaken: {{name: ward, against: self, ask: true, ops: {{op: cancel}}}}"
    );
    let folder = Folder::new().with("ward.yaml", &pack);
    let lines = "spawn mage player\nspawn orc\nattack orc mage\nrolls 1 3 1 2\nrun\nstep\nyes\nrun\nN\nsave";
    play(&folder, "ward.yaml", lines)
        .prints("Mage may react with ward.")
        .prints("Does mage react to a blow of 3 by orc at mage? Type `yes` or `no`.")
        .prints("Time stands still")
        .prints("stops the blow with ward");
    assert!(folder.text("played.yaml").contains("answer: {yes: false}"));
    folder.run("test played.yaml").exits(0).prints("1 passed");
    folder.run("fight ward.yaml mage orc").exits(0).prints("Side A (mage) wins");
}

#[test]
fn a_fight_in_any_built_in_pack_is_saved_as_a_scenario_that_passes() {
    for pack in fracas_packs::names() {
        let folder = Folder::new();
        let contents = folder.run(&format!("inspect {pack} --json")).json();
        let creatures = contents["contents"]["creature_defs"].as_array().unwrap();
        let [a, b] = [&creatures[0], &creatures[creatures.len() - 1]].map(|c| c.as_str().unwrap());
        let lines = format!("spawn {a} a\nspawn {b} b team=b\nattack a b\nstep\nrun 30s\nsave");
        play(&folder, &format!("{pack} --seed 3"), lines).prints("Wrote played.yaml");
        folder.run("test played.yaml").exits(0).prints("1 passed");
    }
}

#[test]
fn auras_fields_wards_and_groups_are_shown_and_saved() {
    let pack = "\
pack: camp
attribute_defs: {guard: 0}
affect_defs:
  shielded: {absorbs: 6, modifiers: [{attr: guard, value: 1, group: cover}]}
  dug_in: {modifiers: [{attr: guard, value: 2, group: cover}]}
  banner: {aura: {affect: shielded, reaches: allies, radius: 2}}
ability_defs:
  dig: {on_resolve: {op: field, affect: dug_in, reaches: all, radius: 1, duration: 5s}}
creature_defs:
  knight: {affects: [banner], abilities: [dig]}
";
    let folder = Folder::new().with("camp.yaml", pack);
    let lines = "spawn knight at 3, 4\nuse knight dig\nlook knight\nexplain knight guard\nsave";
    play(&folder, "camp.yaml", lines)
        .prints("field of knight  at 3,4  radius 1  5s left")
        .prints("banner (radius 2, innate), shielded (absorbs 6, from knight)")
        .prints("+1  (affect shielded, outdone in group cover)");
    folder.run("test played.yaml").exits(0).prints("1 passed");
}

#[test]
fn a_saved_scenario_fails_when_the_rules_change() {
    let folder = Folder::new().with("arena.yaml", ARENA);
    play(&folder, "arena.yaml", "spawn orc\nspawn orc\nswing orc orc2\nsave tests/hit \"a: hit\"");
    folder.run("test tests/hit.yaml").exits(0).prints("a: hit");
    folder.write("arena.yaml", ARENA.replace("might: 0", "might: 1"));
    folder.run("test tests/hit.yaml").exits(1).says("$orc2.hp");
}

#[test]
fn no_file_is_overwritten_unasked() {
    let folder = Folder::new().with("arena/pack.yaml", ARENA).with("mine.yaml", "# mine");
    play(&folder, "arena", "save\nspawn orc\nsave mine\nsave\nsave\nsave arena/pack overwrite")
        .says("nothing has been played")
        .says("mine.yaml exists")
        .says("part of the pack")
        .prints("played_2.yaml");
    assert_eq!(folder.text("mine.yaml"), "# mine");
    assert_eq!(folder.text("arena/pack.yaml"), ARENA);
    folder.run("test arena").exits(0).prints("2 passed");
    play(&folder, "arena", "spawn orc\nsave mine overwrite");
    folder.run("test mine.yaml").exits(0).prints("1 passed");
}

#[test]
fn a_scenario_replaces_scenarios_but_never_rules() {
    let rules = "creature_defs: {imp: {}}";
    let folder = Folder::new().with("arena/pack.yaml", ARENA).with("arena/imp.yaml", rules);
    play(&folder, "arena", "spawn orc\nsave arena/imp overwrite").says("part of the pack");
    assert_eq!(folder.text("arena/imp.yaml"), rules);
    play(&folder, "arena", "spawn orc\nsave arena/t\nsave arena/t second overwrite");
    folder.run("test arena").exits(0).prints("second").prints("1 passed");
    play(&folder, "arena", "spawn orc\nsave arena/u second").says("nothing was written");
}

#[test]
#[cfg(target_os = "linux")]
fn lines_typed_ahead_at_a_terminal_are_all_obeyed() {
    let folder = Folder::new().with("keys", "spawn goblin\nspawn goblin\nquit\n");
    // `script` gives the command a terminal.
    let mut command = std::process::Command::new("script");
    command.args(["-qec", "\"$FRACAS\" play d20", "/dev/null"]).env("TERM", "xterm");
    command.env("FRACAS", env!("CARGO_BIN_EXE_fracas"));
    command.stdin(std::fs::File::open(folder.path("keys")).unwrap());
    Run::of(&mut command).exits(0).prints("goblin2");
}

#[test]
fn an_edit_is_taken_up_and_a_broken_one_leaves_the_old_rules() {
    let folder = Folder::new().with("arena/pack.yaml", ARENA);
    let mut command = folder.command("play arena");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut game = command.spawn().unwrap();
    let (mut keyboard, screen) = (game.stdin.take().unwrap(), game.stdout.take().unwrap());
    let mut screen = BufReader::new(screen).lines().map_while(Result::ok);
    let mut answer = |lines: &str, start: &str| {
        writeln!(keyboard, "{lines}").unwrap();
        screen.find(|line| line.starts_with(start)).unwrap()
    };
    let might = "explain orc might";

    assert_eq!(answer(&format!("spawn orc\nswing orc orc\n{might}"), "might"), "might = 0");
    folder.write("arena/pack.yaml", ARENA.replace("might: 0", "might: 10"));
    assert_eq!(answer(might, "might"), "might = 10");
    folder.write("arena/pack.yaml", ARENA.replace("might: 0", "might: luck"));
    assert_eq!(answer(might, "might"), "might = 10");
    folder.write("arena/more.yaml", "attribute_defs: {luck: 7}");
    assert_eq!(answer(might, "might"), "might = 7");
    answer("spawn goblin\nswing orc goblin\nsave\nquit", "Wrote");

    let stderr = String::from_utf8(game.wait_with_output().unwrap().stderr).unwrap();
    assert_eq!(stderr.matches("reloaded arena").count(), 2, "{stderr}");
    for said in ["the old rules stay", "`luck`", "the rules changed during play"] {
        assert!(stderr.contains(said), "{stderr}");
    }
    folder.run("test arena").exits(0).prints("1 passed");
}

#[test]
fn a_reload_says_what_it_changed() {
    let pack = |charges| {
        format!(
            "item_defs: {{orb: {{charges: {charges}}}}}\ncreature_defs: {{elf: {{inventory: {{orb: 1}}}}}}\npack: vale"
        )
    };
    let folder = Folder::new().with("vale.yaml", pack(50));
    let mut command = folder.command("play vale.yaml");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut game = command.spawn().unwrap();
    let (mut keyboard, screen) = (game.stdin.take().unwrap(), game.stdout.take().unwrap());
    let mut screen = BufReader::new(screen).lines().map_while(Result::ok);
    writeln!(keyboard, "spawn elf\nlook").unwrap();
    screen.next().unwrap();
    folder.write("vale.yaml", pack(2));
    writeln!(keyboard, "reload\nquit").unwrap();
    let stderr = String::from_utf8(game.wait_with_output().unwrap().stderr).unwrap();
    let said = screen.collect::<String>() + &stderr;
    assert!(said.contains("elf's orb: charges went from 50 to 2"), "{said}");
}

#[test]
fn mistakes_and_refusals_are_put_in_words_and_play_goes_on() {
    let lines = "\
        spwan wizard\nxyzzy\nspawn wizrd\nspawn\nlook wizard\nspawn wizard 0,0\nspawn dummy 20,0\n\
        spawn dummy 2nd\nspawn dummy max_ph=3\nspawn dummy max_hp=inf\nattack wizard dumy\n\
        cancel wizard now\nstep soon\nstep -1\nrun 1e30\nrun\nnext_turn\nmove wizard\nsave \"x\n\
        give wizard arrow 99999999999\nequip wizard sword\ncast wizard shoot dummy\n\
        cast wizard firebolt\ncast wizard flame_jet\ncast wizard firebolt dummy\n\
        set dummy team=foes\ncast wizard firebolt dummy\nwrite wizard mana=1\n\
        cast wizard flame_jet 3\nmove dummy 1,0\ncast wizard zap dummy\ncast wizard zap dummy\n";
    let run = play(&Folder::new(), "windup", lines);
    let refusals: Vec<_> = run.stdout.lines().filter(|line| line.starts_with("Refused")).collect();
    insta::assert_snapshot!(format!("{}\n{}", run.stderr, refusals.join("\n")));
}

#[test]
fn an_entity_and_its_numbers_are_laid_out() {
    let folder = Folder::new().with("bazaar.yaml", BAZAAR);
    let lines = "spawn orc\ngive orc belt\nequip orc belt\naffect orc weak\nlook orc\n\
                 explain orc hp\nhelp spawn\nhelp";
    insta::assert_snapshot!(play(&folder, "bazaar.yaml", lines).stdout);
}

#[test]
fn run_takes_manual_turns_to_the_end() {
    let folder = Folder::new().with("bazaar.yaml", BAZAAR);
    let lines = "spawn orc\nspawn orc\nattack orc orc2\nturn\nrun\nsave";
    play(&folder, "bazaar.yaml", lines).prints("It is orc's turn").prints("dead").prints("Wrote");
}

#[test]
fn undo_and_again_replay_from_the_seed() {
    let folder = Folder::new().with("arena.yaml", ARENA);
    let events = |seed: u8, more: &str| {
        let lines = format!("spawn orc\nspawn orc\nattack orc orc2\nstep\nstep\n{more}");
        play(&folder, &format!("arena.yaml --json --seed {seed}"), lines).json()["events"].take()
    };
    assert_eq!(events(1, "damage orc 5\nundo\nrun"), events(1, "run"));
    assert_eq!(events(1, "again 2"), events(2, ""));
    assert_ne!(events(1, ""), events(2, ""));
    assert_eq!(events(1, "reset"), serde_json::json!([]));
}

#[test]
fn queued_rolls_decide_the_next_draws_and_are_saved_where_they_were_drawn() {
    let folder = Folder::new().with("arena.yaml", ARENA);
    let lines = "spawn orc\nspawn goblin\nrolls 6 [1, 2]\nswing orc goblin\nreload\nrolls\n\
                 swing goblin orc\nundo\nswing orc goblin\nsave";
    play(&folder, "arena.yaml", lines).prints("2/8").prints("draws: 1, 2.").prints("1/8");
    let saved = folder.text("played.yaml");
    let rolls: Vec<_> = saved.lines().filter_map(|line| line.split_once("- rolls: ")).collect();
    assert_eq!(rolls.iter().map(|(_, rolls)| *rolls).collect::<Vec<_>>(), ["[6]", "[1]"]);
    folder.run("test played.yaml").exits(0).prints("1 passed");
}

#[test]
fn a_roll_that_does_not_fit_empties_the_queue() {
    let folder = Folder::new().with("arena.yaml", ARENA);
    let lines = "rolls off\nspawn orc\nspawn orc\nrolls 3 YES 2\nattack orc orc2\nrun\nrolls\nsave";
    play(&folder, "arena.yaml", lines)
        .says("`show_rolls`")
        .prints("The roll `yes` does not fit a number from 1 to 6")
        .prints("No roll is queued");
    folder.run("test played.yaml").exits(0).prints("1 passed");
}

#[test]
fn input_may_be_empty_or_saved_any_way() {
    let folder = Folder::new().with("arena.yaml", ARENA);
    assert_eq!(play(&folder, "arena.yaml", "").stdout, "");
    let lines = b"\xef\xbb\xbfSPAWN Orc # note\r\n\r\n# \xff\x1b[2J\rquit\rspawn goblin";
    let run = play(&folder, "arena.yaml", lines).prints("20/20").prints("> quit");
    assert!(run.stderr.is_empty() && !run.stdout.contains(['\x1b']), "{run:?}");
    assert!(!run.stdout.contains("goblin"));
    folder.with("bad.yaml", "pack: [").run("play bad.yaml").exits(1);
}

#[test]
fn uses_channels_and_points_are_shown_and_aimed() {
    let pack = "\
pack: heath
rules: {pulse: 1s}
attribute_defs: {max_hp: 20}
pool_defs: {hp: {max_attr: max_hp, vital: true}}
ability_defs:
  hail:
    target: point
    range: 6
    uses: 2
    channel: {duration: 2, every: 2, on_tick: {op: deal_damage, area: enemies, radius: 1, amount: 3}}
creature_defs: {druid: {abilities: [hail]}, orc: {}}
";
    let lines = "\
spawn druid 0,0 player
spawn orc 5,5
cast druid hail
cast druid hail at 9,9
cast druid hail at 4, 4
cast druid hail orc
step
look druid
cast druid hail orc
step
cast druid hail orc
";
    let folder = Folder::new().with("heath/pack.yaml", pack);
    play(&folder, "heath", format!("{lines}save"))
        .prints("hail needs a place, such as 3,4")
        .prints("that place is beyond hail's range of 6")
        .prints("channelling hail at 4,4")
        .prints("druid is channelling")
        .prints("hail (1 of 2 uses)")
        .prints("14/20")
        .prints("druid has no use of hail left");
    assert!(folder.text("heath/played.yaml").contains("$druid.uses(hail) == 0"));
    folder.run("test heath").exits(0).prints("1 passed");
}

#[test]
fn reactions_are_listed_and_told() {
    let pack = "\
pack: yard
attribute_defs: {max_hp: 20}
pool_defs: {hp: {max_attr: max_hp, vital: true}}
affect_defs:
  tough: {on_reaction: {OnDamageTaken: {against: self, passive: true, ops: {op: adjust, amount: -1}}}}
ability_defs: {zap: {target: enemy, on_resolve: {op: deal_damage, amount: 9}}}
creature_defs:
  monk:
    affects: [tough]
    on_reaction: {OnDamageTaken: {name: roll, against: self, ops: {op: adjust, amount: -3}}}
  witch: {abilities: [zap]}
";
    let folder = Folder::new().with("yard/pack.yaml", pack);
    play(&folder, "yard", "spawn witch player\nspawn monk\nlook monk\ncast witch zap monk\n")
        .prints("roll (OnDamageTaken), tough (OnDamageTaken, passive)")
        .prints("reacts with roll")
        .prints("15/20");
}

#[test]
fn a_tooltip_is_aimed_as_a_use_is() {
    let pack = "pack: yard
attribute_defs: {max_hp: 20}
pool_defs: {hp: {max_attr: max_hp, vital: true}}
ability_defs:
  hail:
    target: point
    harmful: true
    range: 10
    on_resolve: {op: deal_damage, amount: 2d4, area: enemies, radius: 2}
creature_defs: {druid: {abilities: [hail]}, orc: }
";
    let folder = Folder::new().with("yard/pack.yaml", pack);
    let aimed_at = |point: &str| {
        let cast = "spawn druid 0,0 team=a\nspawn orc 5,0";
        play(&folder, "yard", format!("{cast}\ndescribe druid hail orc at {point}\n"))
    };
    aimed_at("6,0").prints("2 to 8 hp");
    aimed_at("30,0").prints("out_of_range");
}

#[test]
fn facts_cones_and_tooltips_can_be_typed() {
    let lines = "spawn mage team=a\nspawn ogre\nshow_rolls on\nswing mage ogre cover=50\n\
                 describe mage fireball ogre\nresolve nobody fireball ogre at 0,0 targets=\n\
                 rolls 1 1 1\nresolve mage fire_bolt ogre\n";
    play(&Folder::new(), "d20", lines)
        .prints("61")
        .prints("4 to 48 hp (fire)")
        .prints("targets=\nDone.")
        .prints("did not take");
}
