//! The same events, as each of those present is told them.

use fracas_compiler::{Options, Overlay, compile};
use fracas_runtime::command::{
    Affect, Attack, Check, Damage, Equip, Give, Grant, Loot, Resolve, Spawn, Swing, Use,
};
use fracas_runtime::{Audience, Command, Event, Narrator, Program, Time, Zone};

const PACK: &str = r#"
pack: told
rules: {default_profile: sure}
attribute_defs: {max_hp: 30, soak_slash: 0, nimble: 0, aim: 1}
pool_defs:
  hp: {name: health, max_attr: max_hp, vital: true}
  ward: {absorb: true}
damage_type_defs: {slash: {}, fire: {resist: {all: 0.5}}}
check_defs:
  secret: {dice: 3, vs: 2}
  hinted: {dice: 3, vs: 5, visibility: summary}
  open: {dice: 2d1, bonus: -1, vs: 1, visibility: show}
combat_profile_defs:
  sure:
    to_hit: {dice: aim, bands: [{min: 2, label: crit}, {min: 1, label: hit}, {label: miss}]}
    avoidance: [{dice: nimble, bands: [{min: 1, label: parry}, {label: fail}]}]
affect_defs:
  on_fire: {name: burning, duration: 1s, tick_every: 1s, on_tick: {op: deal_damage, amount: 4, type: fire}}
ability_defs:
  ignite:
    target: enemy
    cast_time: 500ms
    on_resolve:
      - {op: act, text: $n points at $N., to: room}
      - {op: send, text: You smell smoke.}
      - {op: apply_affect, affect: on_fire}
  whisper:
    target: enemy
    on_resolve:
      - {op: act, text: To the actor., to: actor}
      - {op: send, text: To the victim.}
      - {op: emit, name: cue}
      - {op: lua, code: "print('plot')"}
      - {op: heal, amount: 1 / nimble}
  rest:
    on_resolve: [{op: heal, amount: 2}, {op: set_resource, resource: ward, amount: 3}]
item_defs: {gold_coin: {}}
creature_defs:
  knight: {name: Ada, weapon: {name: sword, dice: 6, type: slash}, abilities: [ignite]}
  cave_troll: {attributes: {soak_slash: 1, aim: 0}, abilities: [rest], inventory: {gold_coin: 3}}
  fencer: {name: the fencer, attributes: {nimble: 1, aim: 2}, weapon: {dice: 2}}
"#;

/// What is laid over it, for reactions, parts and wards.
const REACTIONS: &str = r#"
---
damage_type_defs: {cold: {}}
item_defs:
  flame_tongue: {slot: wield, weapon: {dice: 6, type: slash, plus: [{amount: 8, type: fire}]}}
  torch: {slot: wield, weapon: {dice: 4, plus: [{amount: 3, type: cold}]}}
affect_defs:
  shell: {absorbs: 12}
  smite:
    on_reaction:
      BeforeDamage: {by: self, ops: {op: add_damage, amount: 2, type: cold}}
  loyal:
    on_reaction:
      OnDamageTaken: {name: bodyguard, against: ally, ops: {op: redirect}}
  watchful:
    on_reaction:
      OnDamageTaken: {against: ally, costs: [{resource: hp, amount: 1}], ops: {op: adjust, amount: -6}}
  lucky:
    on_reaction:
      AfterRoll: {name: beginner's luck, by: self, ops: {op: reroll}}
  vengeful:
    on_reaction:
      AfterDamage: {name: rebuke, against: self, ops: {op: deal_damage, target: other, amount: 4, type: fire}}
"#;

fn play(commands: Vec<Command>) -> (Zone, Vec<Event>) {
    let sources = Overlay::new().with("p.yaml", format!("{PACK}{REACTIONS}{UNSAID}"));
    let compiled = compile(&sources, "p.yaml", Options::default());
    let file = compiled.to_bytes().unwrap_or_else(|| panic!("{:?}", compiled.diagnostics()));
    let mut zone = Zone::new(&Program::load(&file).expect("it loads"), 0);
    let cast = [
        Spawn::new("a", "knight").player(true),
        Spawn::new("t", "cave_troll"),
        Spawn::new("f", "fencer"),
    ];
    for command in cast.map(Command::from).into_iter().chain(commands) {
        zone.send(command).expect("it is carried out");
    }
    let events = zone.drain_events().collect();
    (zone, events)
}

#[test]
fn a_fight_is_told_to_each_party_and_to_the_room() {
    let (zone, events) = play(vec![
        Swing::new("a", "t").into(),
        Swing::new("t", "a").into(),
        Swing::new("a", "f").into(),
        Swing::new("f", "a").into(),
        Use::new("t", "rest").into(),
        Attack::new("a", "t").into(),
        Use::new("a", "ignite").target("t").into(),
        Command::Advance(Time::Rounds(1.0)),
        Damage::new("t", 99.0).actor("a").into(),
        Loot::new("a", "t").into(),
    ]);
    let narrator = Narrator::new(zone.program());
    let story = |(viewer, narrator): (&str, &Narrator)| {
        let lines = narrator.story(&events, zone.entity(viewer).map(|entity| entity.handle()));
        lines.iter().fold(format!("== {viewer}\n"), |text, line| text + &line.text + "\n")
    };
    let author = narrator.clone().with_rolls(true).for_author(true);
    let views = [("a", &narrator), ("t", &narrator), ("room", &narrator), ("author", &author)];
    insta::assert_snapshot!(views.map(story).join("\n"));
}

#[test]
fn only_the_roller_is_told_of_a_check_and_only_as_much_as_is_visible() {
    let checks =
        ["secret", "hinted", "open"].map(|check| Check::new("a", check).target("t").into());
    let (zone, events) = play(checks.to_vec());
    let narrator = Narrator::new(zone.program());
    let told =
        |audience| Vec::from_iter(events.iter().filter_map(|event| narrator.tell(event, audience)));
    assert_eq!(
        told(Audience::Actor),
        ["You roll hinted: fail.", "You roll open: 2 [1, 1] - 1 = 1 against 1, success."]
    );
    assert!(told(Audience::Victim).is_empty() && told(Audience::Room).is_empty());
}

#[test]
fn what_is_for_the_author_or_for_one_entity_reaches_nobody_else() {
    let (zone, events) = play(vec![Resolve::new("a", "whisper").target("t").into()]);
    let secrets = ["To the actor", "To the victim", "cue", "plot", "Fault"];
    let heard = |lines: Vec<String>| {
        let is_heard = |secret: &&str| lines.iter().any(|line| line.contains(secret));
        secrets.into_iter().filter(is_heard).collect::<Vec<_>>()
    };
    for (rolls, author) in [(false, false), (true, false), (false, true), (true, true)] {
        let narrator = Narrator::new(zone.program()).with_rolls(rolls).for_author(author);
        let story = |viewer| {
            let lines = narrator.story(&events, zone.entity(viewer).map(|entity| entity.handle()));
            heard(lines.into_iter().map(|line| line.text).collect())
        };
        let told =
            |audience| heard(events.iter().filter_map(|it| narrator.tell(it, audience)).collect());
        assert_eq!((story("a"), story("t")), (vec![secrets[0]], vec![secrets[1]]));
        assert!(story("f").is_empty() && told(Audience::Room).is_empty());
        let in_the_room = match (author, rolls) {
            (false, _) => &[],
            (true, false) => &secrets[3..],
            (true, true) => &secrets[..],
        };
        assert_eq!(story("nobody"), in_the_room);
    }
}

#[test]
fn parts_reactions_and_wards_are_told_plainly() {
    let cases = [
        ("t", "shell"),
        ("a", "smite"),
        ("f", "loyal"),
        ("f", "watchful"),
        ("a", "lucky"),
        ("t", "vengeful"),
    ];
    let told = cases.map(|(bearer, affect)| {
        let swing = || Swing::new("a", "t").into();
        let (zone, events) = play(vec![
            Give::new("a", "flame_tongue").into(),
            Equip::new("a", "flame_tongue").into(),
            swing(),
            Affect::new(bearer, affect).into(),
            swing(),
            swing(),
        ]);
        let lines = Narrator::new(zone.program()).story(&events, None);
        lines.iter().fold(String::new(), |text, line| text + &line.text + "\n")
    });
    insta::assert_snapshot!(told.join("\n"));
}

#[test]
fn a_part_with_no_type_does_not_borrow_the_next_ones() {
    let (zone, events) = play(vec![
        Give::new("a", "torch").into(),
        Equip::new("a", "torch").into(),
        Swing::new("a", "t").into(),
    ]);
    let lines = Narrator::new(zone.program()).story(&events, None);
    let hit = &lines.last().unwrap().text;
    assert!(hit.contains("for 4 damage and 3 cold damage"), "{hit}");
}

/// What is laid over it, for a story that leaves things out.
const UNSAID: &str = r#"
---
affect_defs:
  asleep: {name: sleep, quiet: true, on_apply: {op: act, text: $n nods off.}}
ability_defs:
  lunge: {target: enemy, on_resolve: {op: attack, name: lunge}}
  feint: {target: enemy, on_resolve: {op: attack}}
  glare: {name: a glare, target: enemy, channel: {duration: 1s}}
  salve: {target: ally, cast_time: 1s, on_resolve: {op: heal, amount: 1}}
"#;

fn told_to(viewer: &str, rolls: bool, commands: Vec<Command>) -> Vec<String> {
    let (zone, events) = play(commands);
    let narrator = Narrator::new(zone.program()).with_rolls(rolls);
    let lines = narrator.story(&events, zone.entity(viewer).map(|entity| entity.handle()));
    lines.into_iter().map(|line| line.text).collect()
}

#[test]
fn a_quiet_affect_is_told_only_to_its_bearer_or_with_the_rolls() {
    let told = |viewer, rolls| told_to(viewer, rolls, vec![Affect::new("f", "asleep").into()]);
    assert_eq!(told("a", false), ["The fencer nods off."]);
    assert_eq!(told("f", false), ["You gain sleep."]);
    assert_eq!(told("a", true), ["The fencer gains sleep.", "The fencer nods off."]);
}

#[test]
fn an_ability_is_not_named_twice_in_a_row() {
    let told = |actor, ability, target| {
        let grant = Grant::new(actor, ability).into();
        let used = Use::new(actor, ability).target(target).into();
        let mut lines =
            told_to("room", false, vec![grant, used, Command::Advance(Time::Rounds(0.4))]);
        lines.retain(|line| !line.contains("attacks"));
        lines
    };
    let hits = "hits cave troll for 5 slash damage (1 soaked, 25/30 health left).";
    assert_eq!(told("a", "lunge", "t"), [format!("Ada's lunge {hits}")]);
    assert_eq!(
        told("a", "feint", "t"),
        ["Ada uses feint on cave troll.".to_owned(), format!("Ada's sword {hits}")]
    );
    assert_eq!(
        told("a", "glare", "t"),
        ["Ada channels a glare on cave troll (1s).", "Ada's glare ends."]
    );
    assert_eq!(told("f", "salve", "t")[0], "The fencer readies salve for cave troll (1s).");
}
