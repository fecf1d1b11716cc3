//! Entries that are `like` another. An overlay on that other leaves them alone, and an edit of its
//! file reaches them.

use super::stack::CATALOGS;
use super::{Content, Node, Setting};
use crate::basics::{Name, fold};

/// That a user wrote `like`, in the catalog at these keys.
#[derive(Clone, Debug)]
pub(super) struct Likeness {
    pub catalog: &'static [&'static str],
    pub name: Name,
    pub model: Name,
}

/// An entry that takes one value from another.
#[derive(Clone, Debug)]
pub struct Follower {
    pub name: Name,
    pub model: Name,
    /// The keys that lead to that value in this entry.
    path: Vec<String>,
}

impl Likeness {
    /// Those of one layer.
    pub fn all_in(layer: &Node) -> impl Iterator<Item = Self> {
        CATALOGS.iter().flat_map(|&(catalog, _)| {
            layer.at(catalog).into_iter().flat_map(Node::entries).filter_map(move |entry| {
                let like = entry.value.get("like").filter(|like| !like.span.source.is_shipped)?;
                Some(Self { catalog, name: Name::new(&entry.name()), model: Name::new(&like.word()?) })
            })
        })
    }
}

impl Follower {
    pub fn held_at(&self, value: f64) -> Option<Setting> {
        Setting::at(&self.path, &value.to_string())
    }

    pub fn is_set_by(&self, setting: &Setting) -> bool {
        setting.path().iter().map(|key| fold(key)).eq(self.path.iter().map(|key| fold(key)))
    }
}

impl Content {
    /// The entries that would change too, if this setting were written into its entry's file.
    pub fn followers_of(&self, setting: &Setting) -> Vec<Follower> {
        let (path, tuning) = (setting.path(), self.tuning.merged());
        let is_its = |catalog: &&[&str]| {
            path.len() > catalog.len() && path.iter().zip(*catalog).all(|(key, own)| fold(key) == *own)
        };
        let Some(catalog) = CATALOGS.iter().map(|(keys, _)| *keys).find(is_its) else { return Vec::new() };
        // A value that was copied still knows where it was written.
        let source = |path: &[String]| {
            tuning.at(path).map(|value| (value.span.source.name.clone(), value.span.range.clone()))
        };
        let (mut found, mut models) = (Vec::<Follower>::new(), vec![Name::new(&path[catalog.len()])]);
        while let Some(model) = models.pop() {
            for Likeness { name, .. } in
                self.tuning.likenesses().iter().filter(|like| like.catalog == catalog && like.model == model)
            {
                let mut own = path.clone();
                own[catalog.len()] = name.to_string();
                let is_new = !name.is(&path[catalog.len()]) && found.iter().all(|known| known.name != *name);
                if is_new && tuning.at(&own[..=catalog.len()]).is_some() && source(&own) == source(&path) {
                    models.push(name.clone());
                    found.push(Follower { name: name.clone(), model: model.clone(), path: own });
                }
            }
        }
        found
    }
}
