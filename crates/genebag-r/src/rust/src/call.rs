//! A call at work.

use genebag::binding::{self, Event};
use savvy::{NullSexp, OwnedListSexp, OwnedRawSexp, Sexp, savvy};
use serde_json::json;

use crate::to_r;

#[savvy]
pub(crate) struct NativeCall(pub(crate) binding::Call);

#[savvy]
impl NativeCall {
    // NULL, or a list that has a `note`, a `failure`, or else `files` and `facts`.
    fn wait(&self) -> savvy::Result<Sexp> {
        match self.0.wait() {
            None => Ok(NullSexp.into()),
            Some(Event::Note(note)) => to_r::json(&json!({
                "note": { "kind": note.kind(), "text": note.text(), "is_warning": note.is_warning() },
            })),
            Some(Event::Done(Err(failure))) => to_r::json(&json!({ "failure": failure.message })),
            Some(Event::Done(Ok(reply))) => {
                let mut list = OwnedListSexp::new(2, true)?;
                list.set_name(0, "files")?;
                list.set_name(1, "facts")?;
                let raw = |bytes: Vec<u8>| OwnedRawSexp::try_from_slice(bytes)?.into();
                list.set_value(0, to_r::named_list(reply.files, raw)?)?;
                list.set_value(1, to_r::json(&reply.facts)?)?;
                list.into()
            }
        }
    }

    fn progress(&self) -> savvy::Result<Sexp> {
        self.0.progress().try_into()
    }

    fn stop(&self) -> savvy::Result<()> {
        self.0.stop();
        Ok(())
    }
}
