//! How entries of any kind carry standing rules, and how those rules' conditions begin.

/// Declares a game's struct of standing rules, and a macro that declares entry kinds which have its fields beside their
/// own, gathered in `traits`. (Serde's `flatten` would let unknown fields through.) It starts with a bare `$`.
#[macro_export]
macro_rules! standing_rules {
    ($d:tt $with:ident; $(#[$doc:meta])* pub struct $traits:ident { $($(#[$meta:meta])* pub $rule:ident: $kind:ty),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default)]
        pub struct $traits { $($(#[$meta])* pub $rule: $kind),* }

        /// The type of each field, under the field's name.
        #[allow(non_camel_case_types)]
        pub(super) mod written {
            use super::*;
            $(pub type $rule = $kind;)*
        }

        macro_rules! $with {
            ($d(#[doc = $d about:literal])* pub struct $d name:ident {
                $d($d(#[doc = $d said:literal])* $d(#[serde $d how:tt])? pub $d field:ident: $d own:ty),* $d(,)?
            }) => {
                $d(#[doc = $d about])*
                #[derive(Clone, Debug)]
                pub struct $d name {
                    $d($d(#[doc = $d said])* pub $d field: $d own,)*
                    pub traits: super::$traits,
                }

                impl $d name {
                    #[inline]
                    pub fn traits(&self) -> &super::$traits {
                        &self.traits
                    }
                }

                const _: () = {
                    $d(#[doc = $d about])*
                    #[derive(::serde::Deserialize, ::schemars::JsonSchema)]
                    #[serde(deny_unknown_fields)]
                    struct Written {
                        $d($d(#[doc = $d said])* $d(#[serde $d how])? $d field: $d own,)*
                        $($(#[$meta])* #[serde(default)] $rule: super::traits::written::$rule,)*
                    }

                    impl<'de> ::serde::Deserialize<'de> for $d name {
                        fn deserialize<D: ::serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                            let it = Written::deserialize(from)?;
                            Ok(Self { $d($d field: it.$d field,)* traits: super::$traits { $($rule: it.$rule),* } })
                        }
                    }

                    impl ::schemars::JsonSchema for $d name {
                        fn schema_name() -> ::std::borrow::Cow<'static, str> {
                            stringify!($d name).into()
                        }

                        fn json_schema(generator: &mut ::schemars::SchemaGenerator) -> ::schemars::Schema {
                            Written::json_schema(generator)
                        }
                    }
                };
            };
        }

        pub(super) use $with;
    };
}

/// Reads `[not] [target] words...`: whether it is negated, whether it is about the other creature, and the rest.
pub fn condition_words(text: &str) -> (bool, bool, Vec<String>) {
    let mut words = text.split_whitespace().map(str::to_lowercase).peekable();
    (words.next_if_eq("not").is_some(), words.next_if_eq("target").is_some(), words.collect())
}
