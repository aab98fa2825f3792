//! Why colours are no position.

/// Why colours are no position of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum StickerError {
    #[error("the puzzle does not say where its stickers are")]
    NoFaces,
    #[error("there is no face `{0}`")]
    UnknownFace(String),
    #[error("face {0} is given twice")]
    RepeatedFace(String),
    #[error("face {0} is missing")]
    MissingFace(String),
    #[error("face {face} has {expected} stickers, and {given} are given")]
    FaceSize { face: String, expected: usize, given: usize },
    #[error("the puzzle has {expected} stickers, and {given} are given")]
    Size { expected: usize, given: usize },
    #[error("{0}")]
    ColourCounts(String),
    #[error("no piece has the colours at {place}: {colours}")]
    NoSuchPiece { place: String, colours: String },
    #[error("the piece with the colours {colours} is both at {first} and at {second}")]
    RepeatedPiece { colours: String, first: String, second: String },
    #[error("these colours fit no pieces of the puzzle; are the faces read in the right order?")]
    Unrecognised,
    #[error("with blanks, `{0}` must be on a fixed centre, or be one of the puzzle's own colours")]
    UnplacedColour(String),
    #[error("no set of the puzzle's pieces has all these colours")]
    NoSuchPieces,
    #[error("of identical pieces such as {0}, all must be blank, or none")]
    BlankTwin(String),
    #[error("the blanks leave over {} goals; fill in more, or fewer", crate::limits::BLANK_GOALS)]
    TooManyGoals,
    #[error("blanks do not show which moves are blocked")]
    BlanksAndRules,
}
