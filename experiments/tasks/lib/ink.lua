-- Targets are drawn in the level top of a tissue as small inclusions, as stiff and tough as what they stain.
local ink = {}

local function stain(inclusions, like, shape)
  shape.name, shape.colour, shape.young, shape.toughness = "ink", "#5b2a86", like.young, like.toughness
  inclusions[#inclusions + 1] = shape
end

function ink.line(inclusions, points, like)
  for i = 2, #points do
    local along = points[i] - points[i - 1]
    stain(inclusions, like, { box = {along:length() + 0.0001, 0.001, 0.001}, at = (points[i] + points[i - 1]) / 2,
                              rotation = { axis = {0, 1, 0}, degrees = math.deg(math.atan(-along.z, along.x)) } })
  end
  return inclusions
end

function ink.dots(inclusions, points, like)
  for _, point in ipairs(points) do stain(inclusions, like, { ellipsoid = {0.0014, 0.001, 0.0014}, at = point }) end
  return inclusions
end

return ink
