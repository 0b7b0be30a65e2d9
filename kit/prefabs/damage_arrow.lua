-- Keeps the UI value `damage` pointing at where a blow came from, while the player turns and it fades.
local Arrow = {
    properties = { toward = vec(0, 0, -1), strength = 1 },
    events = {},
}

local SECONDS = 1.5

---@param dt number
function Arrow:update(dt)
    self.strength = self.strength - dt / SECONDS
    if self.strength <= 0 then
        ui.set("damage", nil)
        return self:destroy()
    end
    -- Both are rounded, since a page is laid out again whenever one changes.
    local angle = math.floor((player.yaw - self.toward:aim()) / 3 + 0.5) * 3 % 360
    ui.set("damage", { angle = angle, strength = math.ceil(math.min(self.strength * 2, 1) * 10) / 10 })
end

return Arrow
