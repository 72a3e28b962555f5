//! A list that is nearly always short.

/// Up to `N` items lie inline, and more than that all lie on the heap.
///
/// Unlike a `SmallVec` it is copied as plain bytes, with one test for the heap. Bots copy a state for every
/// move that they consider, so this is much of their speed.
pub struct Few<T, const N: usize> {
    len: usize,
    inline: [T; N],
    #[expect(clippy::box_collection, reason = "one word is copied, and not three")]
    spilt: Option<Box<Vec<T>>>,
}

impl<T: Copy, const N: usize> Clone for Few<T, N> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { spilt: self.spilt.clone(), ..*self }
    }

    #[inline(always)]
    fn clone_from(&mut self, other: &Self) {
        if self.len.max(other.len) > N {
            std::hint::cold_path();
            self.spilt.clone_from(&other.spilt);
        }
        (self.len, self.inline) = (other.len, other.inline);
    }
}

impl<T: Copy + Default, const N: usize> Default for Few<T, N> {
    #[inline]
    fn default() -> Self {
        Self { len: 0, inline: [T::default(); N], spilt: None }
    }
}

impl<T: Copy + Default, const N: usize> Few<T, N> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Changes it as a `Vec`, and then puts the items where their number belongs.
    #[cold]
    #[inline(never)]
    fn as_vec<R>(&mut self, change: impl FnOnce(&mut Vec<T>) -> R) -> R {
        let mut items = self.spilt.take().unwrap_or_else(|| Box::new(self.inline[..self.len].to_vec()));
        let outcome = change(&mut items);
        self.len = items.len();
        match self.inline.get_mut(..self.len) {
            Some(inline) => inline.copy_from_slice(&items),
            None => self.spilt = Some(items),
        }
        outcome
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        match self.inline.get_mut(self.len) {
            Some(free) => (*free, self.len) = (item, self.len + 1),
            None => self.as_vec(move |items| items.push(item)),
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        match self.inline.get(self.len.wrapping_sub(1)) {
            Some(last) => {
                self.len -= 1;
                Some(*last)
            }
            None if self.len == 0 => None,
            None => self.as_vec(Vec::pop),
        }
    }

    #[inline(always)]
    pub fn insert(&mut self, at: usize, item: T) {
        if self.len >= N {
            return self.as_vec(move |items| items.insert(at, item));
        }
        self.len += 1;
        self.inline[at..self.len].iter_mut().fold(item, |carried, slot| std::mem::replace(slot, carried));
    }

    #[inline(always)]
    pub fn remove(&mut self, at: usize) -> T {
        let Some(items) = self.inline.get_mut(..self.len) else {
            return self.as_vec(move |items| items.remove(at));
        };
        let item = items[at];
        for next in at + 1..items.len() {
            items[next - 1] = items[next];
        }
        self.len -= 1;
        item
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        if self.len <= N {
            self.len = self.len.min(len)
        } else {
            self.as_vec(move |items| items.truncate(len))
        }
    }

    #[inline(always)]
    pub fn extend_from_slice(&mut self, more: &[T]) {
        match self.inline.get_mut(self.len..self.len + more.len()) {
            Some(free) => {
                free.copy_from_slice(more);
                self.len += more.len();
            }
            None => self.as_vec(move |items| items.extend_from_slice(more)),
        }
    }

    /// Moves the last `count` items to the end of `to`, the last first.
    #[inline(always)]
    pub fn deal<const M: usize>(&mut self, count: usize, to: &mut Few<T, M>) {
        let dealt = self[self.len - count..].iter().rev();
        match to.inline.get_mut(to.len..to.len + count) {
            Some(free) => {
                free.iter_mut().zip(dealt).for_each(|(slot, item)| *slot = *item);
                to.len += count;
            }
            None => to.as_vec(move |items| items.extend(dealt)),
        }
        self.truncate(self.len - count);
    }

    pub fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        let (items, mut kept) = (&mut **self, 0);
        for at in 0..items.len() {
            items[kept] = items[at];
            kept += usize::from(keep(&items[at]));
        }
        self.truncate(kept);
    }
}

impl<T, const N: usize> std::ops::Deref for Few<T, N> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        self.inline.get(..self.len).unwrap_or_else(|| {
            std::hint::cold_path();
            self.spilt.as_deref().map_or(&[], Vec::as_slice)
        })
    }
}

impl<T, const N: usize> std::ops::DerefMut for Few<T, N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        self.inline.get_mut(..self.len).unwrap_or_else(|| {
            std::hint::cold_path();
            self.spilt.as_deref_mut().map_or(&mut [], Vec::as_mut_slice)
        })
    }
}

impl<T: Copy + Default, const N: usize> FromIterator<T> for Few<T, N> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut few = Self::default();
        items.into_iter().for_each(|item| few.push(item));
        few
    }
}

impl<T: PartialEq, const N: usize> PartialEq for Few<T, N> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: std::fmt::Debug, const N: usize> std::fmt::Debug for Few<T, N> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (**self).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Few;

    proptest! {
        #![proptest_config(crate::table::fixture::seeded(200))]

        #[test]
        fn it_acts_as_a_vec_on_both_sides_of_its_size(
            steps in proptest::collection::vec((0..9_u8, 0..9_usize), 0..60),
        ) {
            let (mut few, mut vec) = (Few::<usize, 4>::default(), Vec::new());
            let mut copy = few.clone();
            for (step, n) in steps {
                match step {
                    0 | 1 => _ = (few.push(n), vec.push(n)),
                    2 => prop_assert_eq!(few.pop(), vec.pop()),
                    3 if n <= vec.len() => _ = (few.insert(n, n), vec.insert(n, n)),
                    4 if n < vec.len() => prop_assert_eq!(few.remove(n), vec.remove(n)),
                    5 => _ = (few.truncate(n), vec.truncate(n)),
                    8 if n <= vec.len() => {
                        let mut other = Few::<usize, 2>::default();
                        few.deal(n, &mut other);
                        prop_assert_eq!(&*other, &vec.drain(vec.len() - n..).rev().collect::<Vec<_>>()[..]);
                    }
                    6 => _ = (few.extend_from_slice(&[n, 1]), vec.extend([n, 1])),
                    _ => _ = (few.retain(|item| *item != n), vec.retain(|item| *item != n)),
                }
                copy.clone_from(&few);
                prop_assert_eq!((&*few.clone(), &*copy), (&vec[..], &vec[..]));
            }
        }
    }
}
