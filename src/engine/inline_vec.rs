//! A list that is nearly always short.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Copying so many items, needed or not, is quicker than a loop or a call that copies fewer.
const BLOCK: usize = 4;

/// Up to `N` items lie inline, and more than that all lie on the heap.
///
/// A `SmallVec` is cloned item by item, and this is copied as plain bytes. Bots copy a state for
/// every move that they consider; docs/performance.md gives the difference.
pub struct InlineVec<T, const N: usize> {
    len: usize,
    inline: [T; N],
    #[expect(clippy::box_collection, reason = "one word is copied, and not three")]
    spilt: Option<Box<Vec<T>>>,
}

impl<T: Copy, const N: usize> Clone for InlineVec<T, N> {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            spilt: self.spilt.clone(),
            ..*self
        }
    }

    #[inline]
    fn clone_from(&mut self, other: &Self) {
        if self.len.max(other.len) > N {
            std::hint::cold_path();
            self.spilt.clone_from(&other.spilt);
        }
        self.len = other.len;
        self.inline = other.inline;
    }
}

impl<T: Copy + Default, const N: usize> Default for InlineVec<T, N> {
    #[inline]
    fn default() -> Self {
        Self {
            len: 0,
            inline: [T::default(); N],
            spilt: None,
        }
    }
}

impl<T: Copy + Default, const N: usize> InlineVec<T, N> {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Changes it as a `Vec`, and then puts the items where their number belongs.
    #[cold]
    #[inline(never)]
    fn as_vec<R>(&mut self, change: impl FnOnce(&mut Vec<T>) -> R) -> R {
        let mut items = match self.spilt.take() {
            Some(items) => items,
            None => Box::new(self.inline[..self.len].to_vec()),
        };
        let outcome = change(&mut items);
        self.len = items.len();
        match self.inline.get_mut(..self.len) {
            Some(inline) => inline.copy_from_slice(&items),
            None => self.spilt = Some(items),
        }
        outcome
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        let Some(free) = self.inline.get_mut(self.len) else {
            return self.as_vec(move |items| items.push(item));
        };
        *free = item;
        self.len += 1;
    }

    #[inline]
    pub fn insert(&mut self, at: usize, item: T) {
        if self.len >= N {
            return self.as_vec(move |items| items.insert(at, item));
        }
        self.len += 1;
        let mut carried = item;
        for slot in &mut self.inline[at..self.len] {
            std::mem::swap(slot, &mut carried);
        }
    }

    /// It is sorted by `key`, and stays so.
    #[inline(always)]
    pub fn insert_sorted<K: Ord>(&mut self, item: T, key: impl Fn(&T) -> K) {
        self.push(item);
        let items = &mut **self;
        let mut at = items.len() - 1;
        while at > 0 && key(&items[at - 1]) > key(&item) {
            items[at] = items[at - 1];
            at -= 1;
        }
        items[at] = item;
    }

    #[inline(always)]
    pub fn remove(&mut self, at: usize) -> T {
        if at >= self.len || self.len > N {
            return self.as_vec(move |items| items.remove(at));
        }
        let item = self.inline[at];
        self.len -= 1;
        if self.len - at <= BLOCK && at + BLOCK < N {
            self.inline.copy_within(at + 1..=at + BLOCK, at);
        } else {
            self.inline.copy_within(at + 1..=self.len, at);
        }
        item
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        if self.len > N {
            return self.as_vec(move |items| items.truncate(len));
        }
        self.len = self.len.min(len);
    }

    #[inline]
    pub fn extend_from_slice(&mut self, more: &[T]) {
        let Some(free) = self.inline.get_mut(self.len..self.len + more.len()) else {
            return self.as_vec(move |items| items.extend_from_slice(more));
        };
        free.copy_from_slice(more);
        self.len += more.len();
    }

    /// Moves all of `other` to its end.
    #[inline(always)]
    pub fn append<const M: usize>(&mut self, other: &mut InlineVec<T, M>) {
        if other.len <= BLOCK && self.len <= N - BLOCK {
            self.inline[self.len..][..BLOCK].copy_from_slice(&other.inline[..BLOCK]);
            self.len += std::mem::take(&mut other.len);
        } else {
            self.extend_from_slice(other);
            other.truncate(0);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        let Some(last) = self.inline.get(self.len.wrapping_sub(1)) else {
            return self.as_vec(Vec::pop);
        };
        self.len -= 1;
        Some(*last)
    }

    /// Moves up to `count` items from its end to the end of `to`, the last first. Returns how many.
    #[inline(always)]
    pub fn deal<const M: usize>(&mut self, count: usize, to: &mut InlineVec<T, M>) -> usize {
        let count = count.min(self.len);
        if self.len > N || to.len > M || count > M - to.len {
            std::hint::cold_path();
            to.as_vec(|items| items.extend(self.iter().rev().take(count)));
            self.truncate(self.len - count);
            return count;
        }
        let (left, filled) = (self.len - count, to.len);
        let dealt = &self.inline[left..self.len];
        for (slot, item) in (to.inline[filled..filled + count].iter_mut()).zip(dealt.iter().rev()) {
            *slot = *item;
        }
        self.len = left;
        to.len = filled + count;
        count
    }

    #[inline]
    pub fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        let items = &mut **self;
        let mut kept = 0;
        for at in 0..items.len() {
            items[kept] = items[at];
            kept += usize::from(keep(&items[at]));
        }
        self.truncate(kept);
    }
}

impl<T, const N: usize> std::ops::Deref for InlineVec<T, N> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        self.inline.get(..self.len).unwrap_or_else(|| {
            std::hint::cold_path();
            self.spilt.as_deref().map_or(&[], Vec::as_slice)
        })
    }
}

impl<T, const N: usize> std::ops::DerefMut for InlineVec<T, N> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        self.inline.get_mut(..self.len).unwrap_or_else(|| {
            std::hint::cold_path();
            self.spilt.as_deref_mut().map_or(&mut [], Vec::as_mut_slice)
        })
    }
}

impl<T: Copy + Default, const N: usize> FromIterator<T> for InlineVec<T, N> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::default();
        items.into_iter().for_each(|item| list.push(item));
        list
    }
}

impl<T: PartialEq, const N: usize> PartialEq for InlineVec<T, N> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: std::fmt::Debug, const N: usize> std::fmt::Debug for InlineVec<T, N> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (**self).fmt(f)
    }
}

impl<T: Serialize, const N: usize> Serialize for InlineVec<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (**self).serialize(serializer)
    }
}

impl<'de, T: Copy + Default + Deserialize<'de>, const N: usize> Deserialize<'de>
    for InlineVec<T, N>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from_iter)
    }
}

#[cfg(test)]
mod tests {
    use super::InlineVec;
    use crate::engine::chance::Seed;

    #[test]
    fn it_acts_as_a_vec_on_both_sides_of_its_size() {
        let mut luck = Seed::FIXED.stream(0, 0);
        let mut list = InlineVec::<usize, 6>::default();
        let mut copy = list.clone();
        let mut vec = Vec::new();
        for _ in 0..5000 {
            let n = luck.index(9);
            match luck.index(9) {
                0 | 1 => {
                    list.push(n);
                    vec.push(n);
                }
                2 if n <= vec.len() => {
                    list.insert(n, n);
                    vec.insert(n, n);
                }
                3 if n < vec.len() => assert_eq!(list.remove(n), vec.remove(n)),
                4 => {
                    list.truncate(n);
                    vec.truncate(n);
                }
                5 if n <= vec.len() => {
                    let mut dealt = InlineVec::<usize, 2>::default();
                    list.deal(n, &mut dealt);
                    assert_eq!(
                        *dealt,
                        *vec.drain(vec.len() - n..).rev().collect::<Vec<_>>()
                    );
                }
                6 => {
                    list.extend_from_slice(&[n, 1]);
                    vec.extend([n, 1]);
                }
                7 => {
                    let mut more: InlineVec<usize, 5> = (0..n).collect();
                    list.append(&mut more);
                    vec.extend(0..n);
                    assert!(more.is_empty());
                }
                _ => {
                    list.retain(|item| *item != n);
                    vec.retain(|item| *item != n);
                }
            }
            copy.clone_from(&list);
            assert_eq!([&*list.clone(), &*copy], [&vec[..]; 2]);
        }
    }
}
