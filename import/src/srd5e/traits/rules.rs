//! The traits that `d20` has, each with the outline of its rule.

use super::Gives::{self, Affects, Special, Template};
use super::special;

pub(super) struct Rule {
    /// How its name may end.
    pub names: &'static str,
    pub outline: &'static str,
    pub gives: Gives,
    /// How it is played, if not quite as written.
    pub approximation: Option<&'static str>,
    /// Whether it heeds a limit such as "3/Day".
    pub counts_uses: bool,
}

const fn rule(names: &'static str, gives: Gives, outline: &'static str) -> Rule {
    Rule { names, outline, gives, approximation: None, counts_uses: false }
}

impl Rule {
    const fn but(self, how: &'static str) -> Self {
        Self { approximation: Some(how), ..self }
    }

    const fn counted(self) -> Self {
        Self { counts_uses: true, ..self }
    }
}

const RUN_UP: &str = "off the map it charges in its first turn; on one, when it has closed that far on \
    its opponent, straight or not. Nobody is pushed, and a hit for no damage knocks nobody down";
pub const ONE_FORM: &str = "it keeps the form of this stat block";
const EYES: &str = "nobody looks away unless given `averting_eyes`, and there are no mirrors";
const RUST: &str = "all of an attacker's weapons that are tagged `metal` or `wood` wear down \
    together, and ammunition is not counted";
const NO_HIDING: &str = "it disengages, and never hides";

/// Of the rows for one name, the first that fits is used.
#[rustfmt::skip]
pub(super) const RULES: &[Rule] = &[
    // Rolls
    rule("magic resistance", Affects(&["magic_resistance"]), "advantage saving spells magical"),
    rule("legendary resistance", Special(special::legendary_resistance), "if fails saving succeed").counted(),
    rule("pack tactics", Affects(&["pack_tactics"]),
        "advantage attack creature if one allies within 5 feet [ally] isn't|doesn't incapacitated"),
    rule("blood frenzy", Affects(&["blood_frenzy"]), "advantage melee attack creature doesn't all hit"),
    rule("reckless", Affects(&["reckless"]), "start advantage melee attack attack against advantage until start"),
    rule("grappler", Affects(&["grappler"]), "advantage attack creature grappled"),
    rule("ambusher", Affects(&["ambusher"]), "[first round] advantage attack creature surprised"),
    rule("assassinate", Affects(&["assassinate"]), "first advantage attack hasn't turn hit surprised critical hit"),
    rule("evasion", Affects(&["evasion"]), "if dexterity saving only half damage no damage if succeeds saving only half damage if fails"),
    rule("brave", Affects(&["brave"]), "advantage saving frightened"),
    rule("dark devotion", Affects(&["dark_devotion"]), "advantage saving charmed frightened"),
    rule("fey ancestry", Affects(&["fey_ancestry"]), "advantage saving charmed magic can't sleep"),
    rule("sure-footed", Affects(&["sure_footed"]), "advantage strength dexterity saving prone"),
    rule("two heads|two-headed", Affects(&["two_heads"]),
        "advantage wisdom perception saving blinded charmed deafened frightened stunned unconscious"),
    rule("gnome cunning", Affects(&["gnome_cunning"]), "advantage intelligence wisdom charisma saving magic"),
    rule("duergar resilience", Affects(&["duergar_resilience"]), "advantage saving poison spells illusions charmed paralyzed"),
    rule("turn resistance", Affects(&["turn_resistance"]), "advantage saving turns undead"),
    rule("turn defiance", Template("turn_defiance"), "ghouls within #radius feet advantage saving turn undead")
        .but("it steadies all of its undead allies"),
    rule("steadfast", Template("steadfast"), "can't frightened while see allied within #radius feet"),
    rule("aversion of fire", Template("aversion"), "if takes <type> damage disadvantage attack checks until end next"),
    rule("sunlight sensitivity", Affects(&["sunlight_sensitivity"]), "while sunlight disadvantage attack wisdom perception"),
    rule("sunlight weakness", Affects(&["sunlight_weakness"]), "while sunlight disadvantage attack checks saving"),
    rule("light sensitivity", Affects(&["light_sensitivity"]), "while bright disadvantage attack wisdom perception"),
    rule("invisibility", Affects(&["invisible"]), "is invisible"),

    // Blows
    rule("magic weapons|angelic weapons|hellish weapons", Affects(&["magic_weapons"]),
        "weapon attacks magical [when hits extra # radiant damage included attack] [extra # poison damage hit included attacks]"),
    rule("charge", Special(special::charge),
        "if moves #run feet straight hits with <attack> [attack] extra #damage [<type>] damage \
         [if dc #dc strength saving prone] [if dc #dc strength saving pushed # feet prone]").but(RUN_UP),
    rule("pounce|trampling charge", Special(special::pounce),
        "if moves #run feet straight hits with <attack> attack dc #dc strength saving prone if prone \
         [one <follow_up> attack] [one|another attack with <follow_up>] bonus action").but(RUN_UP),
    rule("sneak attack", Template("sneak_attack"),
        "[once] extra #damage damage when hits weapon attack advantage attack when within 5 feet ally \
         isn't incapacitated doesn't disadvantage attack"),
    rule("martial advantage", Template("martial_advantage"),
        "once turn extra #damage damage hits weapon attack if within 5 feet ally isn't incapacitated"),
    rule("surprise attack", Template("surprise_attack"), "if surprises hits attack first round extra #damage damage attack"),
    rule("rampage", Special(special::rampage), "when 0 hit melee attack turn bonus action half speed make <attack> attack")
        .but("it does not move, so the next enemy must be within reach"),
    rule("divine eminence", Template("divine_eminence"),
        "bonus action spell slot melee attacks extra #damage <type> damage hit until end [if spell # damage # 1st]")
        .but("it spends only 1st-level slots on it, whenever it attacks in melee"),
    rule("berserk", Template("berserk"),
        "whenever starts #below hit fewer d6 6 while attacks nearest if no attack attacks object smaller \
         once until destroyed regains all hit [creator .. calm .. damage .. hit ..]")
        .but("nobody calms it"),
    rule("consume life", Template("consume_life"),
        "bonus action one within #radius feet 0 hit dc #dc constitution saving magic die if dies regains #healing hit"),
    rule("adhesive", Special(special::adhesive), "adheres huge smaller grappled escape dc #dc escape disadvantage")
        .but("it keeps its object form, and holds whoever it hits, with disadvantage on all their ability checks"),
    rule("tail spike regrowth", Affects(&[]), ".. spikes ..").but("its spikes are not counted"),

    // Auras
    rule("heated body", Template("heated_body"), "touches hits melee attack while within #radius feet #damage <type> damage"),
    rule("fire aura", Special(special::fire_aura),
        "start each creature within #radius feet #damage <type> damage \
         touches hits melee attack while within #reach feet #burn fire damage"),
    rule("fire form", Special(special::fire_form),
        "1 inch touches hits melee attack while within #reach feet #burn fire damage hostile \
         first enters #damage <type> damage catches fire until action douse [fire] #ablaze fire damage start")
        .but("it enters only its opponent's space, as its turn ends"),
    rule("barbed hide", Template("barbed_hide"), "start #damage <type> damage grappling"),
    rule("corrosive form", Special(special::corrosive_form),
        "touches hits melee attack while within #radius feet #damage <type> damage nonmagical metal wood \
         hits corrodes damage 1 penalty damage if 5 destroyed nonmagical ammunition hits damage ..").but(RUST),
    rule("corrode metal|rust metal", Template("corroding"),
        "nonmagical metal hits corrodes damage 1 penalty damage if 5 destroyed nonmagical ammunition hits damage ..").but(RUST),
    rule("death burst|death throes", Template("death_burst"),
        "when dies explodes .. each within #radius feet dc #dc <stat> saving #damage <type> damage failed save half damage one"),
    rule("death burst|death throes", Special(special::burst_with_no_half),
        "when dies explodes .. each within #radius feet succeed dc #dc <stat> saving take #damage <type> damage"),
    rule("death burst", Special(special::blinding_burst),
        "when dies explodes .. each within #radius feet dc #dc <stat> saving blinded #minutes minute|minutes \
         blinded repeat saving [end] ending"),
    rule("stench", Template("stench"),
        "starts within #radius feet dc #dc constitution saving poisoned until start next saving immune 24 hours"),
    rule("fear aura", Template("fear_aura"),
        "hostile starts within #radius feet dc #dc wisdom saving unless incapacitated save frightened until \
         start next if saving immune 24 hours"),
    rule("horrific appearance", Special(special::horrific_appearance),
        "humanoid starts within #radius feet see dc #dc wisdom saving save frightened #minutes minute|minutes \
         repeat saving end disadvantage if sight if saving ends immune 24 hours \
         unless avert saving until start disadvantage attack").but(EYES),
    rule("petrifying gaze", Special(special::petrifying_gaze),
        "if|when starts within #radius feet [two] force dc #dc constitution saving if isn't incapacitated \
         [if saving fails #at_once more petrified] save restrained [restrained] repeat saving end next \
         [ends] petrified .. avert .. saving .. save ..").but(EYES),
    rule("aberrant ground", Template("aberrant_ground"),
        "#radius foot starts dc #dc strength saving speed 0 until start next"),
    rule("gibbering", Template("gibbering"),
        "while see isn't incapacitated starts within #radius feet hear dc #dc wisdom saving can't reactions until \
         start d8 1 4 nothing 5 6 no action action 7 8 melee attack randomly if can't attack")
        .but("nobody wanders"),

    // Staying alive
    rule("regeneration", Special(special::regeneration),
        "regains #healing hit start [if 1 hit] [isn't in <unless> water] \
         [if takes <types>] [<types>] [<types>] [damage] [damage holy] [doesn't start next] \
         [dies <only> if starts 0 hit doesn't regenerate]"),
    rule("undead fortitude", Affects(&["undead_fortitude"]),
        "if damage 0 hit constitution saving dc 5 damage unless damage radiant critical hit 1 hit"),
    rule("relentless", Special(special::relentless), "if #most damage less 0 hit 1 hit").counted(),
    rule("absorption", Special(special::absorption), "whenever <types> damage no damage regains hit equal <types> damage"),
    rule("swarm", Affects(&["swarm"]), "occupy .. opening .. can't regain hit temporary hit"),
    rule("multiple heads", Special(special::multiple_heads),
        "#heads heads while more one advantage saving blinded charmed deafened frightened stunned unconscious \
         whenever #damage more damage single one dies if die dies end two unless <types> damage regains #healing hit"),
    rule("reactive heads", Affects(&["reactive_heads"]), "each head one extra reaction only opportunity attacks"),
    rule("damage transfer", Affects(&["damage_transfer"]), "while attached|grappling only half damage [grappled] other half"),
    rule("bound", Template("bound"), "amulet .. travel if within #radius feet half damage wearer up transferred"),
    rule("vampire weaknesses", Template("vampire_weaknesses"),
        "can't invitation one #water acid damage if|when ends running stake .. incapacitated .. [paralyzed ..] \
         takes #sunlight radiant damage when starts sunlight while sunlight disadvantage attack checks"),

    // Magic and shapes
    rule("limited magic immunity", Affects(&["limited_magic_immunity", "magic_resistance"]),
        "can't spells 6th lower unless advantage saving spells magical")
        .but("a lesser area spell that has no roll and deals no damage still works on it"),
    rule("reflective carapace", Affects(&["reflective_carapace"]),
        "magic missile spell line spell spell ranged attack d6 1 5 unaffected 6 reflected")
        .but("it turns back only the damage, and rolls for each blow"),
    rule("antimagic susceptibility", Affects(&["antimagic_susceptibility"]),
        "incapacitated while antimagic if dispel magic constitution saving spell save unconscious 1 minute")
        .but("there are no antimagic fields"),
    rule("freedom of movement", Affects(&["freedom_of_movement"]),
        "terrain magical can't speed restrained 5 feet escape nonmagical grappled")
        .but("it is never restrained or grappled, where it would slip free in its turn"),
    rule("ethereal jaunt", Affects(&["ethereal_jaunt"]), "bonus action shift ethereal")
        .but("it leaves after one turn and comes back at the next, where it stood"),
    rule("shapechanger", Special(special::shapechanger), "action polymorph .. statistics .. [ac] same .. dies"),
    rule("shapechanger", Special(special::mist_changer),
        "if isn't .. polymorph .. statistics .. dies while mist can't actions .. \
         advantage strength dexterity constitution saving immune nonmagical damage except damage sunlight").but(ONE_FORM),

    // Reactions
    rule("parry", Template("parry"), "adds #bonus ac one melee attack hit see melee"),
    rule("split", Special(special::split),
        "when medium larger <types> [<types>] damage splits two if #least_hp hit hit half down one smaller")
        .but("when a piece that has split is killed, a piece that it made dies in its place, and hands over its hit points"),
    rule("unnerving mask", Template("unnerving_mask"),
        "when see starts within #radius feet one if see dc #dc wisdom saving frightened until end"),
    rule("rock catching", Template("rock_catching"), "if rock dc #dc dexterity saving no bludgeoning damage"),
    rule("shield", Template("guardian_shield"), "when attack wearer #bonus ac if within #radius feet"),
    rule("reactive", Affects(&["reactive"]), "one reaction every turn"),
    rule("flyby", Affects(&["flyby"]), "doesn't provoke attacks when flies"),
    rule("nimble escape|cunning action", Affects(&["nimble_escape"]), "[bonus action dash] disengage hide action [bonus action]")
        .but(NO_HIDING),
];
