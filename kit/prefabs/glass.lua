-- A pane that only green pellets and lasers pass. Its tag does that; this only frames it.
local fit_posts = require("kit/scripts/posts")

return { parts = { "left", "right" }, events = {}, start = fit_posts, on_reload = fit_posts }
