//! Seeded properties of whole scans, over trees mixed from every fault that the tests know.

use std::collections::BTreeSet;

use bloodstream_core::CHECKS;
use bloodstream_core::host::{Failure, Reply};
use bloodstream_report::Report;
use fastrand::Rng;

use crate::checks::BROKEN;
use crate::memory::{REPO, Tree, absolute, tree};

pub fn small_examples() -> Vec<&'static [(&'static str, &'static str)]> {
    let all =
        CHECKS.iter().flat_map(|check| [check.bad, check.good]).chain(BROKEN.iter().map(|(_, files)| *files));
    all.filter(|files| !files.iter().any(|(path, content)| *path == "." || content.ends_with(" bytes)")))
        .collect()
}

fn mixed(random: &mut Rng) -> Tree {
    mixed_from(random, &small_examples())
}

/// A few examples, at the top or in packages.
pub fn mixed_from(random: &mut Rng, examples: &[&[(&str, &str)]]) -> Tree {
    let mut tree = tree(&[]);
    for folder in ["", "", "", "", "a/", "a/b/", "c/"] {
        for (path, content) in *random.choice(examples).unwrap() {
            let path = if path.starts_with(['~', '/']) || path.starts_with("..") {
                path.to_string()
            } else {
                format!("{folder}{path}")
            };
            let clashes = |other: &String| {
                other.starts_with(&(absolute(&path) + "/"))
                    || absolute(&path).starts_with(&format!("{other}/"))
            };
            if !tree.nodes.keys().any(clashes) {
                tree.write(&path, content);
            }
        }
    }
    tree
}

#[test]
fn any_order_of_replies_gives_the_same_report() {
    for seed in 0..60 {
        let tree = mixed(&mut Rng::with_seed(seed));
        assert_eq!(
            *tree.analyse_with(Some(seed), |request| tree.serve(request)).report(),
            tree.scan(),
            "seed {seed}"
        );
    }
}

#[test]
fn a_failing_request_leaves_a_partial_result_and_no_wrong_finding() {
    let claims = |report: &Report| -> BTreeSet<_> {
        let claims = report.findings.iter().filter(|finding| finding.gap.is_none());
        claims.map(|finding| (finding.code.clone(), finding.path.clone())).collect()
    };
    for (index, files) in small_examples().into_iter().enumerate() {
        let (tree, mut requests) = (tree(files), Vec::new());
        let fixes = |report: &Report| report.findings.iter().filter(|finding| finding.fixable).count();
        let whole = tree.analyse_with(None, |request| {
            requests.extend(request.place.path.starts_with(REPO).then_some(request.id));
            tree.serve(request)
        });
        for failing in requests {
            let failure =
                [Failure::Denied, Failure::Other, Failure::Unsupported][(index + failing as usize) % 3];
            let broken = tree.analyse_with(None, |request| {
                if request.id == failing { Reply::Failed(failure) } else { tree.serve(request) }
            });
            // What only the trial of a fix asks for costs that fix, and nothing else.
            let lost_a_fix = fixes(broken.report()) < fixes(whole.report());
            assert!(!broken.report().complete || lost_a_fix, "request {failing} in {files:?}");
            let wrong: Vec<_> =
                claims(broken.report()).difference(&claims(whole.report())).cloned().collect();
            assert_eq!(wrong, [], "request {failing} in {files:?}");
        }
    }
}
