-- One moment of the story, which happens once: on a signal, or if it has a Size, when the player walks in.
local words = require("scripts/words")

local Cue = {
    properties = {
        thought = { type = "text" },
        line = { type = "text" }, -- One of Ada's, from scripts/words.lua.
        noise = { type = "file" },
        music = { type = "file" },
        from = { type = "entity" }, -- Where the line or the noise comes from.
        volume = 1,
        shake = 0,
    },
    events = { "played", "spoken" },
}

function Cue:perform()
    if self.state.played then return end
    self.state.played = true
    if self.thought then ui.message(self.thought, 5) end
    if self.noise then sound.play(self.noise, { at = self.from, volume = self.volume }) end
    if self.music then sound.music(self.music, { volume = 0.45, fade = 2 }) end
    if self.line then
        local file = "voice/" .. self.line .. ".ogg"
        sound.say(words.lines[self.line], { file = file, speaker = "Ada", at = self.from, volume = self.volume })
    end
    game.shake(self.shake)
    self:emit("played")
end

---@param who Entity
function Cue:on_enter(who)
    if who == player and self.size:length() > 0 then self:perform() end
end

---@param file string
function Cue:on_said(file)
    if self.line and file:find(self.line, 1, true) then self:emit("spoken") end
end

return Cue
