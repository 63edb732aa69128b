//! Any change to the search changes its count of nodes, so it is seen and has to be meant.

#[path = "../../benches/solve/fingerprint.rs"]
mod fingerprint;

/// What `cargo bench --bench solve -- nodes` prints.
const RECORDED: u64 = 3_032_644;

#[test]
fn the_search_visits_the_recorded_number_of_nodes() {
    assert_eq!(
        fingerprint::nodes(fearless_simd::Level::new()),
        RECORDED,
        "if the search was meant to change, record the new count"
    );
}
