-- Something that must be worked three times, with one's back to the room: the gate's wheel, and the bell.
local Thrice = {
    properties = {
        noise = { type = "file", required = true },
        turn = { type = "vector", required = true }, -- How far each pull turns it.
        swings = false, -- Whether it then falls back.
        needs = { type = "text" }, -- An item,
        lack = { type = "text" }, -- and what is said without it.
    },
    events = { "done" },
}

local COUNT = { "One.", "Two.", "Three." }

function Thrice:on_use()
    local pulls = (self.state.pulls or 0) + 1
    if self.moving or pulls > #COUNT then return end
    if self.needs and not player:has(self.needs) then return ui.message(self.lack, 4) end
    self.state.pulls = pulls
    self:turn_to(self.rotation + self.turn, self.turn:length() / (self.swings and 0.6 or 1.2))
    sound.play(self.noise, { at = self, range = 60 })
    ui.message(COUNT[pulls], 1.5)
    if pulls == #COUNT then
        self.prompt = ""
        self:emit("done")
    end
end

function Thrice:on_arrive()
    if self.swings and self.rotation:distance(self.home_rotation) > 1 then
        self:turn_to(self.home_rotation, self.turn:length() / 0.6)
    end
end

return Thrice
