//! A request takes effect at once there, and here when the script has returned.

use super::Attempt;
use super::survey::{Call, Span, Survey};

/// Objects to a script that may read what it has just changed.
pub fn check(source: &str, survey: &Survey) -> Attempt<()> {
    let holds = |span: &Span, call: &Call| span.contains(&call.whole.start);
    let function_of = |call: &Call| survey.functions.iter().position(|body| holds(body, call));
    let reads: Vec<_> = survey.calls.iter().map(|call| (call, function_of(call))).collect();
    for write in &survey.calls {
        let spoilt: &[&str] = match write.callee.as_str() {
            ":damage" | ":heal" | ":modify_resource" | ":drain" => &[":resource", ":drain"],
            ":apply_affect" | ":remove_affect" => &[":has_affect", ":attr", ":resource_max"],
            _ => continue,
        };
        let cut_off = survey.dead_ends.iter().filter(|(arm, _)| holds(arm, write));
        let (cut_off, home): (Vec<_>, _) = (cut_off.collect(), function_of(write));
        // A function may be called from anywhere.
        let may_follow = |read: &Call, its_home: Option<usize>| {
            its_home != home
                || read.whole.start >= write.whole.end
                    && !cut_off.iter().any(|(_, after)| holds(after, read))
        };
        let is_stale = |&(read, its_home): &(&Call, _)| {
            spoilt.contains(&read.callee.as_str())
                && read.whole != write.whole
                && may_follow(read, its_home)
                && concern_the_same(source, write, read)
        };
        if let Some((read, _)) = reads.iter().copied().find(is_stale) {
            let (read, write) = (&read.callee[1..], &write.callee[1..]);
            return Err(format!(
                "it calls {read} after {write}, which here waits until the script returns"
            ));
        }
    }
    Ok(())
}

fn concern_the_same(source: &str, write: &Call, read: &Call) -> bool {
    let receiver = |call: &Call| match source[call.whole.start..call.callee_span.start].trim() {
        "ctx.actor" => "self",
        other => other,
    };
    let named = |call: &Call| call.arguments.first().and_then(|first| first.text.clone());
    let names_differ = matches!(read.callee.as_str(), ":resource" | ":drain" | ":has_affect")
        && named(write).zip(named(read)).is_some_and(|(written, read)| written != read);
    !names_differ && (receiver(write) == receiver(read) || write.callee == ":drain")
}
