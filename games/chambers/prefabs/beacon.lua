-- The great lamp. Night falls as soon as it is lit, to show it off.
local Beacon = { parts = { "beams" }, events = {} }

local NIGHT = 19.45 -- Hours.

function Beacon:darken_sky()
    level.time = level.time + 0.008
    if level.time < NIGHT then self:after(0.05, "darken_sky") end
end

function Beacon:light()
    if self:part("beams").enabled then return end
    self:part("beams").enabled, self.emission = true, vec(6, 5, 2.6)
    self:turn_to(self.rotation + vec(0, 360000, 0), 30)
    self:darken_sky()
    sound.play("sounds/foghorn.ogg", { volume = 0.6 })
    sound.music("sounds/homecoming.ogg", { volume = 0.45, fade = 2 })
end

return Beacon
