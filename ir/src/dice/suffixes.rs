//! How the suffixes of dice are written, in formulas and in scripts alike.

use super::{Dice, FaceTest, Hold, Keep};

impl Dice {
    /// With as many suffixes as `text` starts with, in their order, and the text that is left.
    pub fn with_suffixes(mut self, text: &str) -> (Self, &str) {
        let mut reader = Reader(text);
        let reroll = |reader: &mut Reader| {
            reader.face_test().or_else(|| reader.face().map(FaceTest::Exactly))
        };
        self.reroll = reader.after("ro", reroll);
        if self.reroll.is_none() {
            self.reroll = reader.after("r", reroll);
            self.keeps_rerolling = self.reroll.is_some();
        }
        self.explode = reader.explosion();
        self.adds_dice = !self.explode && reader.take("x");
        let least = reader.after("min", Reader::face);
        let most = reader.after("max", Reader::face);
        let least = least.or_else(|| reader.after("min", Reader::face));
        self.hold = Hold { least: least.unwrap_or(i32::MIN), most: most.unwrap_or(i32::MAX) };
        self.keep = reader.keep();
        self.successes = reader.after("cs", Reader::face_test);
        // On other tables `x>=8` says which faces explode, so it must not count here.
        if self.successes.is_none() && !self.adds_dice {
            self.successes = reader.face_test();
        }
        (self, reader.0)
    }

    /// As [`with_suffixes`](Self::with_suffixes) reads them.
    pub fn suffixes(&self) -> String {
        let test = |test| match test {
            FaceTest::AtLeast(face) => format!(">={face}"),
            FaceTest::AtMost(face) => format!("<={face}"),
            FaceTest::Exactly(face) => format!("={face}"),
        };
        let reroll = if self.keeps_rerolling { "r" } else { "ro" };
        let count = if self.adds_dice { "cs" } else { "" };
        let suffixes = [
            self.reroll.map(|faces| format!("{reroll}{}", test(faces).trim_start_matches('='))),
            self.explode.then(|| "!".to_owned()),
            self.adds_dice.then(|| "x".to_owned()),
            (self.hold.least > i32::MIN).then(|| format!("min{}", self.hold.least)),
            (self.hold.most < i32::MAX).then(|| format!("max{}", self.hold.most)),
            self.keep.map(|keep| match keep {
                Keep::Highest(count) => format!("kh{count}"),
                Keep::Lowest(count) => format!("kl{count}"),
                Keep::DropHighest(count) => format!("dh{count}"),
                Keep::DropLowest(count) => format!("dl{count}"),
            }),
            self.successes.map(|faces| format!("{count}{}", test(faces))),
        ];
        suffixes.into_iter().flatten().collect()
    }
}

/// What fails to be read is left in place.
struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn take(&mut self, letters: &str) -> bool {
        let split = self.0.split_at_checked(letters.len());
        let found = split.filter(|(start, _)| start.eq_ignore_ascii_case(letters));
        found.map(|(_, rest)| self.0 = rest).is_some()
    }

    fn after<T>(&mut self, letters: &str, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = Self(self.0);
        let found = ahead.take(letters).then(|| read(&mut ahead))??;
        *self = ahead;
        Some(found)
    }

    /// `2d6!= 7` and `2d6!!=7` compare, while `2d6!=5` explodes and counts the fives.
    fn explosion(&mut self) -> bool {
        let compares = |text: &str, unless: fn(char) -> bool| {
            text.strip_prefix("!=").is_some_and(|rest| !rest.starts_with(unless))
        };
        let explodes =
            !compares(self.0, |next| next == '=' || next.is_ascii_digit()) && self.take("!");
        if explodes && !compares(self.0, |next| next == '=') {
            self.take("!");
        }
        explodes
    }

    fn keep(&mut self) -> Option<Keep> {
        let keep = match () {
            () if self.take("kl") => Keep::Lowest,
            () if self.take("kh") || self.take("k") => Keep::Highest,
            () if self.take("dh") => Keep::DropHighest,
            () if self.take("dl") => Keep::DropLowest,
            () => return None,
        };
        Some(keep(self.whole().unwrap_or(1)))
    }

    fn face_test(&mut self) -> Option<FaceTest> {
        let mut test = |operator, test: fn(i32) -> FaceTest| {
            self.after(operator, |reader| {
                reader.0 = reader.0.trim_start_matches([' ', '\t']);
                reader.face().map(test)
            })
        };
        test(">=", FaceTest::AtLeast)
            .or_else(|| test("<=", FaceTest::AtMost))
            .or_else(|| test(">", |face| FaceTest::AtLeast(face.saturating_add(1))))
            .or_else(|| test("<", |face| FaceTest::AtMost(face.saturating_sub(1))))
            .or_else(|| test("=", FaceTest::Exactly))
    }

    fn face(&mut self) -> Option<i32> {
        let size = |reader: &mut Self| Some(i32::try_from(reader.whole()?).unwrap_or(i32::MAX));
        self.after("-", size).map(|size| -size).or_else(|| size(self))
    }

    /// A number too large to hold is past every limit all the same.
    fn whole(&mut self) -> Option<u32> {
        let rest = self.0.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &self.0[..self.0.len() - rest.len()];
        self.0 = rest;
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX))
    }
}
