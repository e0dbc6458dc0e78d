//! Sets up tickets to be worked on side by side: a branch, a worktree and a starter graph for each.

use std::path::PathBuf;

use bloodstream_graph::graph::name_for;
use bloodstream_graph::{file, starters};
use bloodstream_report::words::{count, quote};

use crate::git::{self, git};
use crate::{Project, Result, Review, files, values};

pub struct Tickets<'a> {
    project: &'a Project,
    commit: String,
    tickets: Vec<Ticket>,
}

struct Ticket {
    branch: String,
    worktree: PathBuf,
    /// From the folder that holds `.bloodstream`.
    graph: String,
    text: String,
}

impl<'a> Tickets<'a> {
    /// Makes nothing. The error names everything that is in the way.
    pub fn check(project: &'a Project, base: &str, titles: &[String]) -> Result<Self> {
        project.commit_for("a ticket's worktree")?;
        let commit = git::commit_of(&project.top, base)
            .ok_or_else(|| format!("Git knows no commit {}", quote(base)))?;
        let branches =
            git(&project.top, &["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"]).output()?;
        let mut parent = project.top.clone().into_os_string();
        parent.push(".worktrees");

        let (mut tickets, mut obstacles) = (Vec::<Ticket>::new(), Vec::new());
        for title in titles {
            let name = name_for(title, |_| false);
            let ticket = Ticket {
                worktree: PathBuf::from(&parent).join(&name),
                graph: format!(".bloodstream/graphs/{name}.md"),
                text: file::write(&starters::ticket(&name, title))?,
                branch: name,
            };
            let is_in_the_way =
                |it: &&str| it.split('/').next().is_some_and(|it| it.to_lowercase() == ticket.branch);
            if tickets.iter().any(|other| other.branch == ticket.branch) {
                obstacles.push(format!("two tickets would be called {}", quote(&ticket.branch)));
            }
            obstacles.extend(
                branches.lines().find(is_in_the_way).map(|it| format!("the branch {} exists", quote(it))),
            );
            if ticket.worktree.symlink_metadata().is_ok() {
                obstacles.push(format!("`{}` exists", ticket.worktree.display()));
            }
            if git(&project.folder, &["cat-file", "-e", &format!("{commit}:./{}", ticket.graph)])
                .output()
                .is_ok()
            {
                obstacles.push(format!("that commit already has {}", quote(&ticket.graph)));
            }
            tickets.push(ticket);
        }
        if obstacles.is_empty() {
            Ok(Self { project, commit, tickets })
        } else {
            Err(format!("nothing was made, because {}", obstacles.join("; ")))
        }
    }

    pub fn review(&self) -> Review {
        let line = |it: &Ticket| format!("\n\nThe branch {}, in\n{}", it.branch, it.worktree.display());
        Review {
            question: format!("Set up {}?", count(self.tickets.len(), "ticket")),
            details: format!(
                "Each gets a branch, a worktree and a starter graph, from the commit {:.12}. Uncommitted changes are not in them.{}",
                self.commit,
                self.tickets.iter().map(line).collect::<String>()
            ),
        }
    }

    /// Gives the graphs' files. If one ticket fails, what was made for all is taken back.
    pub fn make(&self) -> Result<Vec<PathBuf>> {
        let top = &self.project.top;
        let (mut branches, mut worktrees) = (Vec::new(), Vec::new());
        let made = self.tickets.iter().map(|ticket| {
            git(top, &["branch", "--no-track", &ticket.branch, &self.commit]).output()?;
            branches.push(&ticket.branch);
            git(top, &["worktree", "add", "--quiet"]).arg(&ticket.worktree).arg(&ticket.branch).output()?;
            worktrees.push(&ticket.worktree);
            self.furnish(ticket)
        });
        let made: Result<Vec<PathBuf>> = made.collect();
        made.map_err(|problem| {
            for worktree in worktrees {
                let _ = git(top, &["worktree", "remove", "--force"]).arg(worktree).output();
            }
            for branch in branches {
                let _ = git(top, &["branch", "--delete", "--force", branch]).output();
            }
            format!("nothing was made. {problem}")
        })
    }

    /// Values belong to a folder, so the new one gets a copy.
    fn furnish(&self, ticket: &Ticket) -> Result<PathBuf> {
        let folder = files::resolved(&ticket.worktree.join(self.project.prefix()));
        let stored = values::load(&self.project.folder)?;
        values::change(&folder, stored.into_iter().map(|(name, value)| (name, Some(value))))?;
        let graph = folder.join(&ticket.graph);
        files::replace(&graph, &ticket.text).map(|()| graph)
    }
}
