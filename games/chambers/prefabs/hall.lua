-- Announces a hall, and runs the keeper's part in it. He says one line at a time, so that leaving cuts him short.
local keeper = require("scripts/keeper")
local words = require("scripts/words")

local Hall = {
    properties = {
        title = { type = "text", required = true },
        number = { type = "integer", default = 1, min = 1 },
        speech = { type = "text", required = true }, -- With "_hint" and "_done", it names two more.
        patience = { default = 100, min = 0 }, -- Seconds before the hint.
    },
    events = { "finished" },
}

function Hall:start()
    self.state.begun = {}
    if self.number > 1 and not player:has("portal_gun") then player:give("portal_gun") end -- To try one by itself.
    ui.set("hall", { title = self.title, number = self.number })
    ui.set("card", true)
    ui.set("loose_things", #level.all("cube") + #level.all("turret") > 0)
    self:after(5, "hide_card")
    self:after(1, "speak", self.speech)
    self:after(self.patience, "hint")
end

function Hall:hide_card()
    ui.set("card", false)
end

---Begins a speech, in place of what is left of the last. None is made twice.
---@param speech string
function Hall:speak(speech)
    if self.state.begun[speech] then return end
    self.state.begun[speech], self.state.speech, self.state.line = true, speech, 0
    self:go_on()
end

function Hall:go_on()
    self:after(0.2, "go_on")
    if sound.speaking then return end
    self.state.line = self.state.line + 1
    if words[self.state.speech][self.state.line] then return keeper.say(self.state.speech, self.state.line) end
    self:cancel("go_on")
    if self.state.speech == self.speech .. "_done" then self:emit("finished") end
end

function Hall:hint()
    self:speak(self.speech .. "_hint")
end

function Hall:praise()
    self:cancel("hint")
    self:speak(self.speech .. "_done")
end

return Hall
