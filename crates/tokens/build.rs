//! Lays out the token counter's tables, so that counting starts without decompressing or indexing.

use std::path::PathBuf;
use std::{env, fs, io};

use regex_syntax::hir::{Class as HirClass, HirKind};

#[path = "src/layout.rs"]
mod layout;
#[path = "src/packing.rs"]
mod packing;

use layout::class;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=src/layout.rs");
    println!("cargo::rerun-if-changed=src/packing.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let packed = packing::pack(&tokens());
    // Native builds pack and unpack as the wasm does, so that every test of the counter covers the packing.
    let vocabulary = packing::unpack(&packed);
    assert!(vocabulary.len() < layout::OFFSET_MASK as usize, "offsets must fit a slot");
    let CharacterClasses { pages, classes } = character_classes();
    fs::write(out.join("index.bin"), layout::index(&vocabulary).as_flattened())?;
    fs::write(out.join("vocabulary.bin"), vocabulary)?;
    fs::write(out.join("packed.bin"), packed)?;
    fs::write(out.join("pages.bin"), pages)?;
    fs::write(out.join("classes.bin"), classes)
}

fn tokens() -> Vec<Vec<u8>> {
    let encoding = tiktoken::get_encoding("o200k_base").expect("its feature is on");
    let tokens: Vec<_> = (0..layout::RANKS as u32).map(|rank| encoding.decode(&[rank])).collect();
    assert!(tokens.iter().all(|token| (1..=layout::LONGEST_TOKEN).contains(&token.len())));
    tokens
}

/// The class of every code point, in pages of 256 code points. Equal pages are kept once.
struct CharacterClasses {
    /// For each page of Unicode, its number among the distinct pages.
    pages: Vec<u8>,
    /// The distinct pages, one after another.
    classes: Vec<u8>,
}

fn character_classes() -> CharacterClasses {
    let mut all = vec![class::SYMBOL; char::MAX as usize + 1];
    for (pattern, class) in [
        (r"[\p{Lu}\p{Lt}]", class::UPPER),
        (r"\p{Ll}", class::LOWER),
        (r"[\p{Lm}\p{Lo}]", class::UPPER | class::LOWER),
        (r"\p{M}", class::UPPER | class::LOWER | class::SYMBOL),
        (r"\p{N}", class::NUMBER),
        (r"\s", class::SPACE),
        (r"[\r\n]", class::SPACE | class::NEWLINE),
    ] {
        let parsed = regex_syntax::parse(pattern).expect("a valid pattern");
        let HirKind::Class(HirClass::Unicode(set)) = parsed.kind() else {
            unreachable!("{pattern} is a class");
        };
        for range in set.ranges() {
            all[range.start() as usize..=range.end() as usize].fill(class);
        }
    }
    let mut distinct: Vec<&[u8]> = Vec::new();
    let mut pages = Vec::new();
    for page in all.chunks(256) {
        let number = distinct.iter().position(|known| *known == page).unwrap_or(distinct.len());
        if number == distinct.len() {
            distinct.push(page);
        }
        pages.push(u8::try_from(number).expect("at most 256 distinct pages"));
    }
    CharacterClasses { pages, classes: distinct.concat() }
}
