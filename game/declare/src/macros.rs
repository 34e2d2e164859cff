//! Declares a type and its shape at once.

/// Declares structs together with their [`Record`]s.
#[macro_export]
macro_rules! records {
    ($(
        #[doc = $meaning:literal]
        pub struct $name:ident {
            $(#[doc = $field_meaning:literal] $key:ident: $type:ty = $rule:expr,)*
        }
    )*) => {$(
        #[doc = $meaning]
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct $name {
            $(#[doc = $field_meaning] pub $key: $type,)*
        }

        impl $crate::DeclaredRecord for $name {
            fn record() -> &'static $crate::Record {
                static RECORD: std::sync::LazyLock<$crate::Record> = std::sync::LazyLock::new(|| $crate::Record {
                    name: stringify!($name),
                    meaning: $meaning.trim(),
                    fields: vec![$($rule.for_key(stringify!($key), $field_meaning.trim())),*],
                });
                &RECORD
            }
        }

        impl $crate::Declared for $name {
            fn shape() -> $crate::Shape {
                $crate::Shape::Record(Self::record())
            }
        }
    )*};
}

/// Declares enums that are written as one plain word.
#[macro_export]
macro_rules! words {
    ($($(#[$meta:meta])* pub enum $name:ident { $($variant:ident = $word:literal,)* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $(#[serde(rename = $word)] $variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn word(self) -> &'static str {
                match self { $(Self::$variant => $word,)* }
            }
        }

        impl From<$name> for usize {
            fn from(word: $name) -> Self {
                word as Self
            }
        }

        impl $crate::Declared for $name {
            fn shape() -> $crate::Shape {
                $crate::Shape::Choice(&[$($word),*])
            }
        }
    )*};
}

/// Declares an enum of records that is written as a map with a `type` key. A variant after `..` holds any
/// type that was registered at run time, and has its `word`.
#[macro_export]
macro_rules! variants {
    ($(#[$meta:meta])* pub enum $name:ident { $($variant:ident($record:ty) = $word:literal,)* $(..$rest:ident($registered:ty))? }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(tag = "type")]
        pub enum $name {
            $(#[serde(rename = $word)] $variant($record),)*
            $(#[serde(untagged)] $rest($registered),)?
        }

        impl $name {
            pub fn word(&self) -> &str {
                match self {
                    $(Self::$variant(_) => $word,)*
                    $(Self::$rest(registered) => &registered.word,)?
                }
            }
        }

        impl $crate::Declared for $name {
            fn shape() -> $crate::Shape {
                static VARIANTS: std::sync::LazyLock<$crate::Variants> = std::sync::LazyLock::new(|| $crate::Variants {
                    name: stringify!($name),
                    options: vec![$(($word, <$record>::record())),*],
                });
                $crate::Shape::Variants(&|| &VARIANTS)
            }
        }
    };
}
