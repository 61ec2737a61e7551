-- A pad stands for part of a larger body, with its top at y = 0. What is round it holds it and keeps its skin taut.
local pad = {}

function pad.clamp_sides(body, size)
  for _, side in ipairs{-1, 1} do
    body:pin{ box = {0.0002, 1, 1}, at = {size.x / 2 * side, 0, 0} }
    body:pin{ box = {1, 1, 0.0002}, at = {0, 0, size.z / 2 * side} }
  end
end

function pad.clamp_base(body, size) body:pin{ min = {-1, -1, -1}, max = {1, 0.0001 - size.y, 1} } end

return pad
