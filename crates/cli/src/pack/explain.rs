//! `cubarium pack explain`.

use cubarium_pack::{Explanation, Order, PieceReport, Placement, Pose, Strategy, Work};
use cubarium_render::{Align, Table, approximately, bold, printable, with_commas};

use super::cases::Case;
use super::draw;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::report::counted;

/// A piece's poses are drawn if it has at most this many.
const MOST_POSES_DRAWN: usize = 3;

pub(super) fn run(case: &Case, context: &Context) -> Result<Outcome, Failure> {
    let explanation = case.packer(&Strategy::Auto, context)?.explain()?;
    let report = Report { case, explanation: &explanation, columns: context.columns() };
    context.emit(
        || report.json(),
        || [case.heading(), report.placements(), report.orders(), report.poses()].concat(),
    )?;
    Ok(Outcome::Done)
}

struct Report<'a> {
    case: &'a Case,
    explanation: &'a Explanation,
    columns: usize,
}

impl Report<'_> {
    fn name(&self, piece: usize) -> &str {
        &self.case.puzzle.pieces[piece].name
    }

    fn json(&self) -> Json {
        let Explanation { rotations, reflections, solutions, pieces, orders, .. } =
            self.explanation;
        let pose = |pose: &Pose| {
            Json::new()
                .with("cells", draw::cells(&pose.cells))
                .with("where", pose.situation.to_string())
                .with("packings", pose.packings)
                .with("solutions", pose.solutions)
        };
        let piece = |report: &PieceReport| {
            let poses = report
                .poses
                .as_ref()
                .map(|poses| Json::new().list("poses", poses.iter().map(pose)));
            (Json::new()
                .with("name", self.name(report.piece))
                .with("placements", report.placements))
            .with("up_to_symmetry", report.distinct)
            .with("in_a_corner", report.in_a_corner)
            .and(poses)
        };
        let order = |order: &Order| {
            let json = Json::new().with("strategy", label(order)).with(
                "order",
                order.pieces.iter().map(|&piece| self.name(piece)).collect::<Vec<&str>>(),
            );
            json.raw("partial_packings", format!("{:.0}", order.work.value()))
                .with("exact", matches!(order.work, Work::Exactly(_)))
        };
        (Json::new()
            .with("rotations", rotations)
            .with("reflections", reflections)
            .with("solutions", solutions))
        .list("pieces", pieces.iter().map(piece))
        .list("orders", orders.iter().map(order))
        .and(self.case.json())
    }

    fn placements(&self) -> String {
        let Explanation { rotations, reflections, solutions, pieces, .. } = self.explanation;
        let headings =
            ["piece", "cells", "placements", "up to symmetry", "in a corner", "in solutions"];
        let shown = &headings[..if solutions.is_some() { 6 } else { 5 }];
        let mut table = Table::new(
            &shown
                .iter()
                .map(|&heading| {
                    (heading, if heading == "piece" { Align::Left } else { Align::Right })
                })
                .collect::<Vec<_>>(),
        );
        for report in pieces {
            let numbers = [
                self.case.puzzle.pieces[report.piece].shape.len(),
                report.placements,
                report.distinct,
                report.in_a_corner,
            ];
            table.row([self.name(report.piece)]).texts(
                numbers.into_iter().chain(report.poses.as_ref().map(Vec::len)).map(with_commas),
            );
        }
        let found = solutions
            .map_or("There are too many solutions to go through here".to_owned(), |count| {
                format!("It has {}", counted(count, "solution"))
            });
        let symmetry = match (rotations - 1, reflections) {
            (0, 0) => "The space to fill has no symmetry that the pieces can use".to_owned(),
            (_, 0) => format!("The space to fill looks the same in {} turned ways", rotations),
            _ => format!(
                "The space to fill looks the same in {} ways, {reflections} of them mirrored",
                rotations + reflections
            ),
        };
        format!(
            "{found}. {symmetry}.\n\n{table}\nAfter \"placements\", each column counts up to symmetry. \"In a corner\" means covering a corner\n\
             and stranding no cell.\n"
        )
    }

    fn orders(&self) -> String {
        let Some(best) = self.explanation.orders.last() else { return String::new() };
        let mut table = Table::new(&[
            ("strategy", Align::Left),
            ("order", Align::Left),
            ("partial packings", Align::Right),
        ]);
        let names = |order: &Order| {
            order.pieces.iter().map(|&piece| self.name(piece)).collect::<Vec<&str>>().join("-")
        };
        for order in &self.explanation.orders {
            let work = match order.work {
                Work::Exactly(count) => with_commas(count),
                Work::About(count) => format!("about {}", approximately(count)),
            };
            table.row([label(order), names(order), work]);
        }
        let first = self
            .explanation
            .pieces
            .iter()
            .find(|report| best.pieces.first() == Some(&report.piece));
        let saving = first.filter(|first| first.distinct < first.placements).map(|first| {
            let left = approximately(best.work.value() * first.distinct as f64 / first.placements as f64);
            let name = printable(self.name(first.piece));
            format!("By symmetry, {name} needs only {} of its {} placements, which leaves about {left} of those.\n", first.distinct, first.placements)
        });
        format!(
            "\n{}\nThe work of an order is the number of partial packings that it meets, with no use of symmetry.\n\n{table}\n\
             Place the pieces in the order {}.\n{}",
            bold("Order"),
            printable(&names(best)),
            saving.unwrap_or_default()
        )
    }

    /// Where the pieces lie that one would start with, and the most confined one, if that is in few ways.
    fn poses(&self) -> String {
        let ways = |report: &PieceReport| report.poses.as_ref().map_or(0, Vec::len);
        let is_confined = |report: &&PieceReport| {
            (1..=MOST_POSES_DRAWN).contains(&ways(report))
                && self.case.puzzle.pieces[report.piece].count == (1..=1)
        };
        let leading =
            self.explanation.orders.iter().filter(|order| {
                matches!(order.strategy, Strategy::HardestFirst | Strategy::Order(_))
            });
        let firsts: Vec<usize> =
            leading.filter_map(|order| order.pieces.first().copied()).collect();
        let mut confined: Vec<&PieceReport> =
            self.explanation.pieces.iter().filter(is_confined).collect();
        confined.sort_by_key(|report| {
            (
                ways(report),
                firsts.iter().position(|&first| first == report.piece).unwrap_or(usize::MAX),
            )
        });
        let shown = confined
            .iter()
            .enumerate()
            .filter(|(rank, report)| *rank == 0 || firsts.contains(&report.piece));
        shown.map(|(_, report)| self.poses_of(report)).collect()
    }

    fn poses_of(&self, report: &PieceReport) -> String {
        let (name, poses) = (self.name(report.piece), report.poses.as_deref().unwrap_or_default());
        let mut text = format!("\n{}\n", bold(&format!("Where {name} lies")));
        let (packings, solutions) = poses.iter().fold((0, 0), |(packings, solutions), pose| {
            (packings + pose.packings, solutions + pose.solutions)
        });
        text += &match poses {
            [_] => format!(
                "In every solution it lies like this, up to symmetry. Hold it there, and there are {}.\n",
                counted(packings, "packing")
            ),
            _ => format!(
                "Hold it to one placement of each kind, and there are {}, which make {}.\n",
                counted(packings, "packing"),
                counted(solutions, "solution")
            ),
        };
        for pose in poses {
            let alike = match pose.packings {
                packings if packings == pose.solutions => String::new(),
                packings if packings == 2 * pose.solutions => format!(
                    " in {}",
                    counted(
                        pose.solutions,
                        if self.explanation.reflections > 0 { "mirror pair" } else { "pair" }
                    )
                ),
                _ => format!(", {} up to symmetry", with_commas(pose.solutions)),
            };
            let held = [&self.case.puzzle.placed[..], &[Placement::new(name, pose.cells.clone())]]
                .concat();
            let cells: Vec<String> = pose.cells.cells().map(|cell| cell.to_string()).collect();
            let drawing = draw::in_target(&self.case.puzzle, &held, draw::to_fill, self.columns);
            text += &format!(
                "\n{}{alike}: {}\n{drawing} --place {}={}\n",
                counted(pose.packings, "packing"),
                pose.situation,
                printable(name),
                cells.join("/")
            );
        }
        text
    }
}

fn label(order: &Order) -> String {
    if matches!(order.strategy, Strategy::Order(_)) {
        "best".to_owned()
    } else {
        order.strategy.to_string()
    }
}
