-- One of the chest's tiles. It plays a note, and stays in until the chest lets it go.
local Tile = { properties = { semitones = 0 } }

function Tile:start()
    self:release()
end

function Tile:on_use()
    if self.prompt == "" then return end
    self.prompt, self.color = "", vec(0.45, 0.35, 0.25)
    self.position = self.home - vec(0, 0, 0.02)
    sound.play("sounds/note.ogg", { at = self, volume = 0.45, pitch = 2 ^ (self.semitones / 12) })
    self.parent:press(self)
end

function Tile:release()
    self.prompt, self.color, self.position = "Press the " .. self.name, vec(1, 1, 1), self.home
end

return Tile
