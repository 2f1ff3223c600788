//! Each algorithm against `amaze` and `knossos`, with a new seed for every maze.

use std::hint::black_box;

use amaze::generators::{self as amazing, MazeGenerator2D};
use knossos::maze::{self as minoan, OrthogonalMazeBuilder};
use mazewright::maze::{Algorithm, Random};

use crate::timing::{peak_bytes, race, report, verdict};

/// `knossos` recurses once for each cell.
const STACK: usize = 1 << 30;

fn ours(algorithm: Algorithm, side: usize, seed: usize) {
    black_box(algorithm.generate(side as u32, side as u32, &mut Random::new(seed as u64, "carve")).unwrap());
}

fn by_amaze(algorithm: Algorithm) -> Option<fn(usize, u64)> {
    fn run<G: MazeGenerator2D>(side: usize, seed: u64) {
        black_box(G::new_from_seed(seed + 1).generate(side, side));
    }
    Some(match algorithm {
        Algorithm::Backtracker => run::<amazing::RecursiveBacktracker4>,
        Algorithm::Kruskal => run::<amazing::Kruskal4>,
        Algorithm::Prim => run::<amazing::Prim4>,
        Algorithm::Wilson => run::<amazing::Wilson4>,
        Algorithm::Eller => run::<amazing::Eller4>,
        Algorithm::HuntAndKill => run::<amazing::HuntAndKill4>,
        Algorithm::GrowingTree => run::<amazing::GrowingTree4<amazing::MixedCell>>,
        Algorithm::Division => return None,
    })
}

fn by_knossos(algorithm: Algorithm) -> Option<Box<dyn minoan::Algorithm>> {
    Some(match algorithm {
        Algorithm::Backtracker => Box::new(minoan::RecursiveBacktracking),
        Algorithm::Kruskal => Box::new(minoan::Kruskal),
        Algorithm::Prim => Box::new(minoan::Prim::new()),
        Algorithm::Wilson => return None,
        Algorithm::Eller => Box::new(minoan::Eller),
        Algorithm::HuntAndKill => Box::new(minoan::HuntAndKill::new()),
        Algorithm::GrowingTree => Box::new(minoan::GrowingTree::new(minoan::Method::Newest50Random50)),
        Algorithm::Division => Box::new(minoan::RecursiveDivision),
    })
}

fn compare(algorithm: Algorithm, side: usize, target: f64) {
    // Its Kruskal is quadratic, and far behind `amaze` by 100².
    let skips_knossos = by_knossos(algorithm).is_none() || (algorithm == Algorithm::Kruskal && side > 100);
    let mut amaze = |seed: usize| by_amaze(algorithm).into_iter().for_each(|run| run(side, seed as u64));
    let mut knossos = |seed: usize| {
        let builder = OrthogonalMazeBuilder::new().width(side).height(side).seed(Some(seed as u64));
        black_box(by_knossos(algorithm).map(|algorithm| builder.algorithm(algorithm).build()));
    };
    let (job, ours) = (format!("{} {side}²", algorithm.name()), &mut |seed| ours(algorithm, side, seed));
    match by_amaze(algorithm) {
        None => report(&job, &["knossos"], &race([ours, &mut knossos]), target),
        Some(_) if skips_knossos => report(&job, &["amaze"], &race([ours, &mut amaze]), target),
        Some(_) => report(&job, &["amaze", "knossos"], &race([ours, &mut amaze, &mut knossos]), target),
    }
}

fn against_peers() {
    for algorithm in Algorithm::ALL {
        let plan = match algorithm {
            Algorithm::Backtracker => [(22, 5.0), (100, 5.0), (1000, 5.0)],
            Algorithm::Kruskal => [(22, 2.5), (100, 2.5), (1000, 6.0)],
            _ => [(22, 2.0), (100, 2.0), (150, 2.0)],
        };
        plan.into_iter().for_each(|(side, target)| compare(algorithm, side, target));
    }
    for side in [22, 100, 1000] {
        let bytes = (0..20).map(|seed| peak_bytes(|| ours(Algorithm::Backtracker, side, seed))).max().unwrap() as f64
            / (side * side) as f64;
        println!(
            "  backtracker {side}² takes {bytes:.2} B a cell at its peak, target under 4 {}",
            verdict(bytes < 4.0)
        );
    }
}

pub fn run() {
    std::thread::Builder::new().stack_size(STACK).spawn(against_peers).unwrap().join().unwrap();
}

pub fn growth() {
    for algorithm in Algorithm::ALL {
        let times = race([&mut |seed| ours(algorithm, 1000, seed), &mut |seed| ours(algorithm, 3000, seed)]);
        let [small, large] = [times[0].as_secs_f64() * 1e3, times[1].as_secs_f64() * 1e3 / 9.0];
        let judged = if algorithm == Algorithm::Wilson { "no target" } else { verdict(large <= 2.0 * small) };
        println!(
            "  {:<14} {small:>5.1} ns a cell at 1000², {large:>5.1} at 3000²: {:.2} times, {judged}",
            algorithm.name(),
            large / small
        );
    }
}
