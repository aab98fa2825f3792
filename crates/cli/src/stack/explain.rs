//! `cubarium stack explain`.

use std::path::PathBuf;

use clap::Args;
use cubarium_render::{Align, Card, Figure, Section, Sheet, Swatch, Table, bold, wrapped};
use cubarium_stack::{Colour, Explanation, Face, Obstacle, Stacking, Subgraph, Tower};

use super::{Input, Need, draw, pictures};
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;

const GRAPH: &str = "\
    Draw a point for each colour. For each pair of opposite faces, join their colours by an edge \
    with the cube's number.";
const SUBGRAPH: &str = "\
    The front and the back of a tower take one edge from each cube, and at most two ends at any \
    colour: call that a subgraph. The right and the left take another, with none of the same \
    edges.";
const WALK: &str = "\
    Follow the arrows of each subgraph. Every cube shows the colour behind its arrow on the one \
    side, and the colour ahead on the opposite side, so no side gets a colour twice.";
const DIRECTIONS: [(&str, Face); 2] =
    [("front to back", Face::Front), ("right to left", Face::Right)];

#[derive(Debug, Args)]
pub(crate) struct ExplainArgs {
    #[command(flatten)]
    input: Input,
    /// Draw the graphs too: .svg to print, or .html for a browser
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

struct Proof<'a> {
    tower: &'a Tower,
    explanation: Explanation,
    swatches: Vec<Swatch>,
}

pub(super) fn run(args: &ExplainArgs, context: &Context) -> Result<Outcome, Failure> {
    let (source, tower) = args.input.load()?;
    let output = pictures::output(args.output.as_deref(), &tower)?;
    Need::to_solve_and_draw(&tower).with_pictures(output.is_some(), &tower).check(context)?;
    let proof = Proof {
        tower: &tower,
        explanation: tower.explain(context.job())?,
        swatches: draw::swatches(&tower),
    };
    if let Some(output) = output {
        output.save_sheet(&proof.sheet(&source.name), context)?;
    }
    context.emit(
        || proof.json(),
        || format!("{}\n\n{}", draw::heading(&source, &tower), proof.text(context.columns())),
    )?;
    Ok(Outcome::Done)
}

/// What a listed subgraph is called. Letters would be taken for colours, and numbers for cubes.
fn numeral(index: usize) -> String {
    const UNITS: [&str; 10] = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
    "X".repeat((index + 1) / 10) + UNITS[(index + 1) % 10]
}

/// Each cube's colours on a side and on the opposite one.
fn arrows(stacking: &Stacking, face: Face) -> Vec<[Colour; 2]> {
    stacking.cubes().iter().map(|cube| [cube[face], cube[face.opposite()]]).collect()
}

impl Proof<'_> {
    fn listed(&self) -> &[Subgraph] {
        self.explanation.subgraphs.as_deref().unwrap_or_default()
    }

    fn names(&self, pairs: &[[Colour; 2]]) -> Vec<[&str; 2]> {
        pairs.iter().map(|pair| pair.map(|colour| self.tower.name(colour))).collect()
    }

    /// Which of the listed subgraphs go together, and at which cube the others need the same edge.
    fn clashes(&self) -> Vec<String> {
        let all = self.listed();
        let line = |(index, own): (usize, &Subgraph)| {
            let others = all.iter().enumerate().skip(index).filter_map(|(at, other)| {
                let name = if at == index { "itself".to_owned() } else { numeral(at) };
                match own.clash(other, self.tower) {
                    None => Some(format!("goes with {name}")),
                    Some(_) if at == index => None,
                    Some(cube) => Some(format!("shares an edge of cube {} with {name}", cube + 1)),
                }
            });
            let others: Vec<String> = others.collect();
            (!others.is_empty()).then(|| format!("{} {}.", numeral(index), others.join(", and ")))
        };
        let count = match all.len() {
            0 => None,
            1 => Some("There is just one subgraph.".to_owned()),
            count => Some(format!("There are just {count} subgraphs.")),
        };
        count.into_iter().chain(all.iter().enumerate().filter_map(line)).collect()
    }

    fn failure(&self, obstacle: &Obstacle) -> String {
        format!("There is no solution: {obstacle}.")
    }

    fn json(&self) -> Json {
        let edges: Vec<_> = self.tower.opposite_faces().map(|pairs| self.names(&pairs)).collect();
        let listed = self
            .explanation
            .subgraphs
            .as_ref()
            .map(|all| all.iter().map(|one| self.names(one.pairs())).collect::<Vec<_>>());
        let json = Json::new()
            .with("solvable", self.explanation.outcome.is_ok())
            .with("edges", edges)
            .with("subgraphs", listed)
            .and(draw::colours_json(self.tower));
        match &self.explanation.outcome {
            Ok(stacking) => json.and(draw::rings_json(self.tower, stacking)),
            Err(obstacle) => json.with("reason", obstacle.to_string()),
        }
    }

    /// A subgraph as its paths and cycles, a line each, with each cube's number on its arrow.
    fn walks(&self, arrows: &[[Colour; 2]], columns: usize) -> String {
        let (mut leaving, mut is_reached) =
            (vec![None; self.swatches.len()], vec![false; self.swatches.len()]);
        for (cube, [from, to]) in arrows.iter().enumerate() {
            (leaving[from.index()], is_reached[to.index()]) = (Some((cube, to.index())), true);
        }
        let mut starts: Vec<usize> = arrows.iter().map(|[from, _]| from.index()).collect();
        starts.sort_by_key(|&colour| is_reached[colour]);
        let each = Swatch::common_width(&self.swatches) + arrows.len().to_string().len() + 3;
        let mut text = String::new();
        for mut here in starts {
            let mut links = Vec::new();
            let first = self.swatches[here].draw(0);
            while let Some((cube, next)) = leaving[here].take() {
                links.push(format!("─{}─▸{}", cube + 1, self.swatches[next].draw(0)));
                here = next;
            }
            let lines: Vec<String> =
                links.chunks((columns / each).max(2) - 1).map(<[String]>::concat).collect();
            text.extend(
                (!lines.is_empty()).then(|| format!("  {first}{}\n", lines.join("\n    "))),
            );
        }
        text
    }

    fn text(&self, columns: usize) -> String {
        let mut headings =
            vec!["cube".to_owned(), "edges".to_owned(), String::new(), String::new()];
        headings.extend((0..self.listed().len()).map(|index| format!("in {}", numeral(index))));
        let align = |heading: &str| if heading == "cube" { Align::Right } else { Align::Left };
        let mut table = Table::new(
            &headings.iter().map(|heading| (&heading[..], align(heading))).collect::<Vec<_>>(),
        );
        for (cube, pairs) in self.tower.opposite_faces().enumerate() {
            let chosen = self.listed().iter().map(|subgraph| subgraph.pairs()[cube]);
            let pairs: Vec<[Colour; 2]> = pairs.into_iter().chain(chosen).collect();
            table
                .row([(cube + 1).to_string()])
                .texts(self.names(&pairs).iter().map(|pair| pair.join("–")));
        }
        let paragraph = |text: &str| wrapped(text, columns);
        let mut text = format!("{}\n{}\n{table}\n", paragraph(GRAPH), paragraph(SUBGRAPH));
        text.extend(self.clashes().iter().map(|line| paragraph(line)));
        text += if self.listed().is_empty() { "" } else { "\n" };
        match &self.explanation.outcome {
            Err(obstacle) => text + &paragraph(&self.failure(obstacle)),
            Ok(stacking) => {
                text += &paragraph(WALK);
                for (index, (_, face)) in DIRECTIONS.into_iter().enumerate() {
                    let walks = self.walks(&arrows(stacking, face), columns);
                    text += &format!("\n{}\n{walks}", bold(&self.direction(stacking, index)));
                }
                format!("{text}\n{}", draw::table(self.tower, stacking))
            }
        }
    }

    /// What to call one of a solution's two subgraphs.
    fn direction(&self, stacking: &Stacking, index: usize) -> String {
        let (own, name) = (&stacking.subgraphs()[index], DIRECTIONS[index].0);
        let listed = self.listed().iter().position(|other| other == own);
        listed.map_or(format!("From {name}"), |at| format!("{}, from {name}", numeral(at)))
    }

    fn figure(
        &self,
        edges: impl IntoIterator<Item = ([Colour; 2], usize)>,
        is_directed: bool,
    ) -> Figure {
        let edges =
            edges.into_iter().map(|(pair, cube)| (pair.map(Colour::index), cube.to_string()));
        Figure::graph(&self.swatches, &edges.collect::<Vec<_>>(), is_directed)
    }

    fn sheet(&self, title: &str) -> Sheet {
        let edges = self
            .tower
            .opposite_faces()
            .zip(1..)
            .flat_map(|(pairs, cube)| pairs.map(|pair| (pair, cube)));
        let graph = Section::new(
            "The graph of opposite faces",
            [Card::new(self.figure(edges, false), "", "")],
        );
        let listed = self.listed().iter().enumerate().map(|(index, subgraph)| {
            Card::new(
                self.figure(subgraph.pairs().iter().copied().zip(1..), false),
                numeral(index),
                "",
            )
        });
        let subgraphs = Section::new("Its subgraphs", listed)
            .with_text(format!("{SUBGRAPH}\n{}", self.clashes().join(" ")));
        let end = match &self.explanation.outcome {
            Err(obstacle) => Section::new("What fails", []).with_text(self.failure(obstacle)),
            Ok(stacking) => {
                let walks = DIRECTIONS.iter().enumerate().map(|(index, &(_, face))| {
                    let figure = self.figure(arrows(stacking, face).into_iter().zip(1..), true);
                    Card::new(figure, self.direction(stacking, index), "")
                });
                let cards =
                    walks.chain(pictures::from_all_sides(self.tower, stacking, "The tower"));
                Section::new("The solution", cards).with_text(WALK).spoiler()
            }
        };
        Sheet::new(title, draw::summary(self.tower)).with([
            graph.with_text(GRAPH),
            subgraphs.spoiler(),
            end,
        ])
    }
}
