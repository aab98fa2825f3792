//! The page of a packing puzzle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::chromium::{DESKTOP, PHONE, Screen, Tab};
use super::{Check, Desk, expect};

pub(super) const CHECKS: &[(&str, Check)] = &[
    ("a packing is turned, pulled apart, built and paged with a mouse", |desk| {
        by_hand(desk, DESKTOP)
    }),
    ("and with a finger on a phone", |desk| by_hand(desk, PHONE)),
    ("and with the keyboard alone", by_keyboard),
    ("thousands of solutions can be paged through", thousands),
    ("a burr slides apart and together again", burr),
    ("the pieces that stand out are those that are named, both ways", highlights),
    ("the Steinhaus cube is not mirrored", not_mirrored),
    ("names stay text", names),
];

/// Has the page note each label that it paints, with its place, frame by frame.
const WATCH: &str = "{
    const pen = document.querySelector('canvas').getContext('2d');
    const [paint, frame] = [pen.fillText, requestAnimationFrame];
    window.frames = [[]];
    pen.fillText = (text, ...rest) => {
        const {e, f} = pen.getTransform();
        if (text && text != 'front') frames.at(-1).push([text, Math.round(e), Math.round(f)]);
        paint.call(pen, text, ...rest);
    };
    window.requestAnimationFrame = draw => frame(now => {
        if (frames.at(-1).length) frames.push([]);
        draw(now);
    });
}";

type Labels = Vec<(String, i32, i32)>;

/// The labels of each frame that has been painted since the last time that this was asked.
fn frames(tab: &mut Tab) -> Result<Vec<Labels>> {
    tab.settle()?;
    Ok(serde_json::from_value(
        tab.eval("frames.splice(0, frames.length, []).filter(all => all.length)")?,
    )?)
}

/// The pieces that are on the stage, by their labels in order.
fn pieces(tab: &mut Tab) -> Result<String> {
    let mut labels: Vec<String> =
        frames(tab)?.pop().unwrap_or_default().into_iter().map(|(text, ..)| text).collect();
    labels.sort_unstable();
    labels.dedup();
    Ok(labels.concat())
}

fn picture(tab: &mut Tab) -> Result<Value> {
    tab.settle()?;
    tab.eval("document.querySelector('canvas').toDataURL()")
}

/// Fails unless an action changes the picture.
fn changes(tab: &mut Tab, what: &str, act: impl FnOnce(&mut Tab) -> Result<()>) -> Result<()> {
    let before = picture(tab)?;
    act(tab)?;
    ensure!(picture(tab)? != before, "{what} changed nothing");
    Ok(())
}

fn by_hand(desk: &mut Desk, screen: Screen) -> Result<()> {
    let tab = desk.open("pack solve soma --all", screen)?;
    tab.eval(WATCH)?;
    changes(tab, "dragging", |tab| tab.drag("canvas", 0.4, 0.6))?;
    ensure!(pieces(tab)?.is_empty() && !tab.is_shown("#controls")?, "a solution is shown unasked");
    tab.click("figure button")?;
    ensure!(pieces(tab)? == "V", "a piece is not shown alone");

    tab.click("#begin")?;
    for step in 1..=7 {
        expect(tab, "#status", &format!("Step {step} of 7"))?;
        ensure!(pieces(tab)?.len() == step, "step {step} does not have as many pieces");
        tab.click("#next")?;
    }
    let whole = picture(tab)?;
    changes(tab, "pulling apart", |tab| tab.drag("#spread", 0.02, 0.7))?;
    tab.drag("#spread", 0.7, 0.0)?;
    ensure!(picture(tab)? == whole, "the pieces do not go back together");
    expect(tab, "#total", "of 240")?;
    changes(tab, "paging", |tab| tab.click("#later"))?;
    tab.click("#earlier")?;
    ensure!(picture(tab)? == whole, "paging back does not give the first solution");
    frames(tab)?;
    tab.click("#hide")?;
    ensure!(pieces(tab)?.is_empty(), "the solution is not hidden again");
    Ok(())
}

fn by_keyboard(desk: &mut Desk) -> Result<()> {
    let tab = desk.open("pack solve soma --all", DESKTOP)?;
    changes(tab, "an arrow key", |tab| tab.press("Tab ArrowLeft"))?;
    tab.press("Tab Enter")?;
    expect(tab, "#status", "Step 7 of 7")?;
    tab.press("Enter ,")?;
    expect(tab, "#status", "Undoing step 6 of 7")?;
    tab.press(". .")?;
    changes(tab, "the slider's End key", |tab| tab.press("Tab Tab Tab End"))?;
    // No two of Soma's solutions look alike when they are pulled apart.
    tab.eval(WATCH)?;
    let mut seen = BTreeSet::new();
    for key in ["p"].into_iter().chain(["n"; 240]) {
        tab.press(key)?;
        seen.extend(frames(tab)?.pop());
    }
    ensure!(seen.len() == 240, "paging shows {} solutions", seen.len());
    Ok(())
}

fn thousands(desk: &mut Desk) -> Result<()> {
    let tab = desk.open("pack solve pentominoes-6x10 --all", PHONE)?;
    tab.eval(WATCH)?;
    tab.click("#reveal")?;
    expect(tab, "#total", "of 2,339")?;
    tab.eval(
        "document.querySelector('#number').focus(); document.querySelector('#number').select()",
    )?;
    changes(tab, "typing a number", |tab| tab.press("9 9 9 9 Enter"))?;
    ensure!(
        tab.eval("document.querySelector('#number').value")? == "2339",
        "the last is not the 2,339th"
    );
    ensure!(pieces(tab)? == "FILNPTUVWXYZ", "the last solution lacks a piece");
    // A page stays quick because a solution is only data until it is shown.
    let elements = tab.eval("document.querySelectorAll('*').length")?;
    ensure!(elements.as_u64() < Some(1000), "the page has {elements} elements");
    Ok(())
}

fn burr(desk: &mut Desk) -> Result<()> {
    let tab = desk.open("pack apart pack/knot.toml", DESKTOP)?;
    tab.eval(WATCH)?;
    tab.click("#reveal")?;
    expect(tab, "#status", "level 2")?;
    let (whole, start) = (picture(tab)?, frames(tab)?.pop().context("nothing is drawn")?);
    tab.click("#back")?;
    expect(tab, "#status", " by 1 ")?;
    let mut slid = frames(tab)?;
    slid.dedup();
    ensure!(
        slid.len() > 2 && !slid.ends_with(std::slice::from_ref(&start)),
        "the first move is not animated"
    );
    ensure!(
        slid.iter().all(|frame| frame.len() == start.len()),
        "a piece comes out at the first move"
    );
    tab.click("#undo")?;
    ensure!(["O", "C1", "C2"].contains(&&pieces(tab)?[..]), "it does not come apart");
    tab.click("#build")?;
    ensure!(picture(tab)? == whole, "it does not go back together");
    Ok(())
}

/// Has the page note, for the latest frame, each label with whether its ink is pale.
const WATCH_INK: &str = "{
    const pen = document.querySelector('canvas').getContext('2d');
    const [paint, frame] = [pen.fillText, requestAnimationFrame];
    let isNewFrame = true;
    pen.fillText = (text, ...rest) => {
        if (isNewFrame) [window.inks, isNewFrame] = [{}, false];
        if (text && text != 'front') inks[text] = parseFloat(pen.fillStyle.split(',')[3]) < 0.6;
        paint.call(pen, text, ...rest);
    };
    window.requestAnimationFrame = draw => frame(now => (isNewFrame = true, draw(now)));
}";

fn highlights(desk: &mut Desk) -> Result<()> {
    const STEPS: usize = 4;
    let tab = desk.open("pack apart pack/knot.toml", DESKTOP)?;
    tab.eval(WATCH_INK)?;
    tab.click("#reveal")?;
    let mut highlighted = 0;
    // The last step forwards is left out, since the whole puzzle has no pale piece.
    for button in [&["#back"; STEPS - 1][..], &["#next"; STEPS - 2]].concat() {
        tab.click(button)?;
        tab.settle()?;
        let sentence = tab.text("#status")?;
        let inks: BTreeMap<String, bool> = serde_json::from_value(tab.eval("inks")?)?;
        // What follows this names a piece only as a landmark.
        let action = sentence.split(", so that").next().unwrap_or_default();
        for (label, is_pale) in inks {
            let is_named = action.split([' ', ',', '.']).any(|word| word == label);
            ensure!(is_named != is_pale, "at `{sentence}`, that {label} is pale is {is_pale}");
            highlighted += usize::from(is_named);
        }
    }
    ensure!(highlighted >= STEPS - 1, "only {highlighted} pieces stood out");
    Ok(())
}

/// Seen from above, the labels round the top layer must go clockwise as they do in the solution.
fn not_mirrored(desk: &mut Desk) -> Result<()> {
    const CLOCKWISE: [[i32; 2]; 8] =
        [[0, 0], [1, 0], [2, 0], [2, 1], [2, 2], [1, 2], [0, 2], [0, 1]];
    let solution: Value = serde_json::from_str(&desk.run("pack solve steinhaus --json", None)?)?;
    let owner = |[x, y]: [i32; 2]| {
        let has = |piece: &&Value| {
            piece["cells"].as_array().is_some_and(|all| all.contains(&json!([x, y, 0])))
        };
        solution["pieces"].as_array()?.iter().find(has)?["name"].as_str()
    };
    let expected: String = CLOCKWISE.into_iter().filter_map(owner).collect();

    let tab = desk.open("pack solve steinhaus", DESKTOP)?;
    tab.eval(WATCH)?;
    tab.click("#reveal")?;
    tab.click("canvas")?;
    tab.press(&"ArrowDown ".repeat(8))?;
    // What is painted last at a place is what is seen there.
    let labels = frames(tab)?.pop().context("nothing is drawn")?;
    let seen: BTreeMap<[i32; 2], String> =
        labels.into_iter().map(|(text, x, y)| ([x, y], text)).collect();
    ensure!(seen.len() == 9, "{} squares are seen from above", seen.len());
    let centre = [0, 1].map(|axis| seen.keys().map(|at| f64::from(at[axis])).sum::<f64>() / 9.0);
    let from_centre = |at: &[i32; 2]| (f64::from(at[0]) - centre[0], f64::from(at[1]) - centre[1]);
    let mut ring: Vec<_> = seen
        .iter()
        .map(|(at, text)| (from_centre(at), &text[..]))
        .filter(|((x, y), _)| x.hypot(*y) > 5.0)
        .collect();
    ring.sort_by(|((ax, ay), _), ((bx, by), _)| ay.atan2(*ax).total_cmp(&by.atan2(*bx)));
    let twice = ring.iter().map(|(_, text)| *text).collect::<String>().repeat(2);
    let mirrored: String = expected.chars().rev().collect();
    ensure!(
        twice.contains(&expected) && !twice.contains(&mirrored),
        "{twice} is seen, and not {expected}"
    );
    Ok(())
}

fn names(desk: &mut Desk) -> Result<()> {
    const NAMES: [&str; 4] = ["<script>", "]]>", "</script><!--", "\"&amp;$&%"];
    let pieces = NAMES.map(|name| format!("[[piece]]\nname = '{name}'\nshape = '#'\n")).concat();
    let path = desk.folder.path().join("names.toml");
    fs::write(&path, format!("name = '</title><b>'\n[target]\nbox = [4, 1, 1]\n{pieces}"))?;
    let tab = desk.open(&format!("pack|solve|{}", path.display()), PHONE)?;
    ensure!(tab.eval("document.title")? == "</title><b>", "the title is not text");
    let headings =
        tab.eval("[...document.querySelectorAll('figcaption b')].map(it => it.textContent)")?;
    ensure!(headings == json!(NAMES), "the pieces are called {headings}");
    tab.click("#begin")?;
    let mut said = String::new();
    for _ in NAMES {
        said += &tab.text("#status")?;
        tab.click("#next")?;
    }
    ensure!(NAMES.iter().all(|name| said.contains(name)), "the steps say {said}");
    Ok(())
}
