-- Leads to another level, or with none, wins the game. With a Prompt it is used, and otherwise walked into.
local Exit = {
    properties = {
        level = { type = "file", extension = ".scene" },
        entry = { type = "text", name_in = "level" },
        ending = { type = "text" },
    },
    events = { "left" },
}

function Exit:start()
    if self.prompt == "Use" then self.prompt = "" end
end

function Exit:leave()
    self:emit("left")
    if not self.level then return game.win(self.ending) end
    level.load(self.level, self.entry)
    game.save()
end

function Exit:on_use()
    self:leave()
end

function Exit:on_level()
    self.state.level_began = game.seconds
end

---A player who arrives in it is not sent straight back.
---@param who Entity
function Exit:on_enter(who)
    if self.level and game.seconds < (self.state.level_began or -1) + 0.1 then return end
    if who == player and self.prompt == "" then self:leave() end
end

return Exit
