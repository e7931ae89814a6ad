//! Following every way the draws can fall, depth first.
//!
//! The runtime cannot pause at a draw, so each path is a fresh run: the choices made so far are
//! played back, and every draw past them takes its first option.
//!
//! The throws of a roll for an upshot go on alike if they have the same upshot. So each is first
//! run only to be sorted, and then one of each kind is followed, with the chance of them all.

use std::sync::Arc;

use fracas_ir::{CheckId, Pack, PoolId};
use fracas_runtime::Handle;
use fracas_runtime::probe::{Oracle, Seal, Term, Upshot};

use super::effort::{PATHS, TooLarge};
use super::throws::{Throw, Throws};
use super::upshots::Upshots;

/// The runtime knows the band of no higher total.
const MOST_KNOWN: usize = 128;

/// The draws of one roll, which stand for all that have the same upshot.
struct Kind {
    throws: Vec<Throw>,
    chance: f64,
}

/// By the number of each kind.
#[derive(Default)]
struct Sorted(Vec<Option<Kind>>);

impl Sorted {
    /// The first throws of a kind stand in for them all.
    fn add(&mut self, kind: usize, throws: &[Throw], chance: f64) {
        if self.0.len() <= kind {
            self.0.resize_with(kind + 1, || None);
        }
        self.0[kind].get_or_insert_with(|| Kind { throws: throws.to_vec(), chance: 0.0 }).chance +=
            chance;
    }

    fn take(&mut self) -> Options {
        Options::Kinds(self.0.drain(..).flatten().collect())
    }
}

enum Options {
    Faces { lowest: i64, count: u64 },
    Chance(f64),
    Throws(Arc<[Throw]>),
    Kinds(Vec<Kind>),
}

impl Options {
    fn count(&self) -> u64 {
        match self {
            Self::Faces { count, .. } => *count,
            Self::Chance(_) => 2,
            Self::Throws(throws) => throws.len() as u64,
            Self::Kinds(kinds) => kinds.len() as u64,
        }
    }
}

/// A draw on the current path.
struct Fork {
    options: Options,
    taken: u64,
    /// If a roll for an upshot begins here, what has been sorted of it so far.
    sorted: Sorted,
}

impl Fork {
    /// Turns to the next option, if there is one. After its own come the kinds that were sorted.
    fn advance(&mut self) -> bool {
        self.taken += 1;
        if self.taken == self.options.count() {
            (self.options, self.taken) = (self.sorted.take(), 0);
        }
        self.taken < self.options.count()
    }

    /// Adds the draws of the option that is taken, and gives its chance.
    fn play(&self, draws: &mut Vec<Throw>) -> f64 {
        let throw = match self.options {
            Options::Faces { lowest, count } => {
                Throw::plain(lowest + self.taken as i64, 1.0 / count as f64)
            }
            Options::Chance(chance) if self.taken == 0 => Throw::plain(1, chance),
            Options::Chance(chance) => Throw::plain(0, 1.0 - chance),
            Options::Throws(ref throws) => throws[self.taken as usize].clone(),
            Options::Kinds(ref kinds) => {
                let kind = &kinds[self.taken as usize];
                draws.extend_from_slice(&kind.throws);
                return kind.chance;
            }
        };
        draws.push(throw);
        draws[draws.len() - 1].chance
    }
}

/// Puts each throw whose band is known among the sorted, and gives the rest.
fn sort_known(throws: &[Throw], bands: &[Option<usize>], sorted: &mut Sorted) -> Options {
    let mut unknown = Vec::new();
    for throw in throws {
        match bands.get(throw.total as usize).copied().flatten() {
            Some(band) => sorted.add(band, std::slice::from_ref(throw), throw.chance),
            None => unknown.push(throw.clone()),
        }
    }
    if unknown.is_empty() { sorted.take() } else { Options::Throws(unknown.into()) }
}

/// Where one run has got to.
#[derive(Default)]
struct Run {
    /// The chance of the option that it took at each fork so far.
    chances: Vec<f64>,
    /// What those options hold, of which it has drawn `drawn`.
    draws: Vec<Throw>,
    drawn: usize,
    /// The fork and the draw at which the draws for the present upshot began.
    upshot_start: Option<(usize, usize)>,
    /// By seal, the checks that it follows by their bands.
    sealed: Vec<CheckId>,
    /// It has sorted a throw, and the rest of it counts for nothing.
    only_sorting: bool,
    /// The rest of it is of no interest.
    is_over: bool,
    /// By total, the bands that are known for the next term.
    bands: Vec<Option<usize>>,
}

impl Run {
    /// It keeps its memory, and so many of its draws.
    fn rewind(&mut self, given: usize) {
        let Self { chances, draws, drawn, upshot_start, sealed, only_sorting, is_over, bands } =
            self;
        draws.truncate(given);
        chances.clear();
        sealed.clear();
        bands.clear();
        (*drawn, *upshot_start, *only_sorting, *is_over) = (0, None, false, false);
    }
}

/// What the events of a run do not say.
#[derive(Default)]
pub struct Asides {
    /// For each event, whether it came of a handler, a reaction or the like.
    pub nested: Vec<bool>,
    pub costs: Vec<(Handle, PoolId, i64)>,
}

#[derive(Default)]
pub struct Paths {
    forks: Vec<Fork>,
    run: Run,
    /// How many draws every path begins with.
    given: usize,
    /// Paths followed or known to be waiting.
    found: u64,
    refusal: Option<TooLarge>,
    throws: Throws,
    upshots: Upshots,
    /// A script may go by each face and by their order, which a whole term's throws do not keep.
    scripts_read_faces: bool,
    pub asides: Asides,
}

impl Paths {
    pub fn new(pack: &Pack, upshots: Upshots) -> Self {
        let scripts_read_faces = pack.scripts.iter().any(|script| script.source.contains("faces"));
        Self { throws: Throws::new(pack), upshots, scripts_read_faces, ..Self::default() }
    }

    /// Begins again, with the paths whose first draws are these.
    pub fn branch_from(&mut self, given: &[Throw]) {
        self.forks.clear();
        self.run.rewind(0);
        self.run.draws.extend_from_slice(given);
        (self.given, self.found) = (given.len(), 0);
    }

    /// Those of this run so far, the given ones included.
    pub fn draws(&self) -> &[Throw] {
        &self.run.draws[..self.run.drawn]
    }

    /// Leaves the rest of this run's draws to the stream.
    pub fn end_run(&mut self) {
        self.run.is_over = true;
    }

    /// From now on, each throw of the check that has this seal is followed.
    pub fn expose(&mut self, seal: Seal) {
        self.upshots.expose(self.check_under(seal));
    }

    pub fn check_under(&self, seal: Seal) -> CheckId {
        self.run.sealed[usize::from(seal.get()) - 1]
    }

    /// Gives the chance of the path just run and whether there is another, and turns to that one.
    pub fn finish_path(&mut self) -> Result<(f64, bool), TooLarge> {
        if let Some(refusal) = self.refusal {
            return Err(refusal);
        }
        while self.forks.pop_if(|fork| !fork.advance()).is_some() {}
        let chance = if self.run.only_sorting { 0.0 } else { self.run.chances.iter().product() };
        self.run.rewind(self.given);
        Ok((chance, !self.forks.is_empty()))
    }

    pub fn has_stopped(&self) -> bool {
        self.run.only_sorting || self.run.is_over || self.refusal.is_some()
    }

    /// How this path has the next draw fall. `options` is called if no path has come this way.
    fn draw(
        &mut self,
        options: impl FnOnce(&mut Throws) -> Result<Options, TooLarge>,
    ) -> Option<&Throw> {
        if self.has_stopped() {
            return None;
        }
        if self.run.drawn == self.run.draws.len() {
            let depth = self.run.chances.len();
            if depth == self.forks.len() {
                let forked = options(&mut self.throws).and_then(|options| self.fork(options));
                forked.map_err(|why| self.refusal = Some(why)).ok()?;
            }
            self.run.chances.push(self.forks[depth].play(&mut self.run.draws));
        }
        self.run.drawn += 1;
        self.run.draws.get(self.run.drawn - 1)
    }

    fn fork(&mut self, mut options: Options) -> Result<(), TooLarge> {
        let mut sorted = Sorted::default();
        if let (Options::Throws(throws), [_, ..]) = (&options, &self.run.bands[..]) {
            options = sort_known(throws, &self.run.bands, &mut sorted);
        }
        self.run.bands.clear();
        self.found = self.found.saturating_add(options.count() - 1);
        self.forks.push(Fork { options, taken: 0, sorted });
        if self.found < PATHS { Ok(()) } else { Err(TooLarge::Paths) }
    }
}

impl Oracle for Paths {
    fn term(&mut self, term: &Term, tested: &[i32], kept: &mut Vec<i32>) -> Option<i64> {
        // Exploding Fate dice can tie in worth with different faces, and then the order of drawing
        // decides which face is kept.
        let may_tie = term.lowest < 0 && term.explode && term.keep.is_some();
        if (may_tie || self.scripts_read_faces) && !tested.is_empty() {
            return None;
        }
        let throw = self.draw(|throws| throws.of(term, tested).map(Options::Throws))?;
        kept.extend(&throw.faces);
        Some(throw.total)
    }

    fn die(&mut self, lowest: i64, highest: i64) -> Option<i64> {
        let count = highest.abs_diff(lowest) + 1;
        Some(self.draw(|_| Ok(Options::Faces { lowest, count }))?.total)
    }

    fn chance(&mut self, probability: f64) -> Option<bool> {
        Some(self.draw(|_| Ok(Options::Chance(probability)))?.total == 1)
    }

    fn event_is_told(&mut self, is_nested: bool) {
        self.asides.nested.push(is_nested);
    }

    fn cost_is_paid(&mut self, payer: Handle, pool: PoolId, amount: i64) {
        self.asides.costs.push((payer, pool, amount));
    }

    fn draws_for_an_upshot_begin(&mut self) {
        self.run.upshot_start = Some((self.run.chances.len(), self.run.drawn));
    }

    fn draws_were_seen(&mut self) {
        self.run.upshot_start = None;
    }

    fn bands_are_known(&mut self, check: CheckId, band: &dyn Fn(usize) -> Option<usize>) {
        let Self { forks, run, upshots, .. } = self;
        let comes_to_a_new_fork =
            run.drawn == run.draws.len() && run.upshot_start == Some((forks.len(), run.drawn));
        if comes_to_a_new_fork && upshots.kind(Upshot::Band(check, 0)).is_some() {
            run.bands.extend((0..=MOST_KNOWN).map(band));
        }
    }

    fn draws_came_to(&mut self, upshot: Upshot) -> Option<Seal> {
        self.run.bands.clear();
        let (first_fork, first_draw) = self.run.upshot_start.take()?;
        let kind = self.upshots.kind(upshot).filter(|_| !self.has_stopped())?;
        let Self { forks, run, .. } = self;
        match (&mut forks[first_fork..run.chances.len()], upshot) {
            ([Fork { options: Options::Kinds(_), .. }], Upshot::Band(check, _)) => {
                run.sealed.push(check);
                let seal = u16::try_from(run.sealed.len());
                return Seal::new(seal.map_err(|_| self.refusal = Some(TooLarge::Paths)).ok()?);
            }
            // Sorting two options would cost more runs than it can save.
            ([] | [Fork { options: Options::Kinds(_) | Options::Chance(_), .. }], _) => {}
            ([first, ..], _) => {
                first.sorted.add(
                    kind,
                    &run.draws[first_draw..],
                    run.chances[first_fork..].iter().product(),
                );
                run.only_sorting = true;
            }
        }
        None
    }
}
