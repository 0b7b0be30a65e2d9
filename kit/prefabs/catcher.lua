-- Takes a pellet that reaches its +Z side, and holds it for good or for a while.
local pilot = require("kit/scripts/pilot")

local Catcher = {
    properties = { stay = { default = 0, min = 0 } },
    parts = { "lamp", "mouth", "held" },
    events = { "caught", "released" },
    start = pilot.refresh,
    on_reload = pilot.refresh,
}

---@param who Entity
function Catcher:on_enter(who)
    if self.state.on or not who.exists or not who:send("absorb") then return end
    pilot.switch(self, true)
    self:part("held").enabled = true
    if self.stay > 0 then self:after(self.stay, "release") end
    self:emit("caught")
end

function Catcher:release()
    if not pilot.switch(self, false) then return end
    self:part("held").enabled = false
    self:emit("released")
end

return Catcher
