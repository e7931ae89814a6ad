//! The arguments that say who fights whom.

use fracas_lab::matchup::{DEFAULT_MAX_ROUNDS, First, Matchup, MatchupError, Setting, Side};
use fracas_runtime::Program;

use crate::output::{FAINT, WARY};
use crate::{Failure, Outcome, Output};

#[derive(clap::Args)]
pub struct MatchupArgs {
    /// One side: creatures joined by commas, such as knight,3xgoblin
    a: Side,
    /// The other side
    b: Side,
    /// Change a base in every fighter of a creature: =12, =110%, =+2, =*2 or -=1
    #[arg(long, value_name = "CREATURE.ATTRIBUTE=N")]
    set: Vec<Setting>,
    /// Who has the first move and the ties [default: a in even-numbered fights, b in odd ones]
    #[arg(long, value_name = "a|b|alternate")]
    pub first: Option<First>,
    /// Call it a draw after this many rounds
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_ROUNDS)]
    max_rounds: u32,
}

impl MatchupArgs {
    pub fn build(&self, program: &Program, out: &mut Output) -> Outcome<Matchup> {
        let mut matchup = arrange(program, [self.a.clone(), self.b.clone()], &self.set, out)?;
        matchup.set_max_rounds(self.max_rounds)?;
        matchup.set_first(self.first.unwrap_or(First::Alternate));
        Ok(matchup)
    }
}

/// It warns of rules that an importer left out, since the results will lack them.
pub fn arrange(
    program: &Program,
    sides: [Side; 2],
    settings: &[Setting],
    out: &mut Output,
) -> Outcome<Matchup> {
    let mut matchup = Matchup::new(program, sides)?;
    settings.iter().try_for_each(|setting| matchup.set(setting))?;
    for Setting { creature, attribute, .. } in settings.iter().filter(|one| one.is_relative()) {
        let base = matchup.base(creature, attribute).unwrap_or_default();
        out.note(FAINT, "note:", format!("{creature}.{attribute} is set to {base}"));
    }
    for (creature, rules) in matchup.not_imported() {
        let rules = rules.join(", ");
        out.note(
            WARY,
            "warning:",
            format!("{creature} fights without what was not imported: {rules}"),
        );
    }
    Ok(matchup)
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
