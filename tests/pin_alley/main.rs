//! The pin alley solver against slow, obvious versions of itself.

mod analysis;
mod misere;
mod obvious;
mod play;
mod reading;
