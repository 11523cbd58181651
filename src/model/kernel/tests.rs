use rand::RngExt;

use super::*;

#[test]
fn every_kernel_matches_brute_force() {
    let mut random = crate::random::stream(0, "test");
    for case in 0..300 {
        let (rows, columns) = (
            random.random_range(1..if case % 7 == 0 { 300 } else { 40 }),
            16 * random.random_range(1..11),
        );
        let depth = random.random_range(1..if case % 11 == 0 { 700 } else { 40 });
        let mut numbers = |count: usize| -> Vec<f32> {
            (0..count).map(|_| random.random_range(-1.0..1.0)).collect()
        };
        let (mut values, b) = (numbers(rows * depth), numbers(depth * (columns + 16)));
        let zeros = [0.0, 0.0, 0.5, 0.9, 1.0][case % 5];
        for value in values.iter_mut().filter(|_| random.random_bool(zeros)) {
            *value = 0.0;
        }
        let (down, across) = if case % 2 == 0 { (depth, 1) } else { (1, rows) };
        let a = Left {
            values: &values,
            down,
            across,
        };
        let mode = Mode {
            adds: random.random(),
            is_sparse: random.random(),
        };
        for kernel in Kernel::available() {
            // Fewer columns, where the kernel's vectors allow, reach the narrowest tiles.
            let columns = match kernel.name() {
                "avx2" if case % 3 == 0 => columns - 8,
                "neon" | "portable" => columns - 4 * (case % 4),
                _ => columns,
            };
            let product = Product {
                a,
                b: &b,
                b_stride: b.len() / depth,
                c_stride: columns + 1,
                rows,
                depth,
                columns,
                mode,
                wanted_next: &[&b],
            };
            let mut c = vec![7.0; rows * (columns + 1)];
            kernel.multiply(product, &mut c);
            for (position, found) in c.iter().enumerate() {
                let (i, j) = (position / (columns + 1), position % (columns + 1));
                let sum =
                    (0..depth).map(|k| values[i * down + k * across] * b[k * product.b_stride + j]);
                let before = if mode.adds { 7.0 } else { 0.0 };
                let wanted = if j == columns {
                    7.0
                } else {
                    before + sum.sum::<f32>()
                };
                assert!(
                    (found - wanted).abs() < 1e-3,
                    "{kernel:?}, {rows} × {depth} × {columns}"
                );
            }
        }
    }
}
