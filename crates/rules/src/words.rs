//! Closed lists of words, such as a game's stats or elements.

use crate::pack::did_you_mean;

/// Declares an enum that packs spell in `snake_case`, in any letter case, with a name on screen for each variant.
///
/// The crate that uses it needs `serde` and `strum`.
#[macro_export]
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $label:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, ::serde::Serialize, ::serde::Deserialize)]
        #[derive(::strum::EnumString, ::strum::IntoStaticStr)]
        #[serde(rename_all = "snake_case", try_from = "String")]
        #[strum(serialize_all = "snake_case", ascii_case_insensitive)]
        pub enum $name { $($(#[$variant_doc])* $variant),+ }

        impl $name {
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];
            pub const COUNT: usize = Self::ALL.len();

            /// Its word in packs.
            pub fn key(self) -> &'static str {
                self.into()
            }

            #[inline]
            pub fn label(self) -> &'static str {
                match self { $(Self::$variant => $label),+ }
            }
        }

        $crate::written_as!($name, $crate::pack::words_schema(Self::ALL.iter().map(|it| (it.key(), it.label()))));

        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from(word: String) -> Result<Self, String> {
                word.trim().parse().map_err(|_| $crate::unknown_word(&word, Self::ALL.iter().map(|each| each.key())))
            }
        }
    };
}

/// What to say of a word that is not on its list.
pub fn unknown_word<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.collect();
    format!(
        "\"{word}\" is not known here.{} It can be: {}.",
        did_you_mean(word, known.iter().copied()),
        known.join(", ")
    )
}
