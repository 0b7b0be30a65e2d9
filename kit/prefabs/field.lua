-- A curtain that stops the gun's shots, and clears the portals of a player who walks through it.
local clear_portals = require("kit/scripts/clear_portals")
local fit_posts = require("kit/scripts/posts")

local Field = {
    properties = { cubes = { default = "dissolve", choices = { "dissolve", "pass" } } },
    parts = { "curtain", "left", "right" },
    events = { "cleared" },
}

function Field:start()
    self:part("curtain").size = vec(self.size.x, self.size.y, 0.002)
    fit_posts(self)
end

Field.on_reload = Field.start

function Field:sweep()
    clear_portals()
    sound.play("kit/sounds/puzzles/wipe.ogg", { volume = 0.5 })
    self:emit("cleared")
end

---@param who Entity
function Field:on_enter(who)
    if who == player then return self:sweep() end
    if self.cubes == "dissolve" and who.exists then who:send("dissolve") end
end

return Field
