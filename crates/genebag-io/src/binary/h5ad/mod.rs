//! AnnData in HDF5, by anndata's "On-disk format", from its version 0.7 on.

mod array;
mod hdf5;
mod lzf;
mod matrix;
mod table;

use hdf5_reader::group::Group;

use self::hdf5::{damaged, guarded};
use super::cells::Allowance;
use super::handing_over::{as_lines, as_matrix};
use crate::error::Fault;
use crate::file::bytes::Bytes;
use crate::file::reader::{LineSource, Opening, Reader};
use crate::file::signature::is_hdf5;
use crate::format::name::Format;
use crate::hints::Hints;
use crate::holdings::Holdings;
use crate::object::matrix::{Container, Object};
use crate::orientation::Orientation;
use crate::parsed::Parsed;

pub(super) const READER: Reader = Reader { recognises: is_hdf5, read_matrix, open_lines };

/// Where one matrix is, with the table of its genes.
struct Layer {
    name: String,
    parent: Group,
    member: String,
    genes: Group,
}

fn read_matrix(bytes: Bytes, _: Opening<'_>, hints: &Hints<'_>) -> Result<(Format, Parsed), Fault> {
    let (object, holdings) = guarded(|| read_object(&open(bytes)?, hints))?;
    Ok((Format::H5ad, as_matrix(object, holdings, hints)?))
}

fn open_lines(bytes: Bytes, opening: Opening<'_>) -> Result<Box<dyn LineSource>, Fault> {
    let name = if opening.is_sheet { "obs" } else { "var" };
    let read = || table::read(&open(bytes)?.group(name).map_err(damaged)?, &Allowance::default());
    as_lines(guarded(read)?)
}

/// The root of the file.
fn open(bytes: Bytes) -> Result<Group, Fault> {
    let root = hdf5::open(bytes)?;
    let (groups, arrays) = root.member_names().map_err(damaged)?;
    let has_tables =
        |names: &[String]| ["obs", "var"].iter().all(|it| names.contains(&(*it).into()));
    if has_tables(&groups) {
        return Ok(root);
    }
    Err(Fault::new(if has_tables(&arrays) {
        "this h5ad file is from before anndata 0.7; read it with anndata and write it again"
    } else {
        "this is an HDF5 file but no AnnData, since it lacks `obs` and `var`; convert it to h5ad, \
         or export the matrix as text"
    }))
}

fn read_object(root: &Group, hints: &Hints<'_>) -> Result<(Object, Holdings), Fault> {
    let layers = layers(root).map_err(damaged)?;
    let names = layers.iter().map(|layer| layer.name.clone()).collect();
    let holdings = Holdings::choose("an AnnData", names, hints.assay).map_err(Fault::Setting)?;
    let (layer, allowance) = (&layers[holdings.taken], Allowance::default());

    let rows = table::read(&root.group("obs").map_err(damaged)?, &allowance)?;
    let columns = table::read(&layer.genes, &allowance)?;
    let values =
        matrix::read(&layer.parent, &layer.member, (rows.row_count(), columns.row_count()))?;
    let (container, usual) = (Container::Experiment, Orientation::SamplesInRows);
    Ok((Object { values, rows, columns, container, usual }, holdings))
}

/// `X`, the layers, and `raw`, which may have more genes.
fn layers(root: &Group) -> hdf5_reader::error::Result<Vec<Layer>> {
    let layer = |name: &str, parent: &Group, member: &str, owner: &Group| {
        let (name, parent, member) = (name.into(), parent.clone(), member.into());
        owner.group("var").map(|genes| Layer { name, parent, member, genes })
    };
    let ((groups, _), mut layers) = (root.member_names()?, Vec::new());
    if members(root)?.contains(&"X".into()) {
        layers.push(layer("X", root, "X", root)?);
    }
    if groups.contains(&"layers".into()) {
        let parent = root.group("layers")?;
        for name in members(&parent)? {
            layers.push(layer(&name, &parent, &name, root)?);
        }
    }
    if groups.contains(&"raw".into()) {
        let raw = root.group("raw")?;
        layers.push(layer("raw", &raw, "X", &raw)?);
    }
    Ok(layers)
}

fn members(group: &Group) -> hdf5_reader::error::Result<Vec<String>> {
    let (mut names, arrays) = group.member_names()?;
    names.extend(arrays);
    names.sort();
    Ok(names)
}
