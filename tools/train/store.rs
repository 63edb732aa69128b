//! The folder that training goes on from. Its files are little-endian numbers.
//!
//! Each is written whole or not at all, and `state` last, so a kill loses one round at most.

use std::fs;
use std::io;
use std::path::PathBuf;

use winning_moves::pentago::eval::Parameters;

use crate::files::write_whole;
use crate::sample::Sample;
use crate::trainer::Trainer;

pub struct Store(PathBuf);

impl Store {
    pub fn open(folder: PathBuf) -> io::Result<Self> {
        fs::create_dir_all(&folder).map(|()| Self(folder))
    }

    /// Puts the saved parameters into `trainers`, and returns how many rounds are done.
    pub fn resume(&self, trainers: &mut [Trainer]) -> io::Result<usize> {
        if !self.0.join("state").try_exists()? {
            return Ok(0);
        }
        let numbers = trainers
            .iter()
            .map(|trainer| 2 * trainer.parameters.len())
            .sum::<usize>();
        let words = self.read("state", 1 + numbers)?;
        let places = (trainers.iter_mut())
            .flat_map(|trainer| trainer.parameters.iter_mut().chain(&mut trainer.average));
        for (place, &word) in places.zip(&words[1..]) {
            *place = f32::from_bits(word);
        }
        Ok(words[0] as usize)
    }

    pub fn samples(&self, round: usize, count: usize) -> io::Result<Vec<Sample>> {
        let words = self.read(&format!("lessons-{round}"), count * Sample::WORDS)?;
        Ok(words.as_chunks().0.iter().map(Sample::from_words).collect())
    }

    pub fn save(
        &self,
        round: usize,
        samples: &[Sample],
        trainers: &[Trainer],
        weights: &Parameters,
    ) -> io::Result<()> {
        let words = samples.iter().flat_map(Sample::words);
        self.write(&format!("lessons-{round}"), &bytes(words))?;
        self.write("weights.bin", &weights.to_bytes())?;
        let numbers =
            (trainers.iter()).flat_map(|trainer| trainer.parameters.iter().chain(&trainer.average));
        let words = [round as u32 + 1]
            .into_iter()
            .chain(numbers.map(|number| number.to_bits()));
        self.write("state", &bytes(words))
    }

    fn read(&self, name: &str, words: usize) -> io::Result<Vec<u32>> {
        let path = self.0.join(name);
        let failure = |cause: String| io::Error::other(format!("{}: {cause}", path.display()));
        let bytes = fs::read(&path).map_err(|error| failure(error.to_string()))?;
        if bytes.len() != 4 * words {
            return Err(failure(format!(
                "has {} bytes, not {}",
                bytes.len(),
                4 * words
            )));
        }
        Ok((bytes
            .as_chunks()
            .0
            .iter()
            .map(|&word| u32::from_le_bytes(word)))
        .collect())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        write_whole(&self.0.join(name), bytes)
    }
}

fn bytes(words: impl Iterator<Item = u32>) -> Vec<u8> {
    words.flat_map(u32::to_le_bytes).collect()
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use winning_moves::pentago::eval::Value;
    use winning_moves::pentago::{Stance, Step};

    use super::*;

    #[test]
    fn a_run_resumes_from_its_last_whole_round_and_refuses_a_damaged_file() {
        let temporary = tempfile::tempdir().unwrap();
        let folder = temporary.path();
        let store = Store::open(folder.into()).unwrap();
        let [saved, mut resumed] = [1, 2].map(|seed| [Trainer::new(&mut Rng::with_seed(seed))]);
        assert_eq!(store.resume(&mut resumed).unwrap(), 0);

        let (best, rivals) = ([(Step(7), 1.0)], [Step(7), Step(40)].into_iter());
        let sample = Sample::new(Stance::from_bits([1, 2]), Value::WON, &best, rivals);
        store
            .save(0, &[sample], &saved, &Parameters::built_in())
            .unwrap();
        // As a kill in the next round would leave them.
        fs::write(folder.join("lessons-1"), "whole, but of no saved state").unwrap();
        fs::write(folder.join("a.unfinished"), "half a sta").unwrap();
        assert_eq!(store.resume(&mut resumed).unwrap(), 1);
        assert!(resumed[0].parameters == saved[0].parameters);
        assert!(store.samples(0, 1).unwrap()[0].words().eq(sample.words()));

        fs::write(folder.join("state"), "").unwrap();
        assert!(store.resume(&mut resumed).is_err() && store.samples(0, 2).is_err());
    }
}
