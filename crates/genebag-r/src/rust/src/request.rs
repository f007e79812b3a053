//! The arguments of a call.

use std::mem::take;

use genebag::binding::{self, Frame, Language, Object, Orientation};
use savvy::{Error, ListSexp, RawSexp, RealSexp, Sexp, StringSexp, savvy};

use crate::call::NativeCall;

#[savvy]
pub(crate) struct NativeValues {
    values: binding::Values,
    height: usize,
    is_by_column: bool,
}

#[savvy]
impl NativeValues {
    fn new(rows: i32, columns: i32, is_by_column: bool) -> savvy::Result<Self> {
        let (height, width) = (rows.try_into()?, columns.try_into()?);
        let values = binding::Values::zeros((height, width), is_by_column)?;
        Ok(Self { values, height, is_by_column })
    }

    // Whole columns, the first of which has the number `first`.
    fn put(&mut self, first: i32, block: RealSexp) -> savvy::Result<()> {
        let left = usize::try_from(first - 1)?;
        for (column, numbers) in (left..).zip(block.as_slice().chunks(self.height.max(1))) {
            let numbers = numbers.iter().copied();
            if self.is_by_column {
                self.values.put(column, 0, numbers);
            } else {
                numbers
                    .enumerate()
                    .for_each(|(row, it)| self.values.put(row, column, [it].into_iter()));
            }
        }
        Ok(())
    }
}

#[savvy]
pub(crate) struct NativeRequest(binding::Request);

#[savvy]
impl NativeRequest {
    fn new(command: &str) -> Self {
        Self(binding::Request::new(command))
    }

    fn input(&mut self, path: &str) -> savvy::Result<()> {
        self.0.input(path.into());
        Ok(())
    }

    fn matrix(
        &mut self,
        name: &str,
        container: &str,
        values: &mut NativeValues,
        rows: ListSexp,
        columns: ListSexp,
    ) -> savvy::Result<()> {
        let matrix = Object {
            values: take(&mut values.values),
            rows: frame(&rows)?,
            columns: frame(&columns)?,
            container: container.parse().map_err(Error::new::<String>)?,
            usual: Orientation::SamplesInColumns,
        };
        self.0.matrix(name, matrix);
        Ok(())
    }

    // Counts from 1.
    fn assay(&mut self, names: StringSexp) -> savvy::Result<Sexp> {
        let place = self.0.assay(&texts(&names)).map_err(|failure| Error::new(failure.message))?;
        i32::try_from(place + 1)?.try_into()
    }

    fn file(&mut self, name: &str, content: RawSexp) -> savvy::Result<()> {
        self.0.file(name, content.to_vec());
        Ok(())
    }

    fn one(&mut self, name: &str, value: StringSexp) -> savvy::Result<()> {
        self.0.one(name, texts(&value).concat().into());
        Ok(())
    }

    fn vector(
        &mut self,
        name: &str,
        cells: StringSexp,
        ids: Option<StringSexp>,
    ) -> savvy::Result<()> {
        self.0.vector(name, ids.as_ref().map(texts), texts(&cells));
        Ok(())
    }

    fn table(&mut self, name: &str, table: ListSexp) -> savvy::Result<()> {
        self.0.table(name, frame(&table)?);
        Ok(())
    }

    fn start(&mut self) -> savvy::Result<NativeCall> {
        Ok(NativeCall(binding::Call::start(take(&mut self.0), Language::R)))
    }
}

fn texts(vector: &StringSexp) -> Vec<String> {
    vector.iter().map(String::from).collect()
}

/// From a list of `ids`, which may be NULL, and named `columns`.
fn frame(table: &ListSexp) -> savvy::Result<Frame> {
    let part = |name| table.get(name).filter(|part: &Sexp| !part.is_null());
    let ids = part("ids").map(StringSexp::try_from).transpose()?;
    let mut frame = Frame { ids: ids.as_ref().map(texts), columns: Vec::new() };
    if let Some(columns) = part("columns") {
        for (name, cells) in ListSexp::try_from(columns)?.iter() {
            frame.columns.push((name.into(), texts(&cells.try_into()?)));
        }
    }
    Ok(frame)
}
