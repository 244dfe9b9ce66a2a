//! No two source files import each other, directly or through a ring.
//!
//! A file imports the file that defines an item which it names, in a `use` or in a path in its code.
//! A `mod` line or a `pub use` is no import.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use stringphone_tests::in_repository;
use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree, Visibility};

/// A path such as `super::link::Link`, or a module's path from `crate`.
type Names = Vec<String>;

#[derive(Default)]
struct Module {
    file: PathBuf,
    /// The path behind each name that a `use` brings in.
    aliases: BTreeMap<String, Names>,
    paths: Vec<Names>,
}

/// Reads a crate's modules, starting from its root file.
#[derive(Default)]
struct Crate {
    source: PathBuf,
    modules: BTreeMap<Names, Module>,
    current: Names,
}

impl Crate {
    fn read(root: &Path) -> Self {
        let source = root.parent().unwrap().into();
        let mut read = Self { source, current: vec!["crate".into()], ..Self::default() };
        read.read_file(root);
        read
    }

    fn read_file(&mut self, file: &Path) {
        self.module().file = file.strip_prefix(&self.source).unwrap().into();
        self.visit_file(&syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap());
    }

    fn module(&mut self) -> &mut Module {
        self.modules.entry(self.current.clone()).or_default()
    }

    fn read_use(&mut self, tree: &UseTree, mut path: Names, is_import: bool) {
        let (name, alias) = match tree {
            UseTree::Path(tree) => {
                path.push(tree.ident.to_string());
                return self.read_use(&tree.tree, path, is_import);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.read_use(tree, path.clone(), is_import));
            }
            UseTree::Glob(_) => {
                let is_other_crate = path[0].starts_with("stringphone_");
                assert!(
                    is_import || is_other_crate,
                    "a glob re-export hides where items are defined: {path:?}"
                );
                path.push("*".into());
                return self.module().paths.push(path);
            }
            UseTree::Name(tree) => (&tree.ident, None),
            UseTree::Rename(tree) => (&tree.ident, Some(tree.rename.to_string())),
        };
        if name != "self" {
            path.push(name.to_string());
        }
        let alias = alias.unwrap_or_else(|| path.last().unwrap().clone());
        self.module().aliases.insert(alias, path.clone());
        self.module().paths.extend(is_import.then_some(path));
    }

    /// Finds the module that defines the item which `path` names in `module`. It gives `None` for
    /// a module itself, and for a first name that is neither a module nor an alias, such as `std`.
    fn resolve(&self, module: &Names, path: &[String], is_first: bool) -> Option<Names> {
        let (name, rest) = path.split_first()?;
        let child = [&module[..], std::slice::from_ref(name)].concat();
        match (name.as_str(), self.modules[module].aliases.get(name)) {
            ("crate", _) => self.resolve(&module[..1].to_vec(), rest, false),
            ("super", _) => self.resolve(&module[..module.len() - 1].to_vec(), rest, false),
            ("self", _) => self.resolve(module, rest, false),
            (_, alias)
                if self.modules.contains_key(&child) && (alias.is_none() || !rest.is_empty()) =>
            {
                self.resolve(&child, rest, false)
            }
            (_, Some(alias)) if alias[0] != *name => {
                self.resolve(module, &[alias, rest].concat(), true)
            }
            (_, Some(alias)) => {
                self.resolve(self.modules.get_key_value(&child)?.0, &alias[1..], false)
            }
            (_, None) => (!is_first).then(|| module.clone()),
        }
    }

    /// Gives the shortest ring through each file that is on one, as text.
    fn rings(&self) -> BTreeSet<String> {
        let mut imports = BTreeMap::<&Path, BTreeSet<&Path>>::new();
        for (name, module) in &self.modules {
            let targets = module.paths.iter().filter_map(|path| self.resolve(name, path, true));
            let files = targets.map(|target| self.modules[&target].file.as_path());
            imports
                .entry(&module.file)
                .or_default()
                .extend(files.filter(|file| *file != module.file));
        }
        let ring_through = |start: &Path| {
            let (mut trails, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
            while let Some(mut trail) = trails.pop_front() {
                let next = &imports[trail.last()?];
                if next.contains(start) {
                    let first = (0..trail.len()).min_by_key(|&index| trail[index])?;
                    trail.rotate_left(first);
                    trail.push(trail[0]);
                    let names: Vec<_> = trail.iter().map(|file| file.to_string_lossy()).collect();
                    return Some(names.join(" -> "));
                }
                let unseen = next.iter().filter(|file| seen.insert(**file));
                trails.extend(unseen.map(|file| [&trail[..], &[file]].concat()));
            }
            None
        };
        imports.keys().filter_map(|file| ring_through(file)).collect()
    }
}

impl Visit<'_> for Crate {
    fn visit_item_mod(&mut self, item: &ItemMod) {
        let outer_file = self.module().file.clone();
        self.current.push(item.ident.to_string());
        if item.content.is_some() {
            self.module().file = outer_file;
            visit::visit_item_mod(self, item);
        } else {
            let stem = self.source.join(self.current[1..].join("/"));
            let flat = stem.with_extension("rs");
            self.read_file(&if flat.exists() { flat } else { stem.join("mod.rs") });
        }
        self.current.pop();
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.read_use(&item.tree, Vec::new(), matches!(item.vis, Visibility::Inherited));
    }

    /// An exported macro is named from the crate's root, wherever it is defined.
    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        if let Some(name) = item.ident.as_ref().map(ToString::to_string) {
            let path = [&self.current[..], std::slice::from_ref(&name)].concat();
            self.modules.entry(path[..1].into()).or_default().aliases.insert(name, path);
        }
        visit::visit_item_macro(self, item);
    }

    /// The path in `pub(super)` names no item.
    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.module().paths.push(path.segments.iter().map(|each| each.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    /// A macro's body, such as that of `html!`, is not parsed, so paths are picked from its tokens.
    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        let (mut path, mut colons) = (Vec::new(), 0);
        for token in tokens.clone() {
            match &token {
                TokenTree::Ident(name) if colons == 2 => path.push(name.to_string()),
                TokenTree::Ident(name) => {
                    self.module().paths.push(std::mem::replace(&mut path, vec![name.to_string()]));
                }
                TokenTree::Group(group) => self.visit_token_stream(&group.stream()),
                TokenTree::Punct(_) | TokenTree::Literal(_) => {}
            }
            colons = if token.to_string() == ":" { colons + 1 } else { 0 };
        }
        self.module().paths.push(path);
    }
}

#[test]
fn no_files_import_each_other() {
    let mut report = String::new();
    for root in ["shared/src/lib.rs", "relay/src/lib.rs", "frontend/src/lib.rs"] {
        let rings = Crate::read(&in_repository(root)).rings();
        report.extend(rings.iter().map(|ring| format!("{root}: {ring}\n")));
    }
    assert!(report.is_empty(), "these files import each other:\n{report}");
}

#[test]
fn a_ring_is_found_through_re_exports_inline_paths_and_macros() {
    let rings_with = |last_file: &str| {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("b")).unwrap();
        for (name, text) in [
            ("lib.rs", "mod a; mod b; mod c; pub use a::A;"),
            ("a.rs", "use crate::b::{self, Renamed}; pub struct A(Renamed);"),
            ("b/mod.rs", "mod inner; pub use inner::B as Renamed;"),
            ("b/inner.rs", "pub struct B(super::super::c::C);"),
            ("c.rs", last_file),
        ] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Vec::from_iter(Crate::read(&folder.path().join("lib.rs")).rings())
    };
    assert_eq!(rings_with("pub struct C; pub use crate::A;"), [""; 0]);
    for closing in [
        "use crate::A;",
        "fn f(_: crate::a::A) {}",
        "use super::a; fn f(_: a::A) {}",
        "pub use crate::A; fn f(_: A) {}",
        "fn f() { html! { <p>{ crate::A::name() }</p> } }",
    ] {
        assert_eq!(rings_with(closing), ["a.rs -> b/inner.rs -> c.rs -> a.rs"], "{closing}");
    }
}

/// Gives each import by a file under one folder of an item that is defined under another.
fn imports_between(
    root: &str,
    is_importer: impl Fn(&Path) -> bool,
    is_imported: impl Fn(&Path) -> bool,
) -> Vec<String> {
    let read = Crate::read(&in_repository(root));
    let importers: Vec<_> =
        read.modules.iter().filter(|(_, module)| is_importer(&module.file)).collect();
    assert!(!importers.is_empty());
    let mut found = Vec::new();
    for (name, module) in importers {
        let targets = module.paths.iter().filter_map(|path| read.resolve(name, path, true));
        let files =
            targets.map(|target| &read.modules[&target].file).filter(|file| is_imported(file));
        found.extend(files.map(|file| format!("{} -> {}", module.file.display(), file.display())));
    }
    found
}

#[test]
fn the_framework_imports_no_stock_game_and_the_terminal_and_the_server_import_nothing_of_each_other()
 {
    let under = |folder: &'static str| move |file: &Path| file.starts_with(folder);
    let mut found = imports_between("relay/src/lib.rs", under("terminal"), under("serve"));
    found.extend(imports_between("relay/src/lib.rs", under("serve"), under("terminal")));
    for root in ["shared/src/lib.rs", "frontend/src/lib.rs"] {
        let is_framework = |file: &Path| {
            !under("games/stock")(file) && !under("tests")(file) && !file.ends_with("tests.rs")
        };
        found.extend(imports_between(root, is_framework, under("games/stock")));
    }
    assert_eq!(found, [""; 0]);
}
