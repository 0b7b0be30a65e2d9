-- The great lamp.
local Beacon = { parts = { "beams" }, events = {} }

function Beacon:light()
    if self:part("beams").enabled then return end
    self:part("beams").enabled, self.emission = true, vec(6, 5, 2.6)
    self:turn_to(self.rotation + vec(0, 360000, 0), 30)
    sound.play("sounds/foghorn.ogg", { volume = 0.6 })
    sound.music("sounds/homecoming.ogg", { volume = 0.45, fade = 2 })
end

return Beacon
