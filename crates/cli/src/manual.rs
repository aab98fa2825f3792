//! `cubarium completions` and `cubarium man`, both made from the definitions of the flags.

use std::path::PathBuf;

use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::Man;
use cubarium_api::output::{self, Written};
use cubarium_api::render::counted;
use serde_json::json;

use crate::context::Context;
use crate::failure::{Failure, Outcome};

#[derive(Debug, Args)]
pub(crate) struct CompletionsArgs {
    /// The shell to complete in
    #[arg(ignore_case = true)]
    shell: Shell,
}

#[derive(Debug, Args)]
pub(crate) struct ManArgs {
    /// Write a page for every command into this folder, such as ~/.local/share/man/man1
    folder: Option<PathBuf>,
}

pub(crate) fn completions(
    args: &CompletionsArgs,
    mut root: Command,
    context: &Context,
) -> Result<Outcome, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut root, "cubarium", &mut script);
    context.show_file(&String::from_utf8_lossy(&script), None::<&()>)
}

pub(crate) fn man(args: &ManArgs, root: Command, context: &Context) -> Result<Outcome, Failure> {
    let mut root = root.disable_help_subcommand(true);
    root.build();
    let Some(folder) = &args.folder else {
        let mut page = Vec::new();
        Man::new(root).render(&mut page)?;
        return context.show_file(&String::from_utf8_lossy(&page), None::<&()>);
    };
    output::make_folder(folder)?;
    let (mut waiting, mut pages) = (vec![root], 0);
    while let Some(command) = waiting.pop() {
        waiting.extend(command.get_subcommands().cloned());
        let page = Man::new(command);
        output::save(&folder.join(page.get_filename()), |file| page.render(file))?;
        pages += 1;
    }
    context.note(format!("wrote {} into {}", counted(pages, "page"), folder.display()));
    context.show(&Written::before(json!({ "pages": pages }), folder), String::new)
}
