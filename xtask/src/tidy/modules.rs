//! A crate's tree of modules, and the modules that each one names items of.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};
use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree, Visibility};

/// The segments of a path. A module's own begin below the crate's root.
pub(super) type Segments = Vec<String>;

/// More re-exports in a row than any real crate has. It ends a chase that goes round.
const MOST_REEXPORTS: usize = 16;

#[derive(Default)]
struct Module {
    defined: BTreeSet<String>,
    /// What each `use` brings in, by the name that it gets.
    imported: BTreeMap<String, Segments>,
    globs: Vec<Segments>,
    /// Every path in its code and in its private imports.
    mentioned: BTreeSet<Segments>,
}

/// The modules of a crate, but for its tests. Every feature counts as on.
#[derive(Default)]
pub(super) struct Modules(BTreeMap<Segments, Module>);

/// One module's use of something that another defines.
pub(super) struct Import {
    pub(super) from: Segments,
    pub(super) to: Segments,
    pub(super) name: String,
}

impl Modules {
    /// Reads the crate that has this `lib.rs` or `main.rs`.
    pub(super) fn read(root: &Path) -> Result<Self> {
        let mut modules = Self::default();
        modules.add(&[], &parse(root)?, root.parent().unwrap_or(root))?;
        Ok(modules)
    }

    pub(super) fn imports(&self) -> impl Iterator<Item = Import> {
        self.0.iter().flat_map(move |(from, module)| {
            module.mentioned.iter().filter_map(move |path| {
                let (to, name) = self.resolve(from, path, MOST_REEXPORTS)?;
                (to != *from).then(|| Import { from: from.clone(), to, name })
            })
        })
    }

    /// Adds a module, and its children, whose files are in `folder`.
    fn add(&mut self, place: &[String], items: &[Item], folder: &Path) -> Result<()> {
        let mut module = Module::default();
        for item in items {
            let Item::Mod(child) = item else {
                module.defined.extend(name_of(item));
                module.visit_item(item);
                continue;
            };
            if child.attrs.iter().any(is_for_tests) {
                continue;
            }
            let name = child.ident.to_string();
            let inner = folder.join(&name);
            let alone = inner.with_extension("rs");
            let items = match &child.content {
                Some((_, items)) => items,
                None if alone.exists() => &parse(&alone)?,
                None => &parse(&inner.join("mod.rs"))?,
            };
            self.add(&[place, &[name]].concat(), items, &inner)?;
        }
        self.0.insert(place.to_vec(), module);
        Ok(())
    }

    /// The module that defines what `path` means in the module `at`, and the name that it has there.
    /// It is `None` for a module, a local name, or an item of another crate.
    fn resolve(&self, at: &[String], path: &[String], hops: usize) -> Option<(Segments, String)> {
        let (first, rest) = path.split_first()?;
        let module = self.0.get(at)?;
        let child = [at, std::slice::from_ref(first)].concat();
        let through = |prefix: &[String], rest: &[String]| {
            self.resolve(at, &[prefix, rest].concat(), hops.checked_sub(1)?)
        };
        match first.as_str() {
            "crate" => self.resolve(&[], rest, hops),
            "self" => self.resolve(at, rest, hops),
            "super" => self.resolve(at.split_last()?.1, rest, hops),
            // A function may share its name with a module, but nothing follows it in a path.
            _ if !rest.is_empty() && self.0.contains_key(&child) => {
                self.resolve(&child, rest, hops)
            }
            _ if module.defined.contains(first) => Some((at.to_vec(), first.clone())),
            _ => match module.imported.get(first) {
                Some(origin) => through(origin, rest),
                None => (module.globs.iter().filter(|glob| self.is_own(at, glob)))
                    .find_map(|glob| through(glob, path)),
            },
        }
    }

    /// Whether a path plainly begins within the crate.
    fn is_own(&self, at: &[String], path: &[String]) -> bool {
        path.first().is_some_and(|first| {
            ["crate", "self", "super"].contains(&first.as_str())
                || self.0.contains_key(&[at, std::slice::from_ref(first)].concat())
        })
    }
}

impl Module {
    fn import(&mut self, tree: &UseTree, mut path: Segments, is_reexport: bool) {
        let (own, given) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(&step.tree, path, is_reexport);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|it| self.import(it, path.clone(), is_reexport));
            }
            UseTree::Glob(_) => return self.globs.push(path),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(renamed) => (&renamed.ident, Some(renamed.rename.to_string())),
        };
        path.extend((own != "self").then(|| own.to_string()));
        if !is_reexport {
            self.mentioned.insert(path.clone());
        }
        self.imported.extend(given.or(path.last().cloned()).map(|name| (name, path)));
    }

    /// A macro's arguments are not parsed, so any names that `::` joins are taken for a path.
    fn scan(&mut self, tokens: TokenStream) {
        let mut path = Segments::new();
        let mut colons = 0;
        for token in tokens {
            match token {
                TokenTree::Punct(mark) if mark.as_char() == ':' => {
                    colons += 1;
                    continue;
                }
                TokenTree::Ident(name) if colons == 2 => {
                    path.push(name.to_string());
                    self.mentioned.insert(path.clone());
                }
                TokenTree::Ident(name) => path = vec![name.to_string()],
                TokenTree::Group(group) => self.scan(group.stream()),
                _ => path.clear(),
            }
            colons = 0;
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import(&item.tree, Segments::new(), !matches!(item.vis, Visibility::Inherited));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mentioned.insert(path.segments.iter().map(|step| step.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.scan(call.tokens.clone());
    }

    /// `pub(super)` and attributes have paths that use nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_attribute(&mut self, _: &Attribute) {}
}

fn parse(file: &Path) -> Result<Vec<Item>> {
    let items = || anyhow::Ok(syn::parse_file(&std::fs::read_to_string(file)?)?.items);
    items().with_context(|| file.display().to_string())
}

fn is_for_tests(attribute: &Attribute) -> bool {
    attribute.path().is_ident("cfg")
        && attribute.parse_args::<syn::Ident>().is_ok_and(|condition| condition == "test")
}

fn name_of(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Macro(item) => item.ident.as_ref()?,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        Item::Union(item) => &item.ident,
        _ => return None,
    };
    Some(name.to_string())
}
