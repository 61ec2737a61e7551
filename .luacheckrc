std = "lua54"
max_line_length = 120
read_globals = {
  "attach", "capture", "contacts", "grasper", "stitch",
  "command", "find", "include", "recorded_task", "restore", "snapshot", "task",
  "flow", "frame", "motion", "moving_mesh", "needle", "sheet", "strand",
  "on", "preset", "scalpel", "scissors", "strokes",
  "expect", "expect_near", "floor", "forceps", "measure", "now", "param", "probe", "settle", "step", "tissue", "vec",
  "wait", "world",
}
-- The annotations for editors declare those calls, with no bodies.
files["packaging/lua"] = { globals = read_globals, unused_args = false, ignore = { "241" } }
