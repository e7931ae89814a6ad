//! Every function and entity query that a formula may call.

use fracas_ir::{AffectId, Binary, Query, Scope, Unary};

use super::WordRole;
use crate::model::Section;

/// A function or an entity query.
pub struct Function {
    /// As a formula spells it.
    pub name: &'static str,
    /// A last one of `...` stands for any number more, and one that ends in `?` may be left out.
    pub parameters: &'static [&'static str],
    /// What it gives, for the manual and for editors.
    pub about: &'static str,
    pub(super) meaning: Meaning,
}

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Unary(Unary),
    /// Applied from left to right.
    Binary(Binary),
    Clamp,
    Lookup,
    If,
    Range,
    Chance,
    Query(Ask),
}

/// How a query is made from its arguments.
#[derive(Clone, Copy)]
pub(super) enum Ask {
    Plain(Query),
    Word(WordRole, fn(fracas_ir::Word) -> Query),
    Definition(Section, fn(usize) -> Query),
    /// Of every instance, or of those from one source.
    Affect(fn(AffectId) -> Query, fn(AffectId, Scope) -> Query),
    Entity(fn(Scope) -> Query),
    CountOf,
}

macro_rules! functions {
    ($($name:literal($($parameter:literal),*) $meaning:expr, $about:literal;)*) => {
        /// Functions first, then queries.
        pub const FUNCTIONS: &[Function] = &[$(
            Function { name: $name, parameters: &[$($parameter),*], about: $about, meaning: $meaning },
        )*];
    };
}

const fn named(section: Section, query: fn(usize) -> Query) -> Meaning {
    Meaning::Query(Ask::Definition(section, query))
}

functions! {
    "min"("a", "...") Meaning::Binary(Binary::Min), "The least.";
    "max"("a", "...") Meaning::Binary(Binary::Max), "The greatest.";
    "clamp"("x", "lo", "hi") Meaning::Clamp, "`x` held between the two.";
    "abs"("x") Meaning::Unary(Unary::Abs), "`x` without its sign.";
    "floor"("x") Meaning::Unary(Unary::Floor), "Rounds down.";
    "ceil"("x") Meaning::Unary(Unary::Ceil), "Rounds up.";
    "round"("x") Meaning::Unary(Unary::Round), "Rounds to the nearest; a half goes away from zero.";
    "mod"("a", "b") Meaning::Binary(Binary::Mod), "The remainder, with the sign of `b`.";
    "sqrt"("x") Meaning::Unary(Unary::Sqrt), "The square root.";
    "ln"("x") Meaning::Unary(Unary::Ln), "The natural logarithm.";
    "log"("x", "base") Meaning::Binary(Binary::Log), "The logarithm to a base.";
    "if"("condition", "a", "b") Meaning::If, "`a` or `b`; the other is not evaluated.";
    "lookup"("i", "first", "...") Meaning::Lookup, "The entry at `i`, counting from 1 and holding at both ends.";
    "range"("lo", "hi") Meaning::Range, "A random whole number, both ends floored and included; `lo` if `hi` is below it.";
    "chance"("p") Meaning::Chance, "1 with probability `p`, else 0.";
    "has_tag"("tag") Meaning::Query(Ask::Word(WordRole::HasTag, Query::HasTag)), "Whether its creature or an affect gives it the tag.";
    "has_affect"("affect", "$who?") Meaning::Query(Ask::Affect(Query::HasAffect, Query::HasAffectFrom)), "Whether it bears the affect; with `$who`, from that source.";
    "stacks"("affect", "$who?") Meaning::Query(Ask::Affect(Query::Stacks, Query::StacksFrom)), "The stacks of every instance, summed; with `$who`, of those from that source.";
    "remaining"("affect", "$who?") Meaning::Query(Ask::Affect(Query::Remaining, Query::RemainingFrom)), "The most pulses that an instance has left, or with `$who` one from that source; 0 for one with no expiry.";
    "absorbs"("affect") named(Section::Affect, |id| Query::Absorbs(id.into())), "What is left of the ward.";
    "resist"("type") named(Section::DamageType, |id| Query::Resist(id.into())), "The product of the type's `resist` entries for it, as for a blow with no source and no other tag.";
    "prevented"("tag") Meaning::Query(Ask::Word(WordRole::Prevented, Query::Prevented)), "Whether an affect or its room prevents the tag.";
    "cooldown"("ability") named(Section::Ability, |id| Query::Cooldown(id.into())), "Pulses left of the ability's own cooldown; 0 while it has a use left.";
    "uses"("ability") named(Section::Ability, |id| Query::Uses(id.into())), "How many of the ability's `uses` it has left.";
    "count"("item") named(Section::Item, |id| Query::Count(id.into())), "How many it carries or wears.";
    "charges"("item") named(Section::Item, |id| Query::Charges(id.into())), "The charges of the worn one, else of the oldest.";
    "durability"("item") named(Section::Item, |id| Query::Durability(id.into())), "The durability of the worn one, else of the oldest.";
    "in_room"("room") Meaning::Query(Ask::Word(WordRole::InRoom, Query::InRoom)), "Whether it is in that room.";
    "threat"("$entity") Meaning::Query(Ask::Entity(Query::Threat)), "Its threat toward that entity.";
    "distance"("$entity") Meaning::Query(Ask::Entity(Query::Distance)), "The larger of the two coordinate differences; 0 with no coordinates.";
    "deaths"() Meaning::Query(Ask::Plain(Query::Deaths)), "How often it has died.";
    "is"("$entity") Meaning::Query(Ask::Entity(Query::Is)), "Whether it is that very entity.";
    "is_dead"() Meaning::Query(Ask::Plain(Query::IsDead)), "Whether it is dead or gone.";
    "is_player"() Meaning::Query(Ask::Plain(Query::IsPlayer)), "Whether a person drives it.";
    "is_fighting"() Meaning::Query(Ask::Plain(Query::IsFighting)), "Whether it is in a fight.";
    "is_targeting"("$entity") Meaning::Query(Ask::Entity(Query::IsTargeting)), "Whether it is fighting that entity.";
    "is_busy"() Meaning::Query(Ask::Plain(Query::IsBusy)), "Whether it has a pending action.";
    "count_of"("group", "predicate") Meaning::Query(Ask::CountOf), "How many of its `allies`, `enemies` or `everyone` pass; bare names in the predicate read each in turn.";
}

impl Function {
    /// Such as `clamp(x, lo, hi)`.
    pub fn usage(&self) -> String {
        self.signature().usage()
    }

    pub(super) fn signature(&self) -> Signature {
        Signature { name: self.name, parameters: self.parameters }
    }

    /// Whether it is asked of an entity, and so may follow a scope.
    pub fn is_query(&self) -> bool {
        matches!(self.meaning, Meaning::Query(_))
    }
}

/// How something is called: a [`Function`], or a question to `$check` or `$blow`.
#[derive(Clone, Copy)]
pub(super) struct Signature {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
}

impl Signature {
    pub fn usage(self) -> String {
        format!("{}({})", self.name, self.parameters.join(", "))
    }
}
