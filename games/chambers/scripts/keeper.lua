-- The guide's voice.
local words = require("scripts/words")

local keeper = {}

---@param speech string Its name in scripts/words.lua.
---@param line integer
function keeper.say(speech, line)
    sound.say(words[speech][line], { file = ("voice/%s%d.ogg"):format(speech, line), speaker = "Keeper" })
end

return keeper
