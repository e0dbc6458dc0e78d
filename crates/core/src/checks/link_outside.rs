use bloodstream_report::{Gap, Severity, words};

use super::{Check, Context, Draft, Imported};
use crate::base::parse::mentions::has_extension;
use crate::snapshot::{CoverageGap, Lookup};

pub static CHECK: Check = Check {
    code: "link-outside",
    severity: Severity::Warning,
    summary: "A symbolic link or an import leads out of the workspace.",
    explanation: "Bloodstream never reads outside the workspace because a file in it says so. Agents do follow \
        such links, on machines where the target exists. What they load there is unknown, so the scan is \
        partial. To leave the link out of the scan, add it to `skip` in `.bloodstream.jsonc`.",
    yields_to: &[],
    bad: &[("AGENTS.md", "(link to ../team/AGENTS.md)")],
    good: &[("AGENTS.md", "(link to docs/agents.md)"), ("docs/agents.md", "Keep money in whole cents.\n")],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let links = context.coverage_gaps().filter(|(_, cause, _)| **cause == CoverageGap::LinkOutside);
    let links = links.map(|(path, _, impact)| {
        let message = "This symbolic link leads outside the workspace, where Bloodstream does not read. What \
            agents load through it is unknown.";
        let remedy =
            "Keep the target inside the workspace, or add the link to `skip` in `.bloodstream.jsonc`.";
        Draft::new(path, message, remedy).gap_unless_inactive(Gap::Visibility, impact)
    });
    // The others are known to fail, and have a finding of their own.
    let is_unknown = |it: &Imported| {
        it.import.lookup == Lookup::Outside
            && names_a_file(it.written)
            && !it.is_refused_aloud(context.snapshot)
            && it.meant_from_root(context.snapshot).is_none()
    };
    let imports = context.imports().filter(is_unknown).map(|it| {
        let path = words::quote(it.path_alone());
        let message = format!(
            "The import of {path} leads outside the workspace, where Bloodstream does not read. Agents refuse \
            such an import or ask first."
        );
        let remedy = "If everyone needs the file, keep it inside the workspace.";
        Draft::new(it.file.at(it.import.span.start), message, remedy).about(it.written).at_most(Severity::Info).gap(Gap::Visibility)
    });
    links.chain(imports).collect()
}

/// `@/lib/money.ts` is a bundler's alias.
fn names_a_file(written: &str) -> bool {
    has_extension(written) && (!written.starts_with('/') || written.ends_with(".md"))
}
