//! The arguments of one call, and the command line that they come to.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use clap::{Arg, Parser};
use genebag_core::quoted;
use genebag_io::{Frame, Held, Holdings, Object, Wish};
use genebag_pipeline::Model;

use super::arguments::{self, is_switch, name_of, placeholder, repeats};
use super::failure::{self, Failure, UnknownArgument};
use crate::args::Cli;
use crate::commands::Files;

/// A call that is being put together. Nothing is checked until it starts.
#[derive(Debug, Default)]
pub struct Request {
    pub(super) command: String,
    pub(super) held: Held,
    /// A model's text, or a folder of results to write.
    pub(super) files: Files,
    /// The paths of the model and the matrices, in the command's order.
    pub(super) inputs: Vec<PathBuf>,
    pub(super) out: Option<PathBuf>,
    arguments: Vec<(String, Argument)>,
    /// What the object holds whose matrix comes next.
    holdings: Option<Holdings>,
}

#[derive(Debug)]
enum Argument {
    One(OsString),
    Vector { ids: Option<Vec<String>>, cells: Vec<String> },
    Table(Frame),
}

impl Request {
    /// For one of the commands that [`Reply`](super::Reply) lists.
    pub fn new(command: &str) -> Self {
        Self { command: command.into(), ..Self::default() }
    }

    /// Adds the path of a model or a matrix.
    pub fn input(&mut self, path: PathBuf) {
        self.inputs.push(path);
    }

    /// Adds a matrix. Its name is that of its cohort.
    pub fn matrix(&mut self, name: &str, matrix: Object) {
        self.inputs.push(self.held.add_matrix(name, matrix, self.holdings.take()));
    }

    /// Which of the matrices of the next object to add. The argument `assay` and any model have to
    /// be added before.
    ///
    /// # Errors
    /// If there is no such matrix.
    pub fn assay(&mut self, names: &[String]) -> Result<usize, Failure> {
        let asked = self.arguments.iter().find_map(|(name, argument)| match argument {
            Argument::One(value) if name == "assay" => value.to_str(),
            _ => None,
        });
        let model = self.files.values().next().filter(|_| asked.is_none() && names.len() > 1);
        let model = model.and_then(|text| Model::from_ron(str::from_utf8(text).ok()?).ok());
        let of_model = model.as_ref().and_then(|model| model.provenance().assay.as_deref());
        let holdings = Holdings::choose("an experiment", names.to_vec(), Wish { asked, of_model });
        Ok(self.holdings.insert(holdings.map_err(Failure::other)?).taken)
    }

    /// Adds a file of an earlier reply, such as `model.ron`.
    pub fn file(&mut self, name: &str, bytes: Vec<u8>) {
        self.files.insert(name.into(), bytes);
    }

    /// Adds an argument with one value, in the command's words. A switch takes `true` or `false`.
    pub fn one(&mut self, name: &str, value: OsString) {
        match name {
            "out" => self.out = Some(value.into()),
            _ => self.arguments.push((name.into(), Argument::One(value))),
        }
    }

    /// Adds an argument with several values, or with one for each sample or gene.
    pub fn vector(&mut self, name: &str, ids: Option<Vec<String>>, cells: Vec<String>) {
        self.arguments.push((name.into(), Argument::Vector { ids, cells }));
    }

    /// Adds a data frame in place of a file.
    pub fn table(&mut self, name: &str, table: Frame) {
        self.arguments.push((name.into(), Argument::Table(table)));
    }

    /// The command's own parser reads the arguments, as those of the command `name`.
    pub(super) fn parse(&mut self, name: &str) -> anyhow::Result<Cli> {
        let command = arguments::command(name);
        let mut line: Vec<OsString> = vec!["genebag".into(), name.into()];
        for (name, argument) in std::mem::take(&mut self.arguments) {
            let flag =
                find(&command, if holds_labels(&name, &argument) { "label" } else { &name })?;
            for value in self.values(flag, argument)? {
                line.extend(word(flag, value)?);
            }
        }
        // Where the command must write its result, a call may just return it.
        let needs_out = find(&command, "out").is_ok_and(Arg::is_required_set);
        if let Some(path) =
            self.out.clone().or_else(|| needs_out.then(|| self.held.path_for("out")))
        {
            line.extend(word(find(&command, "out")?, path.into())?);
        }
        line.push("--".into());
        if !self.files.is_empty() {
            line.push(self.held.path_for("model").into());
        }
        line.extend(self.inputs.iter().map(OsString::from));
        Cli::try_parse_from(line).map_err(|error| failure::of_parser(&error))
    }

    fn values(&mut self, flag: &Arg, argument: Argument) -> anyhow::Result<Vec<OsString>> {
        let (name, long) = (name_of(flag), flag.get_long().unwrap_or_default());
        let (ids, cells) = match argument {
            Argument::One(value) => return Ok(vec![value]),
            Argument::Table(table) => {
                ensure!(placeholder(flag) == "FILE", "--{long} does not take a data frame");
                return Ok(vec![self.held.add_table(&name, table).into()]);
            }
            Argument::Vector { ids, cells } => (ids, cells),
        };
        Ok(match placeholder(flag) {
            "COLUMN" if !repeats(flag) => {
                self.held.add_column(&name, ids, cells);
                vec![name.into()]
            }
            "FILE" if !are_files(&cells) => {
                let genes = Frame { ids: None, columns: vec![("gene".into(), cells)] };
                vec![self.held.add_table(&name, genes).into()]
            }
            _ if repeats(flag) => cells.into_iter().map(OsString::from).collect(),
            _ => vec![cells.join(",").into()],
        })
    }
}

fn find<'c>(command: &'c clap::Command, name: &str) -> Result<&'c Arg, UnknownArgument> {
    arguments::flags(command).find(|flag| name_of(flag) == name).ok_or_else(|| {
        let names = Vec::from_iter(arguments::flags(command).map(name_of)).join(", ");
        let (name, command) = (quoted(name), command.get_name());
        UnknownArgument(format!("{command} has no argument {name}; it has {names}"))
    })
}

/// A vector in place of a sheet does.
fn holds_labels(name: &str, argument: &Argument) -> bool {
    name == "samples" && matches!(argument, Argument::Vector { cells, .. } if !are_files(cells))
}

fn are_files(cells: &[String]) -> bool {
    !cells.is_empty() && cells.iter().all(|cell| Path::new(cell).is_file())
}

/// A switch that is off gives no word.
fn word(flag: &Arg, value: OsString) -> anyhow::Result<Option<OsString>> {
    let mut word = OsString::from(format!("--{}", flag.get_long().unwrap_or_default()));
    if !is_switch(flag) {
        word.extend(["=".into(), value]);
        return Ok(Some(word));
    }
    match value.to_string_lossy().to_lowercase().as_str() {
        "true" => Ok(Some(word)),
        "false" => Ok(None),
        other => bail!("{} is true or false, and not {}", name_of(flag), quoted(other)),
    }
}
