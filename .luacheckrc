std = "lua54"
max_line_length = 120
self = false
read_globals = { "vec", "space", "input", "sound", "ui", "draw", "test" }
globals = { "player", "level", "game" }
