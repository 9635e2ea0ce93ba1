//! The settings of training that differ from one kind of game to another.

pub(super) struct Course {
    /// The share of a new network's time that goes into learning from random games.
    pub(super) warm_up: f64,
    /// The random games for each position of a warm-up.
    pub(super) playouts: u32,
    /// The most examples for one step.
    pub(super) batch: usize,
    /// How often each example from a search is studied, on average.
    pub(super) revisions: usize,
    /// The size of the first step.
    pub(super) first_rate: f32,
    /// With a network, the share of moves that are made at random.
    pub(super) random_moves: f32,
    /// How much the shares of the other moves are blurred before one is picked.
    pub(super) blur: f32,
}

impl Course {
    pub(super) const USUAL: Course = Course {
        warm_up: 0.15,
        playouts: 16,
        batch: 512,
        revisions: 8,
        first_rate: 0.002,
        random_moves: 0.04,
        blur: 0.06,
    };

    /// A plugin plays random games far faster than it can be searched. Large batches leave
    /// it more time for those, since each step goes over the whole table of pairs.
    pub(super) const FINITE_PLUGIN_GAME: Course = Course {
        warm_up: 0.25,
        playouts: 32,
        batch: 2048,
        revisions: 3,
        first_rate: 0.004,
        random_moves: 0.02,
        blur: 0.04,
    };

    /// The examples for one step, once there have been so many. A slow plugin would wait too long for a large batch.
    pub(super) fn batch_after(&self, examples: usize) -> usize {
        const FEWEST_BATCHES: usize = 16;
        (examples / FEWEST_BATCHES).clamp(Course::USUAL.batch, self.batch)
    }
}
