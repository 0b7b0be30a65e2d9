-- Is lit for as long as a laser falls on it. Its lens faces +Z.
local pilot = require("kit/scripts/pilot")

local Receiver = {
    properties = { stay = { default = 0.15, min = 0 } },
    parts = { "lamp" },
    events = { "lit", "darkened" },
    start = pilot.refresh,
    on_reload = pilot.refresh,
}

function Receiver:shine()
    if self.stay > 0 then self:after(math.max(self.stay, 0.05), "darken") end -- It must outlast a tick.
    if pilot.switch(self, true) then self:emit("lit") end
end

function Receiver:darken()
    if pilot.switch(self, false) then self:emit("darkened") end
end

return Receiver
