-- A harmless figure. Once it has been seen, it lasts only until the player looks away or comes near.
local sight = require("scripts/sight")

local Glimpse = {
    properties = { stays = false },
    events = { "seen" },
}

function Glimpse:update()
    if not self.state.seen and sight.sees(self, 25) then
        self.state.seen = true
        self:emit("seen")
    end
    local near = self.world_position:distance(player.position) < 4
    if not self.stays and (near or self.state.seen and not sight.sees(self, 60)) then self.enabled = false end
end

return Glimpse
