//! Counts a run's work.
//!
//! Prices are in ticks, each about a nanosecond of the worst case, and depend only on what the script
//! does. An operator costs little until the run holds a value that could make it slow, such as a long
//! string. Nobody sees which operator meets which value, so from then on every one is priced as if it
//! did, those already run included.

use fracas_ir::lua_source::Work;

/// What one of the engine's steps buys.
const STEP: u64 = 400;
/// With its two interrupts, an empty loop turn or function call is one step.
const BODY: u64 = 300;
const INTERRUPT: u64 = 50;
const OPERATION: u64 = 20;
/// Luau may rebuild a whole table to make room for one key, if another was removed.
const REHASH_AN_ENTRY: u64 = 20;
/// One look-up follows at most this many metatables.
const LONGEST_CHAIN: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Steps,
    Memory,
}

#[derive(Clone, Copy, Default)]
pub struct Meter {
    budget: u64,
    spent: u64,
    out_of_memory: bool,
    operations: u64,
    comparisons: u64,
    /// What the values held so far add to the price of each operation and comparison.
    slow_operation: u64,
    slow_comparison: u64,
    slow_numeral: u64,
    slow_pattern: u64,
    widest_list: u64,
    metatables: u64,
    /// No table has more entries than this.
    entries: u64,
    has_erased: bool,
}

impl Meter {
    pub fn new(steps: u64) -> Self {
        Self { budget: steps.saturating_mul(STEP).min(u64::MAX - 1), ..Self::default() }
    }

    /// What this meter has counted, within the budget of another.
    pub fn within(self, other: &Self) -> Self {
        Self { budget: other.budget, ..self }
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
        self.operate(work.operations.into(), work.comparisons.into());
    }

    pub fn operate(&mut self, operations: u64, comparisons: u64) {
        self.operations = self.operations.saturating_add(operations);
        self.comparisons = self.comparisons.saturating_add(comparisons);
        self.charge_each(operations, OPERATION + self.slow_operation);
        self.charge_each(comparisons, self.slow_comparison);
    }

    /// A string has come into the run.
    pub fn string(&mut self, text: &[u8]) {
        self.charge_each(text.len() as u64, 2);
        self.hold(text.len(), numeral_price(text));
    }

    /// A string as the source writes it, whose escapes could spell a numeral.
    pub fn literal(&mut self, written: &str) {
        let may_hide_digits = written.contains('\\')
            && written.contains(|c: char| c.is_ascii_digit())
            || written.contains("\\z");
        let price = if may_hide_digits {
            slow_numeral_price(written.len())
        } else {
            numeral_price(written.as_bytes())
        };
        self.hold(written.len(), price);
    }

    fn hold(&mut self, length: usize, numeral_price: u64) {
        let rise = (length as u64 / 16).saturating_sub(self.slow_comparison);
        self.slow_comparison += rise;
        self.charge_each(self.comparisons, rise);
        if numeral_price > self.slow_numeral {
            self.slow_numeral = numeral_price;
            self.reprice();
        }
    }

    /// So many values are being passed or returned at once.
    pub fn list(&mut self, values: u64) {
        self.charge_each(values, 10);
        self.add_entries(values.saturating_sub(self.widest_list));
        self.widest_list = self.widest_list.max(values);
        self.reprice();
    }

    pub fn metatable(&mut self) {
        self.metatables = LONGEST_CHAIN.min(self.metatables + 1);
        self.reprice();
    }

    /// A pattern may take so long between two interrupts.
    pub fn pattern(&mut self, ticks: u64) {
        self.slow_pattern = self.slow_pattern.max(ticks.min(u64::from(u32::MAX)));
    }

    fn reprice(&mut self) {
        let one_value = self.slow_numeral.saturating_mul(1 + self.widest_list / 4);
        let price = (one_value.saturating_add(self.widest_list)).min(u32::MAX.into())
            + self.metatables * 15;
        self.charge_each(self.operations, price - self.slow_operation);
        self.slow_operation = price;
    }

    pub fn add_entries(&mut self, entries: u64) {
        self.entries = self.entries.saturating_add(entries);
    }

    pub fn erase(&mut self) {
        self.has_erased = true;
    }

    pub fn store(&mut self, entries: u64) {
        self.add_entries(entries);
        if std::mem::take(&mut self.has_erased) {
            self.charge_each(self.entries, REHASH_AN_ENTRY);
        }
    }

    /// Something goes through all of a table, which keeps the room of entries that are gone.
    pub fn sweep(&mut self) {
        self.charge_each(self.entries, 3);
    }

    /// An error was caught, `since` ticks after the `pcall` began. Unwinding takes far longer than
    /// calling did.
    pub fn unwind(&mut self, since: u64) {
        self.charge(25_000 + since.saturating_mul(10).min(1_000_000));
    }
}

/// What arithmetic on this string would take: Luau reads it as a number first.
fn numeral_price(text: &[u8]) -> u64 {
    let start = text.trim_ascii_start();
    let unsigned = start.strip_prefix(b"-").or(start.strip_prefix(b"+")).unwrap_or(start);
    if unsigned.get(..4).is_some_and(|start| start.eq_ignore_ascii_case(b"nan(")) {
        return slow_numeral_price(text.len());
    }
    if !matches!(unsigned, [b'0'..=b'9' | b'.' | b'\x0b', ..]) {
        let is_named = unsigned.get(..3).is_some_and(|name| {
            name.eq_ignore_ascii_case(b"inf") || name.eq_ignore_ascii_case(b"nan")
        });
        // Space is read on both sides of `inf` and `nan`.
        return 4 * (text.len() - if is_named { 0 } else { start.len() }) as u64;
    }
    let in_numeral =
        |byte: &&u8| byte.is_ascii_hexdigit() || b".xXpP+- \t\n\r\x0b\x0c".contains(byte);
    let length = text.iter().take_while(in_numeral).count();
    let has_exponent = text[..length].iter().any(|byte| b"eEpP".contains(byte));
    if length <= 8 && !has_exponent { 200 } else { slow_numeral_price(length) }
}

fn slow_numeral_price(length: usize) -> u64 {
    800 + 24 * length as u64
}
