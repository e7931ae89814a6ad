//! The knight against the ogre, of `tabletop`: initiative, criticals, advantage and death saves.

use std::hint::black_box;

use rand_chacha::ChaCha8Rng;

use super::{Score, die, play};

#[derive(Clone, Copy)]
struct Fighter {
    hp: i32,
    ac: i32,
    initiative: i32,
    attacks: u32,
    hit_bonus: i32,
    dice: u32,
    sides: u32,
    damage_bonus: i32,
    is_heroic: bool,
    is_dead: bool,
    successes: u32,
    failures: u32,
}

const KNIGHT: Fighter = Fighter {
    hp: 52,
    ac: 18,
    initiative: 0,
    attacks: 2,
    hit_bonus: 5,
    dice: 2,
    sides: 6,
    damage_bonus: 3,
    is_heroic: true,
    is_dead: false,
    successes: 0,
    failures: 0,
};
const OGRE: Fighter = Fighter {
    hp: 59,
    ac: 11,
    initiative: -1,
    attacks: 1,
    hit_bonus: 6,
    sides: 8,
    damage_bonus: 4,
    is_heroic: false,
    ..KNIGHT
};

pub fn fights(seed: u64, count: u64) -> Score {
    play(seed, count, |stream, swings| {
        // A game's creatures are data, even where its rules are code.
        let (mut knight, mut ogre) = black_box((KNIGHT, OGRE));
        let rolled = [&knight, &ogre].map(|fighter| die(stream, 20) + fighter.initiative);
        let (first, second) = if rolled[0] >= rolled[1] {
            (&mut knight, &mut ogre)
        } else {
            (&mut ogre, &mut knight)
        };
        while !(first.is_dead || second.is_dead) {
            death_save(first, stream);
            death_save(second, stream);
            turn(first, second, stream, swings);
            turn(second, first, stream, swings);
        }
        ogre.is_dead
    })
}

#[inline(always)]
fn turn(attacker: &Fighter, defender: &mut Fighter, stream: &mut ChaCha8Rng, swings: &mut u64) {
    for _ in 0..attacker.attacks {
        if attacker.hp == 0 || defender.is_dead {
            return;
        }
        *swings += 1;
        let (is_dying, mut face) = (defender.hp == 0, die(stream, 20));
        if is_dying {
            face = face.max(die(stream, 20));
        }
        if face == 20 || (face != 1 && face + attacker.hit_bonus >= defender.ac) {
            let dice = attacker.dice * if face == 20 || is_dying { 2 } else { 1 };
            let rolled: i32 = (0..dice).map(|_| die(stream, attacker.sides)).sum();
            defender.hp = (defender.hp - rolled - attacker.damage_bonus).max(0);
            if is_dying {
                defender.failures += 2;
                defender.successes %= 3;
            }
            defender.is_dead = defender.hp == 0 && (!defender.is_heroic || defender.failures >= 3);
        }
    }
}

#[inline(always)]
fn death_save(fighter: &mut Fighter, stream: &mut ChaCha8Rng) {
    if fighter.hp == 0 && fighter.successes < 3 {
        match die(stream, 20) {
            20 => (fighter.hp, fighter.successes, fighter.failures) = (1, 0, 0),
            1 => fighter.failures += 2,
            10.. => fighter.successes += 1,
            _ => fighter.failures += 1,
        }
        fighter.is_dead = fighter.failures >= 3;
    }
}
