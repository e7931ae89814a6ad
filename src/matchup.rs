//! The arguments that say who fights whom.

use std::collections::BTreeMap;

use fracas_lab::matchup::{
    DEFAULT_MAX_ROUNDS, First, Matchup, MatchupError, Period, Setting, Side,
};

use crate::load::{Contents, Opened};
use crate::output::{FAINT, WARY};
use crate::{Failure, Outcome, Output};

#[derive(clap::Args)]
pub struct MatchupArgs {
    /// One side: creatures joined by commas, such as knight,3xgoblin
    a: Side,
    /// The other side
    b: Side,
    #[command(flatten)]
    pub terms: Terms,
}

#[derive(clap::Args)]
pub struct Terms {
    /// Change ogre.max_hp, one fighter's goblin_2.ac, the pool knight.hp, or a constant: =12, =110%, =+2, =*2 or -=1
    #[arg(long, value_name = "NAME=N")]
    pub set: Vec<Setting>,
    /// Who has the first move and the ties [default: a in even-numbered fights, b in odd ones]
    #[arg(long, value_name = "a|b|alternate")]
    pub first: Option<First>,
    /// Call it a draw after this many rounds
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_ROUNDS)]
    max_rounds: u32,
    /// Measure damage for this long, such as 300s, while side B cannot die
    #[arg(long = "for", value_name = "TIME", conflicts_with_all = ["max_rounds", "then"])]
    duration: Option<Period>,
    /// Whom side A's survivors meet next, as they are; may be repeated
    #[arg(long, value_name = "SIDE")]
    then: Vec<Side>,
    /// The time between encounters, such as 60s or 8h [default: none]
    #[arg(long, value_name = "TIME", requires = "then")]
    rest: Option<Period>,
}

impl MatchupArgs {
    pub fn build(&self, opened: &Opened, out: &mut Output) -> Outcome<Matchup> {
        let mut matchup = introduce(opened, [self.a.clone(), self.b.clone()])?;
        self.terms.impose(&mut matchup)?;
        settle(matchup, &self.terms.set, out)
    }
}

impl Terms {
    /// All but `set`.
    pub fn impose(&self, matchup: &mut Matchup) -> Result<(), MatchupError> {
        matchup.set_first(self.first.unwrap_or(First::Alternate));
        matchup.set_max_rounds(self.max_rounds)?;
        matchup.set_gauntlet(self.then.clone(), self.rest)?;
        self.duration.into_iter().try_for_each(|duration| matchup.set_duration(duration))
    }
}

pub fn arrange(
    opened: &Opened,
    sides: [Side; 2],
    settings: &[Setting],
    out: &mut Output,
) -> Outcome<Matchup> {
    settle(introduce(opened, sides)?, settings, out)
}

/// With nothing set yet.
pub fn introduce(opened: &Opened, sides: [Side; 2]) -> Outcome<Matchup> {
    let mut matchup = Matchup::new(&opened.program()?, sides)?;
    if let Contents::Source(source) = &opened.contents {
        matchup.set_source(source.clone().into());
    }
    Ok(matchup)
}

/// It warns of rules that an importer left out, since the results will lack them.
fn settle(mut matchup: Matchup, settings: &[Setting], out: &mut Output) -> Outcome<Matchup> {
    matchup.set_all(settings)?;
    for Setting { subject, .. } in settings.iter().filter(|one| !one.is_literal()) {
        out.note(FAINT, "note:", format!("{subject} is set to {}", matchup.value(subject)?));
    }
    warn_of_imports(&matchup.not_imported(), out);
    Ok(matchup)
}

pub fn warn_of_imports(not_imported: &BTreeMap<String, Vec<String>>, out: &mut Output) {
    for (creature, rules) in not_imported {
        let rules = rules.join(", ");
        out.note(
            WARY,
            "warning:",
            format!("{creature} fights without what was not imported: {rules}"),
        );
    }
}

impl From<MatchupError> for Failure {
    fn from(error: MatchupError) -> Self {
        match &error {
            MatchupError::Unknown { kind, name, known } => {
                Self::unknown(kind, name, known.iter().map(String::as_str))
            }
            MatchupError::Invalid(_) => Self::usage(error),
            MatchupError::Spawn { .. } => Self::content(error),
        }
    }
}
