//! Folded plans against unfolded ones, under every subscription, in melees of whatever might outdate them.

use std::collections::BTreeSet;

use fracas_ir::{AffectId, Context, OpKind, Query};
use fracas_runtime::command::{Attack, Spawn};
use fracas_runtime::probe::{self, Account, Probe, Scorekeeper};
use fracas_runtime::{Command, EventMask, Time, Zone};
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::author::{Author, CAST};
use crate::support::{drain, program};

/// What the simulator would count, besides its accounts.
#[derive(Default)]
struct Counted(Vec<String>);

impl Scorekeeper for Counted {
    fn affect(&mut self, seat: u32, affect: AffectId, on: bool, pulse: u64) {
        self.0.push(format!("{seat} {affect:?} {on} {pulse}"));
    }
}

/// The names of an enum's variants, which serde lists when it is given another.
fn variants<T: DeserializeOwned + std::fmt::Debug>() -> Vec<String> {
    let error = serde_json::from_value::<T>(json!("?")).unwrap_err().to_string();
    error.split('`').skip(3).step_by(2).map(String::from).collect()
}

#[test]
fn neither_folding_nor_a_subscription_changes_a_melee() {
    let seeds: u64 = std::env::var("FRACAS_SEEDS").map_or(48, |seeds| seeds.parse().unwrap());
    let (mut author, mut words, mut swings) = (Author::new(), BTreeSet::new(), 0);
    // Each kind of event has its turn, once one has been told.
    let mut kinds = vec![EventMask::CHECK];
    for seed in 0..seeds {
        let source = author.pack();
        let program = program(&source);
        let compiled = serde_json::to_string(probe::pack(&program)).unwrap();
        words.extend(compiled.split('"').map(String::from));

        let one = kinds[seed as usize % kinds.len()];
        let masks = [EventMask::ALL, EventMask::ALL, EventMask::ALL - one, one, EventMask::NONE];
        let mut zones = masks.map(|mask| {
            let mut zone = Zone::new(&program, seed);
            zone.subscribe(mask);
            zone.keep_score(Box::new(Counted::default()), [0, 1, 0, 1].map(Account::new).into());
            zone
        });
        zones[0].set_folding(false);

        let players = author.pick(&["", "", "ann", "bo", "ann bo"]);
        let spawns = CAST.iter().zip(["a", "b", "a", "b"]).map(|(name, team)| {
            Spawn::new(*name, *name).team(team).player(players.contains(name)).into()
        });
        let attacks = [("ann", "bo"), ("cy", "bo"), ("di", "ann")];
        let attacks = attacks.map(|(actor, target)| Attack::new(actor, target).into());
        let time = (0..16).flat_map(|_| [Command::Advance(Time::Pulses(6.0)), author.meddle()]);
        for command in spawns.chain(attacks).chain(time) {
            let [(all, unfolded), folded @ ..] = zones.each_mut().map(|zone| {
                let result = zone.send(&command);
                let (counted, accounts) = zone.score::<Counted>().unwrap();
                let counted = (std::mem::take(&mut counted.0), format!("{accounts:?}"));
                (drain(zone), (result, counted, zone.snapshot()))
            });
            swings += all.iter().filter(|event| event.kind.name() == "swing").count();
            for kind in all.iter().map(|event| event.kind.mask()) {
                kinds.extend((!kinds.contains(&kind)).then_some(kind));
            }
            for ((events, folded), mask) in folded.into_iter().zip(&masks[1..]) {
                let wanted = all.iter().filter(|event| mask.intersects(event.kind.mask()));
                assert!(
                    wanted.eq(&events) && folded == unfolded,
                    "seed {seed}, {mask:?}:\n{source}"
                );
            }
        }
    }
    let all = [variants::<OpKind>(), variants::<Query>(), variants::<Context>()].concat();
    let unused: Vec<_> = all.iter().filter(|&name| !words.contains(name)).collect();
    assert!(all.len() > 60 && unused.is_empty(), "the author never writes {unused:?}");
    assert!(swings > 20 * seeds as usize);
}
