//! What every page shares: its head, its styles and its filters.

use minijinja::value::Serde;
use minijinja::{Environment, Error, Value, context};

use super::percent;
use super::plot::SIDES;

/// One page that needs no other file and runs no script. `body` is a template that reads `facts`.
pub fn render(title: &str, body: &str, facts: Value) -> Result<String, Error> {
    let page =
        [include_str!("head.html"), include_str!("conditions.html"), body, "</body>\n</html>\n"]
            .concat();
    let mut templates = Environment::new();
    templates.add_filter("percent", percent);
    templates.add_filter("fixed", |value: f64, places: usize| format!("{value:.places$}"));
    templates.add_filter("plain", |value: f64| value.to_string());
    templates.add_filter("grouped", grouped);
    // The name's ending is what turns escaping on.
    templates.add_template("page.html", &page)?;
    templates
        .get_template("page.html")?
        .render(context! { title, colours => Serde(SIDES), ..facts })
}

/// Such as `10,000`.
pub fn grouped(count: u64) -> String {
    if count < 1_000 {
        count.to_string()
    } else {
        format!("{},{:03}", grouped(count / 1_000), count % 1_000)
    }
}
