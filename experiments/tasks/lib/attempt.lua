-- Who makes the attempt: a script, or nobody, which leaves the scene ready and the instruments at rest.
param("trainee", "")
param("attempt", 0)
local by = param("attempt_by", "script")
assert(by == "script" or by == "nobody", "attempt_by is 'script' or 'nobody'")

local attempt = { is_synthetic = by == "script" }

-- The script is given the scene: the instruments, and only what a person could see.
function attempt.make(script, scene)
  if by == "nobody" then return step() end
  include(script)(include("lib/hand.lua"), scene)
end

return attempt
