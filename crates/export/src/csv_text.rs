//! Rows as comma-separated values.

use std::io;

use cubarium_twist::Job;

use crate::{ExportError, Query};

/// Writes rows that are already at hand as CSV. Each entry comes with its column's heading, and
/// every row must have the same headings in the same order.
pub fn write_csv(file: &mut dyn io::Write, rows: &[Vec<(&str, String)>]) -> io::Result<()> {
    let differ = |pair: &[Vec<(&str, String)>]| {
        pair[0].iter().map(|entry| entry.0).ne(pair[1].iter().map(|entry| entry.0))
    };
    if rows.windows(2).any(differ) {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "the rows have different columns"));
    }
    let mut writer = csv::Writer::from_writer(file);
    rows.iter()
        .take(1)
        .try_for_each(|row| writer.write_record(row.iter().map(|&(heading, _)| heading)))?;
    for row in rows {
        row.iter().try_for_each(|(_, text)| write_text(&mut writer, text))?;
        writer.write_record(None::<&[u8]>)?;
    }
    writer.flush()
}

/// Writes a field so that no spreadsheet takes it for a formula.
fn write_text(writer: &mut csv::Writer<&mut dyn io::Write>, text: &str) -> csv::Result<()> {
    match text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        true => writer.write_field(format!("'{text}")),
        false => writer.write_field(text),
    }
}

impl Query<'_> {
    /// Writes the rows as CSV as they are found, and returns their number.
    pub fn write_csv(&self, file: &mut dyn io::Write, job: &Job) -> Result<u64, ExportError> {
        let mut writer = csv::Writer::from_writer(file);
        writer
            .write_field("depth")
            .and_then(|()| writer.write_record(self.columns.names()))
            .map_err(io::Error::from)?;
        let rows = self.write_rows(job, |depth, texts| {
            writer.write_field(depth.to_string())?;
            texts.iter().try_for_each(|text| write_text(&mut writer, text))?;
            Ok(writer.write_record(None::<&[u8]>)?)
        })?;
        Ok(writer.flush().map(|()| rows)?)
    }
}
