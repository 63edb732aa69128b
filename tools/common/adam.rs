//! The optimiser of both trainers: Adam, with decoupled weight decay.

/// The share of the way that each step moves the gradient's running mean, and that of its square.
const MEAN_RATE: f32 = 0.1;
const SQUARE_RATE: f32 = 0.005;

pub struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
    /// A parameter whose gradients are smaller than this moves less than a full step.
    epsilon: f32,
    decay: f32,
}

impl Adam {
    pub fn new(parameters: usize, epsilon: f32, decay: f32) -> Self {
        Self {
            means: vec![0.0; parameters],
            squares: vec![0.0; parameters],
            steps: 0,
            epsilon,
            decay,
        }
    }

    /// Moves `parameters` against their `gradient`.
    #[inline(always)]
    pub fn step<'a>(
        &mut self,
        parameters: impl IntoIterator<Item = &'a mut f32>,
        gradient: impl IntoIterator<Item = &'a f32>,
        rate: f32,
    ) {
        self.steps += 1;
        let [mean_bias, square_bias] =
            [MEAN_RATE, SQUARE_RATE].map(|share| 1.0 / (1.0 - (1.0 - share).powi(self.steps)));
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((parameter, gradient), (mean, square)) in
            parameters.into_iter().zip(gradient).zip(moments)
        {
            // The tiny term keeps unused parameters' numbers out of the slow subnormal range.
            let gradient = gradient + 1e-12;
            *mean += MEAN_RATE * (gradient - *mean);
            *square += SQUARE_RATE * (gradient * gradient - *square);
            let step = *mean * mean_bias / ((*square * square_bias).sqrt() + self.epsilon);
            *parameter -= rate * (step + self.decay * *parameter);
        }
    }
}
