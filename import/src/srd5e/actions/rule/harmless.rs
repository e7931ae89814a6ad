//! Actions and sentences that cannot change a fight in one dry room.

use super::{Clause, Rule};
use crate::srd5e::prose::{Found, Prose, phrase};

const LATER: &str = "what it does hours later comes after the fight";
const CURES: &str =
    "what it says of cures and rests is not played: it lasts until something removes it";
const SCENERY: &str = "what it says of objects and surroundings touches no fighter";

pub const CLAUSES: &[Clause] = &[
    (
        "every 24 hours that elapse, <who> must repeat the saving throw, reducing its hit point maximum by <dice> on a failure\
         |(?:its|the target's) hit point maximum decreases by <dice> (?:for )?every 24 hours(?: that elapse)?\
         |<who> dies if the disease reduces its hit point maximum to 0|the disease is cured on a success\
         |if the (?:curse reduces the )?target's hit point maximum (?:drops )?to 0(?: as a result of this disease)?, \
         the target dies(?:, and its body turns to dust)?\
         |when the creature is outside a body of water, it takes <damage> every 10 minutes unless [^,]*\
         |no more than once every 24 hours, the target can also repeat the saving throw when it is at least 1 mile away from @\
         |the magical curse takes effect whenever the target takes a short or long rest, filling [^,]*\
         |<who> gains no benefit from finishing a short or long rest\
         |if a non-evil humanoid dies from this attack, a new [a-z]+ rises from the corpse <time> later\
         |a humanoid slain (?:in this way and then buried in the ground rises the following night|by this attack rises 24 hours later) [^.]*\
         |@ can have no more than <n> zombies under its control at one time\
         |the beasts remain for <time>, until @ dies, or until @ dismisses them as a bonus action",
        |rule, _| note(rule, LATER),
    ),
    (
        "(?:otherwise, )?(?:the|this) (?:reduction|poison|curse)(?: to the target's hit point maximum)? lasts until \
         (?:(?:it is )?(?:removed|lifted) by [^,]*|<who> finishes a (?:short or )?long rest|the disease is cured)\
         |emptying a vial of holy water on the target also ends the effect on it\
         |the aging effect can be reversed with [^.]*",
        |rule, _| note(rule, CURES),
    ),
    (
        "the target also ages <dice> × 10 years|@ gains the target's memories if [^,]*",
        |rule, _| note(rule, "age and memories change no number"),
    ),
    (
        "if the target is a flammable object that isn't being worn or carried, it also catches fire\
         |being underwater doesn't grant resistance against this damage|its area is lightly obscured\
         |if the target is killed by this damage, it is absorbed into @\
         |any equipment (?:@|it) wears or carries is invisible with it|equipment worn or carried by @ remains? in its possession\
         |while invisible, it leaves no physical evidence of its passage, so it can be tracked only by magic\
         |if @ lacks the room to become large, it attains the maximum size possible in the space available\
         |to do so, @ must have a [a-z]+ in its possession|while outdoors, @ can call <dice> [a-z]+ instead\
         |it is visible on the material plane while it is in the border ethereal, [^.]*",
        |rule, _| note(rule, SCENERY),
    ),
];

fn note(rule: &mut Rule, why: &'static str) -> Option<()> {
    rule.harmless.push(why);
    Some(())
}

/// Why a whole action can be passed over, if it can.
pub fn why_harmless(text: &Prose) -> Option<&'static str> {
    let opening = Found::of(&text.sentences.first()?.plain);
    if opening.find(phrase!("while underwater|if it is underwater")).is_some() {
        return Some("it works only under water");
    }
    if opening
        .find(phrase!("while on the ethereal plane, @ magically touches a sleeping"))
        .is_some()
    {
        return Some("it works only on a sleeper, over an hour");
    }
    if text.find(phrase!("damage|hit points|attacks?|prone|grappled|<condition>")).is_some() {
        return None;
    }
    let learns = phrase!(
        r"@ makes a wisdom \(perception\) check|reads the surface thoughts|knows the creature's current emotional state"
    );
    let disguises = phrase!(
        "with a magical illusion that makes [a-z]+ look like|statistics are the same in each form"
    );
    let learning = opening.find(learns).map(|_| "it only learns something");
    learning.or(text.find(disguises).map(|_| "it only changes how it looks"))
}
