//! Proves the first player's win, a group of replies at a time.
//!
//! It works on the second moves that look cheapest, and turns to others when one proves dear.

use std::error::Error;
use std::iter;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use winning_moves::pentago::Stance;
use winning_moves::pentago::solve::TwistBias;

use crate::failures::Failures;
use crate::opening::{Opening, Task, open_replies};
use crate::progress::{self, Meter};
use crate::prover::{Proof, Prover};

pub fn run(proof: &Proof, failures: &Failures) -> Result<(), Box<dyn Error>> {
    let entries = &proof.entries;
    eprintln!("Planning, with {} entries in hand.", entries.len());
    let opening = Opening::new(entries, failures);
    let (first, opening) = (opening.first, Mutex::new(opening));
    let (opening, meter) = (|| opening.lock().expect("no panic"), Meter::start());
    let work = || {
        // In a closure, so that the lock is not held through the loop's body.
        for task in iter::from_fn(|| opening().take()) {
            let mut prover = Prover { proof, nodes: 0 };
            let is_proven = attempt(&mut prover, task);
            opening().give_back(task, prover.nodes, is_proven);
            if !is_proven && let Err(error) = failures.add(&task.position, task.cell, prover.nodes)
            {
                eprintln!("cannot note a failed attempt: {error}");
            }
        }
    };
    let checkpoint = || {
        let proven = Vec::from_iter(opening().proven());
        for position in proven.into_iter().chain([first]) {
            if open_replies(&position, entries).all().is_empty() {
                entries.add(Stance::of(&position));
            }
        }
        let (nodes, (groups, nodes_left)) = (proof.nodes.load(Relaxed), opening().left());
        eprintln!(
            "{meter}: {} million nodes, {} entries; {groups} groups and about {} left",
            nodes / 1_000_000,
            entries.len(),
            meter.time_left(nodes as f64, nodes_left)
        );
        entries.save(&entries.bytes())
    };
    progress::reporting(checkpoint, || rayon::broadcast(|_| work()))?;
    if !entries.is_lost(Stance::of(&first)) {
        return Err("the plan is done, but some reply is still open; run again".into());
    }
    println!(
        "The first player wins. The book has {} entries.",
        entries.len()
    );
    Ok(())
}

fn attempt(prover: &mut Prover, task: Task) -> bool {
    let mut replies = open_replies(&task.position, &prover.proof.entries);
    replies.narrow_to(task.cell);
    while let Some((reply, bias)) = replies.pop() {
        // Undoing may be just what makes a stubborn group dear.
        let bias = if task.attempts % 3 == 2 {
            TwistBias::NONE
        } else {
            bias
        };
        match prover.prove(&reply.leaves, bias, task.nodes) {
            Some(lost) => replies.answer(reply, lost),
            None => return false,
        }
    }
    true
}
