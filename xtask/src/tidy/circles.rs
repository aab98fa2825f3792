//! No modules of a crate import from each other in a circle.
//!
//! A module imports from the one that *defines* an item that it names, whatever re-exports lie
//! between. To re-export is not to import. Tests do not count, and a method call names no module.
//!
//! Siblings are compared, each together with all that is below it, so two folders cannot need each
//! other through different files. A parent's own items count as one more sibling of its children: it
//! may use a child, or be used by it, but not both.

use std::collections::{BTreeMap, BTreeSet};

use super::modules::{Import, Modules, Segments};

/// For each module, the siblings that it imports from, and the names that it takes.
type Graph = BTreeMap<Segments, BTreeMap<Segments, BTreeSet<String>>>;

/// Describes each largest set of modules that all reach each other, with the imports among them.
pub(super) fn circles(modules: &Modules) -> Vec<String> {
    let mut graph = Graph::new();
    for Import { mut from, mut to, name } in modules.imports() {
        let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
        from.truncate(shared + 1);
        to.truncate(shared + 1);
        // The parent's own items get a place beside its children.
        for place in [&mut from, &mut to].into_iter().filter(|place| place.len() == shared) {
            place.push("self".to_owned());
        }
        graph.entry(from).or_default().entry(to).or_default().insert(name);
    }
    let reach: BTreeMap<_, _> = graph.keys().map(|from| (from, reached(&graph, from))).collect();
    let circle_of = |from: &Segments| -> BTreeSet<&Segments> {
        let leads_back = |to: &&Segments| reach.get(to).is_some_and(|far| far.contains(from));
        reach[from].iter().copied().filter(leads_back).collect()
    };
    let circles: BTreeSet<_> = graph.keys().map(circle_of).filter(|it| !it.is_empty()).collect();
    circles.iter().map(|circle| describe(&graph, circle)).collect()
}

/// The modules that one or more imports lead to.
fn reached<'g>(graph: &'g Graph, start: &'g Segments) -> BTreeSet<&'g Segments> {
    let mut found = BTreeSet::new();
    let mut waiting = vec![start];
    while let Some(from) = waiting.pop() {
        let next = graph.get(from).into_iter().flat_map(BTreeMap::keys);
        waiting.extend(next.filter(|&to| found.insert(to)));
    }
    found
}

fn describe(graph: &Graph, circle: &BTreeSet<&Segments>) -> String {
    let mut lines = Vec::new();
    for &from in circle {
        for (to, names) in graph[from].iter().filter(|(to, _)| circle.contains(to)) {
            let names = Vec::from_iter(names.iter().map(String::as_str)).join(", ");
            lines.push(format!("  {} takes {names} from {}", from.join("::"), to.join("::")));
        }
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn check(files: &[(&str, &str)]) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        circles(&Modules::read(&folder.path().join("lib.rs")).unwrap())
    }

    #[test]
    fn a_circle_is_seen_through_reexports_in_any_kind_of_path() {
        let with = |inner: &str| {
            check(&[
                ("lib.rs", "mod a; mod b; pub use a::*; pub use b::Renamed;"),
                ("a.rs", "use crate::{Renamed}; pub struct A(Renamed);"),
                ("b/mod.rs", "mod inner; pub use self::inner::B as Renamed;"),
                ("b/inner.rs", &format!("pub struct B; {inner}")),
            ])
        };
        for inner in [
            "use crate::A;",
            "fn f(_: Vec<super::super::a::A>) {}",
            "use crate::a::{self}; fn f() { a::A::new(); }",
            "fn f() { assert!(crate::A::is_good()); }",
        ] {
            assert_eq!(with(inner), ["  a takes B from b\n  b takes A from a"], "{inner}");
        }
        for inner in ["", "use other::A;", "#[cfg(test)] mod tests { use crate::A; }"] {
            assert_eq!(with(inner), [""; 0], "{inner}");
        }
    }

    #[test]
    fn a_parent_uses_a_child_or_is_used_by_it() {
        let count = |parent: &str, child: &str| {
            let text = format!("mod p {{ struct P; {parent} mod c {{ pub struct C; {child} }} }}");
            check(&[("lib.rs", &text)]).len()
        };
        assert_eq!(count("use c::C;", ""), 0);
        assert_eq!(count("pub use c::C;", "use super::P;"), 0);
        assert_eq!(count("pub use c::C; fn f(_: C) {}", "use super::P;"), 1);
    }

    #[test]
    fn two_folders_cannot_need_each_other_through_different_files() {
        let text = "mod a { mod x { use crate::b::x::X; } pub mod y { pub struct Y; } }
                    mod b { pub mod x { pub struct X; } mod y { use crate::a::y::Y; } }";
        assert_eq!(check(&[("lib.rs", text)]).len(), 1);
    }
}
