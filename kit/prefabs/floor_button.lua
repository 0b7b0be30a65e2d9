-- Is down while the player, or enough weight, is on it.
local pilot = require("kit/scripts/pilot")

local Button = {
    properties = { weight = { default = 10, min = 0 } },
    parts = { "lamp", "plate", "scales" },
    events = { "pressed", "released" },
    start = pilot.refresh,
    on_reload = pilot.refresh,
}

---@return boolean
function Button:is_loaded()
    local load = 0
    for _, who in ipairs(self:part("scales").inside) do
        if who == player then return true end
        load = load + (who.exists and who.mass or 0)
    end
    return load > 0 and load >= self.weight
end

function Button:weigh()
    local down, plate = self:is_loaded(), self:part("plate")
    if not pilot.switch(self, down) then return end
    plate:move_to(plate.home - vec(0, down and 0.05 or 0, 0), 0.5)
    self:emit(down and "pressed" or "released")
end

Button.on_enter = Button.weigh

-- A moment later, so that a cube which bounces does not let it up.
function Button:on_leave()
    self:after(0.2, "weigh")
end

return Button
