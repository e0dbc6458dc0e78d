//! Made-up secrets are put together here, so that no scanner takes this file for a leak.

use bloodstream_handoff::{
    GitFacts, NoteFields, SaveRequest, brief, draft, redact, replacements, save, standup, tasks,
};
use fastrand::Rng;

use crate::support::{
    MONDAY, assert_has, assert_lacks, capture, commit, file, input, named, on, report, scan, store, write,
};

fn noise(rng: &mut Rng, length: usize) -> String {
    (0..length).map(|_| rng.alphanumeric()).collect()
}

#[track_caller]
fn assert_becomes(text: &str, home: Option<&str>, expected: &str) {
    assert_eq!(redact(text, home), expected);
    assert_eq!(redact(expected, home), expected, "redacting twice changed it");
}

#[test]
fn labelled_values_go() {
    for (text, secret) in [
        ("API_KEY=§ npm start", "abc"),
        ("export STRIPE_KEY=§", "abcdef"),
        ("DB_PASS = §", "swordfish"),
        ("PGPASSWORD=§ psql", "a&b;c"),
        ("password: §", "swordfish"),
        ("the password is §.", "hunter2"),
        ("password=§", "$ecret"),
        (r#"{"clientSecret": "§", "id": 1}"#, "two words"),
        ("apiKey: '§'", "abc"),
        ("access_token: §", "abcdef"),
        ("use token § for now", "9f8e7d6c5b4a"),
        ("run --token § --verbose", "abcdef"),
        ("`curl -H 'Authorization: Bearer §'`", "abc.def"),
        ("Authorization: Basic §", "dXNlcjpwYXNz"),
        ("Cookie: §", "sid=1a2b"),
        ("https://a.test/?access_token=§&page=2", "abc"),
        ("https://a.test/?key=§", "1a2b3c4d5e6f7a"),
        ("postgres://§@db.test/app", "ada:p@ss"),
        ("https://hooks.slack.com/services/§", "T0/B0/abc"),
        ("GITHUB_TOKEN_CI=§", "madeup12345678"),
        ("SECRET_KEY_BASE=§", "s3cr3tBase99"),
        ("PASSWORD_PROD=§", "Hunter2Prod"),
        ("API_KEY_2=§", "madeup87654321"),
        ("TOKEN_FOR_DEPLOYS=§", "madeup87654321"),
        ("stripeKey=§", "madeup11223344"),
        ("DB_PASS: §", "hunter22"),
        ("DB_PASS: § on staging", "atmosphere9Zx81Kq"),
        ("api key: §", "Zx81kQp0"),
        ("the API key is §", "Zx81kQp0Lm3nVb7T"),
        ("token for staging: §", "Qw81kQp0Lm3nVb7T"),
        ("the password of the test account is now §, I think", "Hunter2Prod"),
        ("Token (staging): §", "Zx81kQp0"),
        ("webhook secret -> §", "Zx81kQp0"),
        ("the admin password is §", "Zx81kQp0Lm3nVb7T=="),
        ("**Password:** §", "Hunter2Prod"),
        ("<password>§</password>", "Hunter2Prod"),
        (r#"{\"token\": \"§\"}"#, "Zx81kQp0"),
        ("Server=db;Password=§;User Id=ada", "swordfish"),
        ("secret=§;second blocker", "abc123"),
        ("curl -u § https://a.test", "admin:Sup3rS3cret"),
        ("curl -s --user '§'", "admin:swordfish"),
        ("mysql -uroot -p§ app", "Sup3rS3cret2"),
        ("sshpass -p § ssh host", "swordfish"),
        ("docker login -u ada -p §", "swordfish"),
        ("redis-cli -h db -a §", "swordfish"),
        ("postgres://§@db.local/app", "bob:pa/ss9word"),
    ] {
        assert_becomes(&text.replace('§', secret), None, &text.replace('§', "[redacted]"));
    }
}

#[test]
fn issued_tokens_go_wherever_they_stand() {
    let mut rng = Rng::with_seed(1);
    for prefix in [
        "ghp_",
        "github_pat_",
        "sk-",
        "sk-ant-api03-",
        "sk_live_",
        "xoxb-12-",
        "AKIA",
        "AIza",
        "glpat-",
        "eyJ",
    ] {
        for frame in ["§", "use §.", "(§)", "`§`", "密钥§", "x_§", "a/§/b"] {
            let token = format!("{prefix}{}", noise(&mut rng, 20));
            assert_becomes(&frame.replace('§', &token), None, &frame.replace('§', "[redacted]"));
        }
    }
    let jwt = format!("eyJ{}.eyJ{}.{}", noise(&mut rng, 17), noise(&mut rng, 30), noise(&mut rng, 9));
    assert_becomes(&format!("{jwt}."), None, "[redacted].");
}

#[test]
fn nearly_all_unlabelled_noise_goes() {
    let mut rng = Rng::with_seed(2);
    let missed = (0..1000).filter(|_| redact(&noise(&mut rng, 40), None) != "[redacted]").count();
    assert!(missed <= 20, "{missed} of 1,000 were missed");
    assert_becomes(&"0f".repeat(16), None, "[redacted]");
}

#[test]
fn a_long_value_goes_whole() {
    assert_becomes(&format!("token={} next", "a1".repeat(600) + "z"), None, "token=[redacted] next");
}

#[test]
fn private_keys_go_whole_or_cut_off() {
    let [begin, end] = ["BEGIN", "END"].map(|edge| format!("-----{edge} RSA PRIVATE KEY-----"));
    assert_becomes(&format!("a {begin}\nMIIE\n{end} b"), None, "a [redacted] b");
    assert_becomes(&format!("a {begin} MIIE\n\nb"), None, "a [redacted]\n\nb");
}

#[test]
fn home_folders_become_a_tilde() {
    for (text, expected) in [
        ("see /home/bob/app/a.ts", "see ~/app/a.ts"),
        ("in /Users/bob/.", "in ~/."),
        ("in /srv/people/ada.", "in ~."),
        ("`/root/.ssh`", "`~/.ssh`"),
        ("file:///home/bob/a", "file://~/a"),
        ("PATH=/bin:/home/bob/bin", "PATH=/bin:~/bin"),
        (r"C:\Users\Bob King\app", r"~\app"),
        (r#""c:\\users\\bob\\app""#, r#""~\\app""#),
        ("/mnt/c/Users/bob/a and file:///c%3A/Users/bob/a", "~/a and file://~/a"),
        (r"\\wsl$\Ubuntu\home\bob\a", r"~\a"),
        ("/srv/people/ada/a, not /srv/people/adam", "~/a, not /srv/people/adam"),
    ] {
        assert_becomes(text, Some("/srv/people/ada"), expected);
    }
    assert_becomes("D:/People/Ada King/a", Some(r"d:\people\Ada King"), "~/a");
    assert_becomes("/usr/bin", Some("/"), "/usr/bin");
}

#[test]
fn ordinary_notes_are_left_alone() {
    for text in [
        "Fix the token: it expires too early",
        "The password reset form needs a secret question",
        "Set max_tokens=4096 and npm_config_registry",
        "token::parse fails when token == null",
        "Use API_KEY=$API_KEY or token=<token>",
        "key=value and sort_key=name",
        "src/home/page.tsx, app/(shop)/home/cart and https://a.test/home/news",
        "GET /users/42",
        "ssh://git@host.test/app",
        "task-1234-rename-the-risk-assessment-module",
        "src/components/UserProfile2/AccountSettingsPanelV2Container.test.tsx",
        "AbstractSingletonProxyFactoryBeanDefinitionParser",
        "db/migrate/20260105090000_add_index_to_users.rb",
        "Revert 3f786850e387550fdab836ed7e6dc881de23001b",
        "123e4567-e89b-12d3-a456-426614174000",
        "日本語のメモ 🎉",
        "Fix the /home/feed route and GET /Users/123",
        "Fix the /home/feed/new page, GET /Users/me/posts and /Users/7/posts",
        "Reset password: must be at least 8 characters",
        "token = await getToken()",
        "max_token=4096 and SORT_KEY=name",
        "apiKey: process.env.API_KEY, password: string",
        "Client(api_key=api_key, token=os.getenv('TOKEN'))",
        "TOKEN_FILE=/run/secrets/token1 and TOKEN_URL=https://a.test/oauth2",
        "API_KEY=your-key-here, or ghp_xxxxxxxxxxxxxxxxxxxx",
        "fix(auth): oauth2-proxy drops the cookie",
        "id-token: write",
        "FORCE_PASS=1, then pass `/p:RunAllTheTests=true`",
        "Read the [authorization RFC](docs/2026-07-10-Auth.md) on token = IERC20(address)",
        "postgres://user:${PASSWORD}@db and http://localhost:3000/@ada/posts",
        "mkdir -p src && docker run -p 8080:80 -u 1000:1000 app",
        "mysql -p app, or mysql --port 3306",
    ] {
        assert_becomes(text, Some("/home/ada"), text);
    }
}

#[test]
fn any_text_is_survived() {
    #[rustfmt::skip]
    const PARTS: &[&str] = &[
        "token", "password", "=", ":", " ", "\"", "`", "\n", "://", "@", "/home/", "C:", "\\", "Users", "sk-", "é", "中",
        "-----BEGIN PRIVATE KEY", "-----END ", "is ", "Bearer ", "a1B2c3D4e5F6g7H8", "$", ".", "/",
    ];
    let mut rng = Rng::with_seed(3);
    let secret = format!("ghp_{}", noise(&mut rng, 36));
    for _ in 0..3000 {
        let text: String = (0..rng.usize(..12)).map(|_| PARTS[rng.usize(..PARTS.len())]).collect();
        assert_lacks(&redact(&format!("{text} {secret}"), Some("/é/中")), &secret[8..]);
    }
}

#[test]
fn nothing_stored_or_copied_holds_a_secret_or_the_home_folder() {
    let secret = format!("ghp_{}", noise(&mut Rng::with_seed(4), 36));
    let text = format!("{secret} in /home/ada/app");
    let mut input = input();
    input.git = Some(GitFacts {
        uncommitted: vec![secret.clone()],
        log: vec![commit("b", &text, MONDAY, true), commit("a", "Start", 0, true)],
        ..on(&secret).unwrap()
    });
    scan(&mut input, &report(&[("/home/ada/rules.md", 1), (&secret, 1)]));
    let [name, objective, next_step, blockers, assumptions, done, notes] =
        std::array::from_fn(|_| text.clone());
    let fields = NoteFields { name, objective, next_step, blockers, assumptions, done, notes };
    let saved = write(&input, None, &fields, Some(&[file(&secret, "1")]));
    assert_has(&saved.message, "replaced 2 pieces of text");
    store(&mut input, saved.note.clone());

    let texts = [
        saved.note.text,
        draft(&input, &[], Some("claude")),
        standup(&input).unwrap(),
        brief(&input, &[]).unwrap(),
    ];
    for text in texts {
        assert_has(&text, "[redacted]");
        assert_lacks(&text, &secret[4..]);
        assert_lacks(&text, "/home/ada");
    }
}

#[test]
fn the_user_sees_what_would_be_replaced_and_can_keep_it() {
    let mut input = input();
    let fields = NoteFields { next_step: "Open /home/feed/new with TOKEN=abc123".into(), ..named("Feed") };
    let found = replacements(&input, &fields);
    assert_eq!(found.iter().map(|found| &found.text).collect::<Vec<_>>(), ["/home/feed", "abc123"]);
    assert_eq!(found[0].description, "looks like a home folder, and becomes ~");

    let saved =
        save(&input, &SaveRequest { fields, kept: vec!["/home/feed".into()], ..SaveRequest::default() });
    assert_lacks(&saved.note.text, "abc123");
    let id = store(&mut input, saved.note);
    let stored = tasks(&input).tasks.remove(0).fields;
    assert_eq!(replacements(&input, &stored), [], "the user is not asked again");
    let edited = write(&input, Some(&id), &stored, None);
    store(&mut input, edited.note);
    for text in [draft(&input, &[], None), standup(&input).unwrap()] {
        assert_has(&text, "Open /home/feed/new with TOKEN=[redacted]");
    }
}

#[test]
fn redaction_never_joins_the_items_of_a_list() {
    let mut input = input();
    capture(&mut input, &NoteFields { blockers: "secret=abc123;db2".into(), ..named("Login") }, &[]);
    assert_has(&standup(&input).unwrap(), "- secret=[redacted]\n- db2\n");
}

#[test]
fn a_secret_that_an_earlier_version_stored_is_not_copied() {
    let mut input = input();
    capture(&mut input, &NoteFields { next_step: "STEP".into(), ..named("Login") }, &[]);
    input.stored[0].text = input.stored[0].text.replace("STEP", "GITHUB_TOKEN_CI=madeup12345678");
    for text in [draft(&input, &[], None), standup(&input).unwrap()] {
        assert_has(&text, "GITHUB_TOKEN_CI=[redacted]");
    }
}
