-- The runs that come nearest to the curve, and the best fit.
.mode column
SELECT printf('%g', young) AS young, stiffening, printf('%.4f', misfit) AS misfit, folder
FROM runs WHERE status = 'ok' ORDER BY runs.misfit LIMIT 5;

.mode list
.headers off
SELECT char(10) || printf('The best fit is young = %.0f Pa and stiffening = %g, which misses by %.2g N.', fitted_young,
                          stiffening, fitted_misfit)
    || iif(stiffening IN (min(stiffening) OVER (), max(stiffening) OVER ()),
           ' That is at the edge of the grid: try more values of stiffening.', '')
FROM runs WHERE status = 'ok' ORDER BY fitted_misfit LIMIT 1;
