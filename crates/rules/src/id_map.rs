use crate::Id;

/// How many consecutive ids share a page.
const PAGE: usize = 64;
const ABSENT: u32 = u32::MAX;

/// A map that looks an id up by its number, without hashing. Only pages that hold an id take room.
#[derive(Clone, Debug)]
pub struct IdMap<V> {
    /// Places among the entries.
    pages: Vec<Option<Box<[u32; PAGE]>>>,
    entries: Vec<(Id, V)>,
}

impl<V> IdMap<V> {
    #[inline]
    fn place(&self, id: Id) -> Option<usize> {
        let number = id.number() as usize;
        Some(self.pages.get(number / PAGE)?.as_ref()?[number % PAGE] as usize)
    }

    #[inline]
    pub fn get(&self, id: Id) -> Option<&V> {
        self.entries.get(self.place(id)?).map(|(_, value)| value)
    }

    #[inline]
    pub fn get_mut(&mut self, id: Id) -> Option<&mut V> {
        let place = self.place(id)?;
        self.entries.get_mut(place).map(|(_, value)| value)
    }

    #[inline(never)]
    pub fn insert(&mut self, id: Id, value: V) -> Option<V> {
        if let Some(old) = self.get_mut(id) {
            return Some(std::mem::replace(old, value));
        }
        let number = id.number() as usize;
        self.pages.resize(self.pages.len().max(number / PAGE + 1), None);
        let page = self.pages[number / PAGE].get_or_insert_with(|| Box::new([ABSENT; PAGE]));
        page[number % PAGE] = self.entries.len() as u32;
        self.entries.push((id, value));
        None
    }

    /// In the order in which they were first inserted.
    pub fn iter(&self) -> impl Iterator<Item = (Id, &V)> {
        self.entries.iter().map(|(id, value)| (*id, value))
    }
}

impl<V> Default for IdMap<V> {
    fn default() -> Self {
        Self { pages: Vec::new(), entries: Vec::new() }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn it_agrees_with_a_plain_map_across_pages_and_gaps() {
        let ids: Vec<Id> = (0..10 * PAGE).map(|number| Id::known(&format!("mapped-{number}"))).collect();
        let (mut map, mut plain) = (IdMap::default(), BTreeMap::new());
        for (value, place) in [500, 3, 4, 67, 500, 3, 131].into_iter().enumerate() {
            assert_eq!(map.insert(ids[place], value), plain.insert(ids[place], value));
        }
        assert!(ids.iter().all(|id| map.get(*id) == plain.get(id)));
        assert_eq!(map.iter().map(|(id, value)| (id, *value)).collect::<BTreeMap<_, _>>(), plain);
    }
}
