//! The bookmark as the engines see it. Without the `bookmarks` feature it is one that keeps nothing,
//! so they are written once, and need no serde.

#[cfg(not(feature = "bookmarks"))]
pub(crate) use self::forgetful::{Bookmark, Keepable};
#[cfg(feature = "bookmarks")]
pub(crate) use self::lasting::{Bookmark, Keepable};

#[cfg(feature = "bookmarks")]
mod lasting {
    pub(crate) use cubarium_job::Bookmark;
    use serde::Serialize;
    use serde::de::DeserializeOwned;

    /// What a bookmark can hold.
    pub(crate) trait Keepable: Serialize + DeserializeOwned {}

    impl<T: Serialize + DeserializeOwned> Keepable for T {}
}

#[cfg(not(feature = "bookmarks"))]
mod forgetful {
    use cubarium_job::BadBookmark;

    pub(crate) trait Keepable {}

    impl<T> Keepable for T {}

    #[derive(Default)]
    pub(crate) struct Bookmark(());

    impl Bookmark {
        pub(crate) fn part(&self, _: &str) -> Self {
            Self(())
        }

        pub(crate) fn is_kept(&self) -> bool {
            false
        }

        pub(crate) fn is_due(&self, _: u64) -> bool {
            false
        }

        pub(crate) fn recall<T>(&self) -> Result<Option<T>, BadBookmark> {
            Ok(None)
        }

        pub(crate) fn note<T>(&self, _: &T) {}

        pub(crate) fn save<T>(&self, _: &T) {}
    }
}
