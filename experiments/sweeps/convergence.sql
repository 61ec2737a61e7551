-- Richardson extrapolation from the three finest runs, which must refine the voxel by one ratio.
.mode column
CREATE TEMP VIEW finest AS
SELECT voxel, result, lead(voxel) OVER finer / voxel AS ratio,
       lead(voxel, 2) OVER finer / lead(voxel) OVER finer AS next_ratio,
       result - lead(result) OVER finer AS change,
       lead(result) OVER finer - lead(result, 2) OVER finer AS earlier_change
FROM runs WHERE status = 'ok' WINDOW finer AS (ORDER BY voxel) ORDER BY voxel LIMIT 1;

CREATE TEMP VIEW estimate AS
SELECT ln(earlier_change / change) / ln(ratio) AS rate, result + change / (earlier_change / change - 1) AS converged
FROM finest WHERE abs(next_ratio / ratio - 1) < 0.01 AND earlier_change / change > 1;

SELECT CAST(resolution AS INTEGER) AS resolution, printf('%.4g', voxel) AS voxel, printf('%.5g', result) AS result,
       iif(converged IS NULL, '', printf('%+.2f%%', 100 * (result / converged - 1))) AS error
FROM runs LEFT JOIN estimate WHERE status = 'ok' ORDER BY runs.voxel DESC;

.mode list
.headers off
SELECT char(10) || coalesce((SELECT printf('It converges to %.5g, at order %.1f.', converged, rate) FROM estimate),
    'No estimate: the three finest runs must be evenly refined, as 8,16,32 are, and close in from one side.');
