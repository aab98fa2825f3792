//! The table of a study: how many positions need each number of moves.

use cubarium_state::Space;

use crate::frame::Frame;
use crate::route::Route;
use crate::study::Study;
use crate::{Job, Request, Table, TableError};

impl Study {
    /// Counts the positions at each depth.
    pub fn table(&self, request: &Request, job: &Job) -> Result<Table, TableError> {
        let (space, request) = self.table_search(request)?;
        Table::build(&space, &request, job)
    }

    /// The space and the request that [`Self::table`] would search, for running that elsewhere.
    pub fn table_search(&self, request: &Request) -> Result<(Space, Request), TableError> {
        let route = self.table_route(request)?;
        // Moves that turn the puzzle back to hold it have lost the symmetries that move its held pieces.
        if request.counts_classes() && !route.has_own_moves {
            return Err(TableError::ClassesOfEquivalents);
        }
        Ok((route.space, request.clone().counting_up_to(self.frame.equivalences().to_vec())))
    }

    pub(crate) fn table_route(&self, request: &Request) -> Result<Route, TableError> {
        match request.keeps_distances() {
            true => Route::new(self, self.frame.clone()),
            false => Route::for_counting(self),
        }
    }

    /// The numbers of positions at each depth, in the proportions that random positions have. They
    /// are those of the [table](Self::table), unless some of its classes are smaller than others.
    pub fn even_depths(&self, job: &Job) -> Result<Vec<u64>, TableError> {
        let table = match &self.frame {
            Frame::Compared(_) => {
                Table::build(&Route::new(self, self.frame.clone())?.space, &Request::new(), job)?
            }
            _ => self.table(&Request::new(), job)?,
        };
        Ok(table.depths().to_vec())
    }
}
