use bloodstream_report::{Gap, Severity, words};

use super::Check;
use super::support::{Context, Draft, Imported, LocatedGap};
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
    let links = context.coverage_gaps().filter(|gap| *gap.cause == CoverageGap::LinkOutside);
    let imports = context.imports().filter(|imported| has_unknown_effect(context, imported));
    links.map(link_draft).chain(imports.map(import_draft)).collect()
}

fn link_draft(gap: LocatedGap) -> Draft {
    let message = "This symbolic link leads outside the workspace, where Bloodstream does not read. What \
        agents load through it is unknown.";
    let remedy = "Keep the target inside the workspace, or add the link to `skip` in `.bloodstream.jsonc`.";
    Draft::new(gap.path, message, remedy).gap_unless_inactive(Gap::Visibility, gap.impact)
}

fn import_draft(imported: Imported) -> Draft {
    let path = words::quote(imported.path_alone());
    let message = format!(
        "The import of {path} leads outside the workspace, where Bloodstream does not read. Agents refuse \
        such an import or ask first."
    );
    Draft::new(imported.place(), message, "If everyone needs the file, keep it inside the workspace.")
        .about(imported.written)
        .at_most(Severity::Info)
        .gap(Gap::Visibility)
}

/// Whether the import leads outside and may work there. `import-fails` reports those that are known to fail.
fn has_unknown_effect(context: &Context, imported: &Imported) -> bool {
    imported.import.lookup == Lookup::Outside
        && names_a_file(imported.written)
        && !imported.is_refused_with_an_error(context.snapshot)
        && imported.meant_from_root(context.snapshot).is_none()
}

/// `@/lib/money.ts` is a bundler's alias.
fn names_a_file(written: &str) -> bool {
    has_extension(written) && (!written.starts_with('/') || written.ends_with(".md"))
}
