-- The game's own script. The story itself is wired up by the signals in levels/.
local Game = {}

function Game:start()
    ui.set("hint", true)
    self:after(14, "hide_hint")
    sound.music("sounds/drone.ogg", { volume = 0.3, fade = 4 })
end

function Game:hide_hint()
    ui.set("hint", false)
end

-- Whoever brings the tongue up from the cellar finds the house changed.
function Game:on_level()
    local change = level.find("the change")
    if change and player:has("bell_tongue") then change:perform() end
end

function Game:on_respawn()
    for _, ada in ipairs(level.all("ada")) do ada:start() end
end

---@param id string
function Game:on_ui(id)
    if id == "close" then ui.close("ui/note.html") end
end

return Game
