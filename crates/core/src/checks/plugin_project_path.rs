use bloodstream_report::Severity;
use foldhash::HashSet;

use super::Check;
use super::support::{Context, Draft};
use crate::base::limits;
use crate::base::parse::text;
use crate::base::path::ScanPath;
use crate::snapshot::{Bound, FileId, Lookup};
use crate::spec::Kind;
use crate::spec::names::SKILL_FILE;

pub static CHECK: Check = Check {
    code: "plugin-project-path",
    severity: Severity::Warning,
    summary: "A plugin's skill names one of its files by the place that it would have in a project.",
    explanation: "An installed plugin lies in a folder of the agent's choosing, and not in `.claude/skills`. A \
        command that looks for the skill's script there fails for everyone who installs the plugin. A \
        file that also uses the variable for the plugin's or the skill's folder is not reported, because \
        it probably handles both cases.",
    yields_to: &[],
    bad: &[
        (".claude-plugin/plugin.json", r#"{ "name": "notes" }"#),
        (
            "skills/notes/SKILL.md",
            "---\nname: notes\ndescription: Drafts release notes.\n---\n\n```sh\npython .claude/skills/notes/draft.py\n```\n",
        ),
        ("skills/notes/draft.py", ""),
    ],
    good: &[
        (".claude-plugin/plugin.json", r#"{ "name": "notes" }"#),
        (
            "skills/notes/SKILL.md",
            "---\nname: notes\ndescription: Drafts release notes.\n---\n\n```sh\npython \"${CLAUDE_PLUGIN_ROOT}/skills/notes/draft.py\"\n```\n",
        ),
        ("skills/notes/draft.py", ""),
    ],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let mut drafts = Vec::new();
    let mut seen = HashSet::default();
    for predictions in &context.predictions.agents {
        let agent = predictions.agent;
        let folders = agent
            .locations
            .iter()
            .filter(|it| it.kind() == Some(Kind::Skill) && it.is_own && !it.is_personal());
        for folder in folders {
            for plugin in &predictions.published {
                let files = plugin.decisions.iter().filter_map(|decision| decision.file);
                for (id, offset) in
                    files.filter_map(|id| Some((id, first_mention(context, id, folder.path, &plugin.root)?)))
                {
                    let predicate = format!(
                        "does not install the plugin in `{}`, so this path leads nowhere for its users",
                        folder.path
                    );
                    let remedy = "Write the path from the skill's own folder, or begin it with the variable for the plugin's folder.";
                    drafts.extend(
                        seen.insert(id)
                            .then(|| Draft::of_publishing(agent, id.at(offset), &predicate, remedy)),
                    );
                }
            }
        }
    }
    drafts
}

/// Where the text names a file of one of the plugin's skills as lying in `folder`.
fn first_mention(context: &Context, id: FileId, folder: &str, plugin: &ScanPath) -> Option<usize> {
    let source = &context.snapshot[id].document.as_deref()?.text;
    let mut mentions = text::find_all(source, folder).take(limits::HOOKS);
    let mention = mentions.find(|offset| {
        let rest = source[offset + folder.len()..]
            .split(|it: char| !it.is_alphanumeric() && !"/._-".contains(it))
            .next();
        let path = plugin.follow(&format!("skills{}", rest.unwrap_or_default().trim_end_matches('.')));
        path.name() != SKILL_FILE
            && matches!(context.snapshot.resolve(&path, &Bound::Workspace), Lookup::File(_))
    })?;
    (!["PLUGIN_ROOT", "SKILL_DIR", "/plugins/"].iter().any(|sign| source.contains(sign))).then_some(mention)
}
