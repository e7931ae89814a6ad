//! Counts a run's work.
//!
//! Prices are in ticks, each about a nanosecond of the worst case, and depend only on what the script
//! does. An operator costs little until the run holds a value that could make it slow, such as a long
//! string. Nobody sees which operator meets which value, so from then on every one is priced as if it
//! did, those already run included.

use fracas_luau::source::{Metered, Work};

use super::{crowd::Crowd, numeral};

/// What one of the engine's steps buys.
const STEP: u64 = 400;
/// With its two interrupts, an empty loop turn or function call is one step.
const BODY: u64 = 300;
const INTERRUPT: u64 = 50;
const OPERATION: u64 = 20;
/// Luau may rebuild a whole table to make room for one key, if another was removed.
const REHASH_AN_ENTRY: u64 = 36;
/// One look-up follows at most this many metatables.
const MOST_METATABLES: usize = 100;
/// A look-up passes over one key that collides with its own.
const COLLISION: u64 = 3;
const COUNT_A_KEY: u64 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Steps,
    Memory,
}

/// What running a source costs at once: its outermost body, and its literals.
pub struct Outline {
    work: Work,
    widest_table: u32,
    longest_chain: u64,
    longest_string: usize,
    slowest_numeral: u64,
}

/// What the meter needs of a string that the host keeps.
#[derive(Clone, Copy)]
pub struct Heft {
    /// Of Luau's copy of the text.
    address: usize,
    numeral_price: u64,
}

#[derive(Default)]
pub struct Meter {
    budget: u64,
    spent: u64,
    out_of_memory: bool,
    operations: Tally,
    comparisons: Tally,
    conversions: Tally,
    lookups: Tally,
    crowd: Crowd,
    slowest_numeral: u64,
    slow_pattern: u64,
    most_values: u64,
    /// Their addresses. Luau frees none during a run.
    metatables: Vec<usize>,
    /// No table has more entries than this.
    entries: u64,
    has_erased: bool,
}

/// How many of one kind of work there have been, and what the values held so far add to each.
#[derive(Clone, Copy, Default)]
struct Tally {
    count: u64,
    surcharge: u64,
}

impl Tally {
    /// Returns what is owed for them.
    fn add(&mut self, count: u64) -> u64 {
        self.count = self.count.saturating_add(count);
        count.saturating_mul(self.surcharge)
    }

    /// Returns what is owed for those already counted.
    #[inline]
    fn raise(&mut self, surcharge: u64) -> u64 {
        if surcharge <= self.surcharge {
            return 0;
        }
        let rise = surcharge - std::mem::replace(&mut self.surcharge, surcharge);
        self.count.saturating_mul(rise)
    }
}

impl Outline {
    pub fn of(script: &Metered<'_>) -> Self {
        let strings = || script.strings.iter();
        Self {
            work: script.work,
            widest_table: script.widest_table,
            longest_chain: Crowd::of_source(script),
            longest_string: strings().map(|written| written.len()).max().unwrap_or(0),
            slowest_numeral: strings().copied().map(numeral::price_of_literal).max().unwrap_or(0),
        }
    }
}

impl Heft {
    #[inline]
    pub fn of(text: &[u8], address: usize) -> Self {
        Self { address, numeral_price: numeral::price(text) }
    }
}

impl Meter {
    /// A script or a module begins.
    pub fn enter(&mut self, outline: &Outline) {
        self.crowd.assume(outline.longest_chain);
        self.reprice();
        self.operate(outline.work);
        self.add_entries(outline.widest_table.into());
        self.hold(outline.longest_string, outline.slowest_numeral);
    }

    /// Makes a new meter the same as one that has only entered a script, with `owed` of its steps gone.
    #[inline]
    pub fn begin(&mut self, entered: &Self, steps: u64, owed: u64) {
        self.budget = steps.saturating_mul(STEP).min(u64::MAX - 1);
        self.spent = entered.spent + owed * STEP;
        (self.operations, self.comparisons) = (entered.operations, entered.comparisons);
        (self.conversions, self.lookups) = (entered.conversions, entered.lookups);
        (self.slowest_numeral, self.entries) = (entered.slowest_numeral, entered.entries);
        self.crowd.assume(entered.crowd.longest_chain());
    }

    #[inline]
    pub fn stop(&self) -> Option<Stop> {
        if self.out_of_memory {
            return Some(Stop::Memory);
        }
        (self.spent > self.budget).then_some(Stop::Steps)
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn steps(&self) -> u64 {
        self.spent / STEP
    }

    pub fn run_out_of_memory(&mut self) {
        self.out_of_memory |= self.stop().is_none();
    }

    #[inline]
    pub fn charge(&mut self, ticks: u64) {
        self.spent = self.spent.saturating_add(ticks);
    }

    #[inline]
    pub fn charge_each(&mut self, count: u64, ticks: u64) {
        self.charge(count.saturating_mul(ticks));
    }

    #[inline]
    pub fn interrupt(&mut self) {
        self.charge(INTERRUPT + self.slow_pattern);
    }

    /// A loop turn or a function call begins.
    pub fn body(&mut self, work: Work) {
        self.charge(BODY);
        self.operate(work);
    }

    fn operate(&mut self, work: Work) {
        self.look_up(work.lookups.into());
        self.tally(work.operations.into(), work.comparisons.into(), work.conversions.into());
    }

    /// The library compares values.
    pub fn compare(&mut self, times: u64) {
        self.tally(times, times, 0);
    }

    pub fn convert(&mut self, times: u64) {
        self.tally(0, 0, times);
    }

    pub fn look_up(&mut self, times: u64) {
        let owed = self.lookups.add(times);
        self.charge(owed);
    }

    fn tally(&mut self, operations: u64, comparisons: u64, conversions: u64) {
        self.charge_each(operations, OPERATION);
        let owed = [
            self.operations.add(operations),
            self.comparisons.add(comparisons),
            self.conversions.add(conversions),
        ];
        owed.into_iter().for_each(|ticks| self.charge(ticks));
    }

    /// A string has come into the run.
    #[inline]
    pub fn hold_string(&mut self, text: &[u8], heft: Heft) {
        self.hold_strings([(text, heft)]);
    }

    #[inline]
    pub fn hold_strings<'a>(&mut self, strings: impl IntoIterator<Item = (&'a [u8], Heft)>) {
        for (text, heft) in strings {
            self.hold(text.len(), heft.numeral_price);
            self.count_string(text, heft.address);
        }
        self.reprice_lookups();
    }

    /// Luau has made a string, and so has looked for it among all the others. `address` is that of its copy.
    pub fn intern(&mut self, text: &[u8], address: usize) {
        self.count_string(text, address);
        self.reprice_lookups();
    }

    #[inline(always)]
    fn count_string(&mut self, text: &[u8], address: usize) {
        let length = text.len() as u64;
        let bookkeeping = if self.crowd.add_string(text, address) { COUNT_A_KEY } else { 0 };
        self.charge(bookkeeping + 2 * length);
        self.charge_each(self.crowd.longest_chain(), COLLISION + length / 32);
    }

    /// A number is being used as a key.
    pub fn key(&mut self, number: f64) {
        let was_counted = self.crowd.add_number(number);
        self.charge(if was_counted { COUNT_A_KEY } else { 0 });
        self.reprice_lookups();
    }

    #[inline(always)]
    fn hold(&mut self, length: usize, numeral_price: u64) {
        if length >= 16 {
            let owed = self.comparisons.raise(length as u64 / 16);
            self.charge(owed);
        }
        if numeral_price > self.slowest_numeral {
            self.slowest_numeral = numeral_price;
            self.reprice();
        }
    }

    /// So many values are being passed or returned at once.
    pub fn pass_values(&mut self, values: u64) {
        self.charge_each(values, 10);
        self.add_entries(values.saturating_sub(self.most_values));
        self.most_values = self.most_values.max(values);
        self.reprice();
    }

    /// Objects that share a metatable count once: a look-up that met it twice would go round in a
    /// circle, and fail.
    pub fn metatable(&mut self, address: usize) {
        if self.metatables.len() < MOST_METATABLES && !self.metatables.contains(&address) {
            self.metatables.push(address);
            self.reprice();
        }
    }

    /// A pattern may take so long between two interrupts.
    pub fn pattern(&mut self, ticks: u64) {
        self.slow_pattern = self.slow_pattern.max(ticks.min(u64::from(u32::MAX)));
    }

    #[inline(never)]
    fn reprice(&mut self) {
        let metatables = self.metatables.len() as u64;
        let owed = [
            self.operations.raise(self.most_values.saturating_add(metatables * 15)),
            self.conversions.raise(self.slowest_numeral.saturating_mul(1 + self.most_values / 4)),
        ];
        owed.into_iter().for_each(|ticks| self.charge(ticks));
        self.reprice_lookups();
    }

    #[inline]
    fn reprice_lookups(&mut self) {
        let tables = 1 + self.metatables.len() as u64;
        let owed = self.lookups.raise(self.crowd.longest_chain() * COLLISION * tables);
        self.charge(owed);
    }

    pub fn add_entries(&mut self, entries: u64) {
        self.entries = self.entries.saturating_add(entries);
    }

    /// While it stays the same, no table gains a key.
    pub fn entries(&self) -> u64 {
        self.entries
    }

    pub fn erase(&mut self) {
        self.has_erased = true;
    }

    pub fn store(&mut self, entries: u64) {
        self.add_entries(entries);
        if std::mem::take(&mut self.has_erased) {
            self.charge_each(self.entries, REHASH_AN_ENTRY + self.crowd.longest_chain() / 2);
        }
    }

    /// Something goes through all of a table, which keeps the room of entries that are gone.
    pub fn sweep(&mut self) {
        self.charge_each(self.entries, 3);
    }

    /// An error was caught, `since` ticks after the `pcall` began. Unwinding takes far longer than
    /// calling did.
    pub fn unwind(&mut self, since: u64) {
        self.charge(40_000 + since.saturating_mul(10).min(1_000_000));
    }
}
