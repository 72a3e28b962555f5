//! How compiled content numbers and names its rows.

use smol_str::SmolStr;

/// What a row is called and how it looks. No rule depends on it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    pub id: SmolStr,
    pub name: SmolStr,
    pub art: SmolStr,
}

/// Declares numbers for the rows of `$content`, each of which indexes its own list.
macro_rules! row_numbers {
    ($content:ident: $($id:ident($int:ty) => $list:ident: $row:ty;)+) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub $int);

        impl std::ops::Index<$id> for $content {
            type Output = $row;

            #[inline]
            fn index(&self, id: $id) -> &$row {
                &self.$list[id.0 as usize]
            }
        }
    )+};
}
pub(crate) use row_numbers;
