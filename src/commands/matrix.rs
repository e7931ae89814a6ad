use std::path::PathBuf;

use fracas_lab::matchup::Side;
use fracas_lab::matrix::{Matrix, Table, expand};
use fracas_lab::report::percent;
use fracas_lab::trials::Measure;
use textwrap::core::display_width;

use crate::bars::{breakdown, columns};
use crate::load::PackArg;
use crate::matchup::{Terms, introduce, warn_of_imports};
use crate::output::{FAINT, GOOD, PLAIN, STRONG, WARY};
use crate::trials::{TrialArgs, warn_of_faults};
use crate::{Failure, Outcome, Output, files};

/// A wider grid is left to the files.
const MOST_WIDTH: usize = 200;
const MOST_WARNINGS: usize = 5;

/// Play each of some sides against each of some others
#[derive(clap::Args)]
#[command(mut_arg("fights", |n| n.help("How many fights in each cell").default_value("1000")))]
pub struct Args {
    #[command(flatten)]
    pack: PackArg,
    /// The sides whose wins are counted; '*dragon*' is each creature that fits [default: every creature]
    #[arg(long, value_name = "SIDE", num_args = 1..)]
    rows: Vec<Side>,
    /// The sides that they meet [default: the rows]
    #[arg(long, value_name = "SIDE", num_args = 1..)]
    columns: Vec<Side>,
    /// Write the table for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    trials: TrialArgs,
}

pub fn run(args: Args, out: &mut Output) -> Outcome {
    let opened = args.pack.open()?;
    args.trials.html.iter().chain(&args.csv).try_for_each(|path| opened.admit_output(path))?;
    if let (Some(html), Some(csv)) = (&args.trials.html, &args.csv)
        && files::resolved(html)? == files::resolved(csv)?
    {
        return Err(Failure::usage("--html and --csv name the same file"));
    }
    let sides = expand(&opened.program()?, &args.rows, &args.columns)?;
    let mut model = introduce(&opened, [sides[0][0].clone(), sides[1][0].clone()])?;
    args.terms.impose(&mut model)?;
    let matrix = Matrix::new(model, sides, &args.terms.set)?;
    match matrix.not_imported().len() {
        ..=MOST_WARNINGS => warn_of_imports(matrix.not_imported(), out),
        many => {
            let text = "creatures fight without rules that were not imported; --json lists them";
            out.note(WARY, "warning:", format!("{many} {text}"));
        }
    }

    let table = args.trials.run(|trials| matrix.play(0..matrix.rows().len(), trials))?;
    out.json(&table);
    print(&table, out);
    warn_of_faults(&table.conditions, out);
    if let Some(path) = &args.csv {
        files::replace(path, table.to_csv())?;
        out.note(GOOD, "Wrote", path.to_string_lossy());
    }
    args.trials.write_page(|| table.to_html(), out)
}

fn print(table: &Table, out: &mut Output) {
    let measure = table.conditions.measure;
    let width: usize = table.columns.iter().map(|name| display_width(name).max(6) + 2).sum();
    if width <= MOST_WIDTH {
        let heading = [String::new()].into_iter().chain(table.columns.clone()).collect();
        let row = |(name, figures): (&String, &Vec<f64>)| -> Vec<String> {
            [name.clone()].into_iter().chain(figures.iter().map(|&it| measure.figure(it))).collect()
        };
        let rows = table.rows.iter().zip(table.figures()).map(row);
        let lines = columns(1, [heading].into_iter().chain(rows));
        out.line(STRONG, format!("The {} of each row against each column", measure.name()));
        out.line(FAINT, &lines[0]);
        lines[1..].iter().for_each(|line| out.line(PLAIN, line));
    } else {
        out.line(FAINT, "The table is too wide to show here; --html, --csv and --json have it.");
    }
    if let Some(draws) = table.draws().map(percent) {
        out.line(FAINT, format!("Of all fights, {draws} were draws, which count as no win."));
    }
    out.line(STRONG, format!("\nThe rows by their mean {}", measure.name()));
    let ranking: Vec<_> = table.ranking.iter().map(|rank| (rank.name.clone(), rank.mean)).collect();
    let full = if measure == Measure::WinRate { 1.0 } else { ranking[0].1 };
    breakdown(&ranking, full, |mean| measure.figure(mean), "", out);
}
