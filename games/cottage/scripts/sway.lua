-- Rocks to and fro for ever.
local Sway = { properties = { angle = vec(12, 0, 0), seconds = 3.8 } }

function Sway:update()
    self.rotation = self.home_rotation + self.angle * math.sin(game.seconds / self.seconds * 2 * math.pi)
end

return Sway
