-- Scissors cut from the pivot outward as they close, and at no other time. Tough tissue does not slip away.
world{ gravity = {0, 0, 0} }
local strip = tissue{ box = {0.05, 0.006, 0.04}, at = {0.025, 0, 0}, voxel = 0.002, young = 1e3, toughness = 200 }
local shears = scissors{ at = {-0.06, 0, 0.007}, length = 0.03 }
shears:move{ by = {0.058, 0, 0}, time = 0.1 }
expect(strip:stats().broken_edges == 0, "open scissors cut")
shears:close{ to = 0.5, time = 0.1 }
local halfway = strip:stats().broken_edges
shears:close{ time = 0.1 }
expect(halfway > 0 and strip:stats().broken_edges > 1.8 * halfway, "they did not cut as they closed")
expect(#strip:pieces() == 1, "one snip went further than the jaws")
local shut = strip:stats().broken_edges
shears:open{ time = 0.1 }
shears:move{ by = {0.027, 0, 0}, time = 0.1 }
expect(strip:stats().broken_edges == shut, "opening or moving them cut")
expect_near("snip", strokes()[1].area, 0.028 * 0.006, 0.03)
shears:close()
expect(#strip:pieces() == 2, "two snips did not part it")
expect_near("offcut", strip:pieces()[2].mass, strip:stats().mass * 0.013 / 0.04, 0.002)
