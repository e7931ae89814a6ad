//! `--for`. A round is 2.5 seconds.

use fracas_lab::matchup::Period;
use fracas_lab::sim::{Arena, Summary};

use crate::{arena, assert_close, lasting, matchup, summary, then};

const POST: &str = "  post: {attributes: {max_hp: 7}, weapon: {dice: 0}}";

fn against_a_post(sections: &str, hitter: &str) -> Summary {
    let program = arena(&format!("{sections}\ncreature_defs:\n{POST}\n  hitter: {hitter}"));
    summary(&lasting(matchup(&program, "hitter", "post"), "100s"), 4)
}

#[test]
fn every_point_counts_however_little_health_the_target_has() {
    for rules in ["", "rules: {turns: manual}"] {
        for size in [1.0, 5.0, 7.0, 1e6] {
            let run = against_a_post(rules, &format!("{{weapon: {{dice: {size}}}}}"));
            assert_eq!((run.draws, run.seconds, run.duration), (4, 100.0, Some(100.0)));
            let [hitter, post] = run.sides;
            assert_eq!(hitter.damage_per_second, Some(size / 2.5));
            assert_eq!((hitter.damage_per_second_sd, post.fighters[0].deaths), (Some(0.0), 0));
        }
    }
}

#[test]
fn the_targets_health_runs_down_and_fills_again() {
    // Of 7 health it takes 1 at a time until 3 are left, and then 10: 14 in 5 rounds.
    let run = against_a_post("", "{weapon: {dice: 'if($target.hp < $target.hp.max / 2, 10, 1)'}}");
    assert_eq!(run.sides[0].damage, 14.0 * 8.0);
}

#[test]
fn nothing_else_kills_the_target_or_stops_its_wards() {
    let ward = "affect_defs: {ward: {absorbs: 2}}";
    for op in ["kill", "set_resource, resource: hp, amount: 0", "apply_affect, affect: ward"] {
        let run = against_a_post(ward, &format!("{{weapon: {{dice: 9, on_hit: {{op: {op}}}}}}}"));
        assert_eq!((run.draws, run.sides[0].damage), (4, 360.0), "{op}");
    }
}

#[test]
fn side_a_can_still_die_and_is_measured_while_it_lives() {
    let run = summary(&lasting(matchup(&arena(""), "orc", "goblin"), "5min"), 2);
    assert_eq!((run.sides[1].wins, run.seconds), (2, 25.0));
    assert_close(run.sides[0].damage_per_second.unwrap(), 9.5 / 25.0);
}

#[test]
fn the_deviation_is_that_of_the_fights_own_rates() {
    let program = arena(&format!("creature_defs:\n{POST}\n  hitter: {{weapon: {{dice: 1d20}}}}"));
    let matchup = lasting(matchup(&program, "hitter", "post"), "10 rounds");
    let mut arena = Arena::new(&matchup).unwrap();
    let rates: Vec<f64> =
        (0..150).map(|index| arena.fight(7, index).unwrap().damage[0] as f64 / 25.0).collect();
    let mean = rates.iter().sum::<f64>() / 150.0;
    let sd = (rates.iter().map(|rate| (rate - mean).powi(2)).sum::<f64>() / 150.0).sqrt();
    let [side, _] = summary(&matchup, 150).sides;
    assert_close(side.damage_per_second.unwrap(), mean);
    assert_close(side.damage_per_second_sd.unwrap(), sd);
    let [low, high] = side.damage_per_second_ci95.unwrap();
    assert!(low < 4.2 && 4.2 < high && high - low < 0.3, "{low} to {high}");
}

#[test]
fn a_time_has_a_unit_and_a_bound() {
    let duel = matchup(&arena(""), "orc", "orc");
    for (text, pulses) in [
        ("1.5s", 6),
        ("250ms", 1),
        ("5 MIN", 1200),
        ("2h", 28_800),
        ("3rounds", 30),
        ("7 pulses", 7),
    ] {
        assert_eq!(lasting(duel.clone(), text).duration(), Some(pulses), "{text}");
    }
    for bad in ["300", "-1s", "s", "5%", "infs", "3 days", ""] {
        assert!(bad.parse::<Period>().is_err(), "{bad}");
    }
    for bad in ["0", "1ms", "1000001rounds", "1e300h"] {
        assert!(duel.clone().set_duration(bad.parse().unwrap()).is_err(), "{bad}");
    }
    assert!(then(duel, "orc", "0").set_duration("9s".parse().unwrap()).is_err());
}
