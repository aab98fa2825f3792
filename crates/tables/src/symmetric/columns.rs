//! The recolourings that a mask does not show, as a group with its tables.

use cubarium_state::Piece;
use hashbrown::HashMap;

use crate::packed::{CodeMap, Codec, Field, Terms};
use crate::pages::LargeArray;

/// The most columns. Their products then take 128 MiB.
pub(super) const MOST_COLUMNS: usize = 1 << 13;
/// The most twisted pieces of an orbit that is recoloured.
const MOST_CODES: usize = 256;

/// By orbit, then by code: another code.
pub(super) type Recolouring = Terms<u32>;

/// Some recolourings and all their products. Column 0 changes nothing.
pub(super) struct Columns {
    codec: Codec,
    goal: Vec<u32>,
    /// By orbit: for each two codes, what it adds to a *signature* that the one becomes the other.
    /// A signature tells what becomes of every piece. An orbit that is not recoloured has none.
    pairs: Terms<u64>,
    numbers: HashMap<u64, u16>,
    /// By column: the codes that it makes of the goal.
    images: Vec<Vec<u32>>,
    /// By column but the first: an earlier column, and the generator that is done after it.
    parents: Vec<(u16, usize)>,
    /// By generator: what it makes of the goal, and by column what it makes when done after it.
    generators: Vec<(Recolouring, Vec<u16>)>,
}

impl Columns {
    /// The first column alone. `looks` gives the first code that looks like each, and there are no
    /// columns if signatures would not fit a word.
    pub(super) fn new(codec: &Codec, goal: &[u32], looks: &Recolouring) -> Option<Self> {
        let mut pairs: Terms<u64> = vec![Vec::new(); looks.len()];
        let mut weight = 1u64;
        for (slot, &code) in goal.iter().enumerate() {
            let (orbit, alphabet) = (codec.fields[slot].orbit, codec.alphabet(slot));
            let looks = &looks[orbit];
            let alike =
                || alphabet.iter().zip(looks).filter(|&(_, &look)| look == looks[code as usize]);
            if alike().count() == 1 {
                continue;
            }
            (alphabet.len() <= MOST_CODES).then_some(())?;
            pairs[orbit].resize(alphabet.len().pow(2), 0);
            for (digit, (&image, _)) in (0u64..).zip(alike()) {
                for (from, to) in twisted_alike(alphabet, alphabet[code as usize], image) {
                    pairs[orbit][from * alphabet.len() + to] = digit.checked_mul(weight)?;
                }
            }
            weight = weight.checked_mul(alike().count() as u64)?;
        }
        let mut columns = Self {
            codec: codec.clone(),
            goal: goal.to_vec(),
            pairs,
            numbers: HashMap::new(),
            images: vec![goal.to_vec()],
            parents: Vec::new(),
            generators: Vec::new(),
        };
        columns.numbers.insert(columns.signature(goal, goal), 0);
        Some(columns)
    }

    pub(super) fn len(&self) -> usize {
        self.images.len()
    }

    #[inline]
    fn signature(&self, before: &[u32], after: &[u32]) -> u64 {
        let term = |(field, (&from, &to)): (&Field, (&u32, &u32))| {
            let codes = self.codec.alphabets[field.orbit].len();
            self.pairs[field.orbit].get(from as usize * codes + to as usize).copied().unwrap_or(0)
        };
        self.codec.fields.iter().zip(before.iter().zip(after)).map(term).fold(0, u64::wrapping_add)
    }

    /// The column that makes one position of another that looks like it.
    #[inline]
    pub(super) fn between(&self, before: &[u32], after: &[u32]) -> Option<u16> {
        self.numbers.get(&self.signature(before, after)).copied()
    }

    /// The column that makes these codes of the goal.
    pub(super) fn making(&self, image: &[u32]) -> Option<u16> {
        self.between(&self.goal, image)
    }

    /// The recolouring that makes `image` of the goal.
    fn recolouring(&self, image: &[u32]) -> Recolouring {
        let same = |alphabet: &Vec<Piece>| (0..alphabet.len() as u32).collect();
        let mut recolouring: Recolouring = self.codec.alphabets.iter().map(same).collect();
        for (slot, (&from, &to)) in self.goal.iter().zip(image).enumerate() {
            let [from, to] = [from, to].map(|code| self.codec.piece(slot, code));
            for (from, to) in twisted_alike(self.codec.alphabet(slot), from, to) {
                recolouring[self.codec.fields[slot].orbit][from] = to as u32;
            }
        }
        recolouring
    }

    fn recoloured(&self, recolouring: &Recolouring, codes: &[u32], after: &mut Vec<u32>) {
        let fields = self.codec.fields.iter().zip(codes);
        after.clear();
        after.extend(fields.map(|(field, &code)| recolouring[field.orbit][code as usize]));
    }

    /// What a column makes of a position.
    pub(super) fn apply(&self, column: usize, codes: &[u32]) -> Vec<u32> {
        let mut after = Vec::new();
        self.recoloured(&self.recolouring(&self.images[column]), codes, &mut after);
        after
    }

    /// Adds the recolouring that makes `image` of the goal, unless the columns become too many.
    pub(super) fn extend(&mut self, image: &[u32]) -> Option<()> {
        self.generators.push((self.recolouring(image), Vec::new()));
        let mut after = Vec::new();
        let mut column = 0;
        while column < self.images.len() {
            for index in 0..self.generators.len() {
                if self.generators[index].1.len() > column {
                    continue;
                }
                self.recoloured(&self.generators[index].0, &self.images[column], &mut after);
                let signature = self.signature(&self.goal, &after);
                let number = *self.numbers.entry(signature).or_insert_with(|| {
                    self.images.push(after.clone());
                    self.parents.push((column as u16, index));
                    self.parents.len() as u16
                });
                self.generators[index].1.push(number);
                (self.images.len() <= MOST_COLUMNS).then_some(())?;
            }
            column += 1;
        }
        Some(())
    }

    /// The tables of products and of symmetries, unless a symmetry makes something else of a column.
    pub(super) fn tables(&self, symmetries: &[CodeMap]) -> Option<ColumnTables> {
        let count = self.len();
        let mut pages = LargeArray::new(2 * (count * count + MOST_COLUMNS) as u64)?;
        let products: &mut [u16] = bytemuck::cast_slice_mut(&mut pages);
        products[..count].iter_mut().zip(0..).for_each(|(product, column)| *product = column);
        // By generator: each column done after it, which follows the tree of the generators.
        let after = |(_, own): &(Recolouring, Vec<u16>)| {
            let mut row = vec![own[0]];
            for &(parent, generator) in &self.parents {
                row.push(self.generators[generator].1[usize::from(row[usize::from(parent)])]);
            }
            row
        };
        let afters: Vec<Vec<u16>> = self.generators.iter().map(after).collect();
        for (index, &(parent, generator)) in self.parents.iter().enumerate() {
            let (earlier, row) = products.split_at_mut((index + 1) * count);
            let parent = &earlier[usize::from(parent) * count..][..count];
            row.iter_mut()
                .zip(&afters[generator])
                .for_each(|(product, &rest)| *product = parent[usize::from(rest)]);
        }
        let mut turned = Vec::new();
        let mut unturned = vec![0; count * symmetries.len()];
        let mut after = Vec::new();
        for (symmetry, unturned) in symmetries.iter().zip(unturned.chunks_mut(count)) {
            for (image, column) in self.images.iter().zip(0..) {
                after.clear();
                after.extend(symmetry.apply(image));
                let image = self.making(&after)?;
                turned.push(image);
                unturned[usize::from(image)] = column;
            }
        }
        [&mut turned, &mut unturned].into_iter().for_each(|table| table.extend([0; MOST_COLUMNS]));
        let inverse = |image: &Vec<u32>| self.between(image, &self.goal);
        let inverses = self.images.iter().map(inverse).collect::<Option<_>>()?;
        Some(ColumnTables { count, products: pages, inverses, turned, unturned })
    }
}

/// The codes of two pieces after each equal twist, as far as they have codes.
fn twisted_alike(alphabet: &[Piece], a: Piece, b: Piece) -> impl Iterator<Item = (usize, usize)> {
    let code = |piece: Piece| alphabet.binary_search(&piece).ok();
    (0..a.twists).filter_map(move |gain| code(a.twisted(gain)).zip(code(b.twisted(gain))))
}

/// Two tables in turn. Each runs on past the last column, which spares checking its bounds.
#[derive(Clone, Copy)]
pub(super) struct ColumnMap<'a>([&'a [u16; MOST_COLUMNS]; 2]);

impl ColumnMap<'_> {
    #[inline(always)]
    pub(super) fn apply(self, column: u32) -> usize {
        let through =
            |column: usize, table: &[u16; MOST_COLUMNS]| usize::from(table[column]) % MOST_COLUMNS;
        self.0.into_iter().fold(column as usize % MOST_COLUMNS, through)
    }
}

pub(super) struct ColumnTables {
    pub(super) count: usize,
    /// By the column that is done first, then by the second.
    products: LargeArray,
    inverses: Vec<u16>,
    /// By symmetry, then by column: what it makes of it, and what it makes it of.
    turned: Vec<u16>,
    unturned: Vec<u16>,
}

impl ColumnTables {
    /// What takes a column along a link.
    #[inline(always)]
    pub(super) fn forward(&self, symmetry: u8, recolouring: u16) -> ColumnMap<'_> {
        ColumnMap([
            self.row(&self.turned, symmetry.into()),
            self.row(bytemuck::cast_slice(&self.products), recolouring),
        ])
    }

    /// What takes it back.
    #[inline(always)]
    pub(super) fn backward(&self, symmetry: u8, recolouring: u16) -> ColumnMap<'_> {
        let inverse = self.inverses[usize::from(recolouring)];
        ColumnMap([
            self.row(bytemuck::cast_slice(&self.products), inverse),
            self.row(&self.unturned, symmetry.into()),
        ])
    }

    #[inline(always)]
    fn row<'a>(&self, table: &'a [u16], index: u16) -> &'a [u16; MOST_COLUMNS] {
        table[usize::from(index) * self.count..].first_chunk().expect("each table is padded")
    }
}
